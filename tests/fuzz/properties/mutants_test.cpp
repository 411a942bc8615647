// A short, seeded run of each fuzzing target.

#include <gtest/gtest.h>

#include "base/error.h"
#include "tests/fuzz/common/target.h"

namespace tilecast::fuzz {
namespace {

// Each mutant that is accepted is the parent of the next, so that changes pile up.
void expect_mutants_refused_or_run(const Target& target, int mutants_of_a_seed) {
  Random random(1);
  int accepted = 0;
  int refused = 0;
  for (Bytes parent : target.seeds()) {
    ASSERT_NO_THROW(target.run(parent));
    for (int round = 0; round < mutants_of_a_seed; ++round) {
      const Bytes mutant = target.mutate(parent, random);
      try {
        target.run(mutant);
        parent = mutant;
        ++accepted;
      } catch (const InputError&) {
        ++refused;
      }
    }
  }
  // A mutator that gave only one kind would test little.
  EXPECT_GT(accepted, refused / 10);
  EXPECT_GT(refused, accepted / 50);
}

TEST(Mutants, OfACaptureAreRefusedOrEstimated) {
  expect_mutants_refused_or_run(kCaptureTarget, 40);
}

TEST(Mutants, OfSpirvAreRefusedOrRunAndPriced) { expect_mutants_refused_or_run(kSpirvTarget, 15); }

TEST(Mutants, OfASkeletonAreRefusedOrEmitted) {
  expect_mutants_refused_or_run(kSkeletonTarget, 60);
}

}  // namespace
}  // namespace tilecast::fuzz
