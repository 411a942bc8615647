// What is fuzzed, in the form that both libFuzzer and the seeded property test drive.
#pragma once

#include <vector>

#include "tests/fuzz/common/mutation.h"

namespace tilecast::fuzz {

struct Target {
  // Valid inputs. They are made from files of the project, so the working folder must be its root.
  std::vector<Bytes> (*seeds)();
  // One small change that knows the format. It accepts any bytes.
  Bytes (*mutate)(ByteSpan input, Random& random);
  // Throws InputError where the product refuses the input. Any other exception is a finding.
  void (*run)(ByteSpan input);
};

extern const Target kCaptureTarget;
extern const Target kSpirvTarget;
extern const Target kSkeletonTarget;

}  // namespace tilecast::fuzz
