// Hands the target that TILECAST_FUZZ_TARGET names to libFuzzer.

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <string_view>

#include "base/error.h"
#include "base/files.h"
#include "tests/fuzz/common/target.h"

namespace {

using namespace tilecast::fuzz;

const Target& target = TILECAST_FUZZ_TARGET;

}  // namespace

extern "C" {

size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

// `PROGRAM --write-seeds FOLDER` starts a corpus.
int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  if (*count != 3 || std::string_view((*arguments)[1]) != "--write-seeds") return 0;
  const std::filesystem::path folder = (*arguments)[2];
  int number = 0;
  for (const Bytes& seed : target.seeds()) {
    tilecast::write_file(folder / ("seed-" + std::to_string(++number)),
                         {reinterpret_cast<const char*>(seed.data()), seed.size()});
  }
  std::exit(EXIT_SUCCESS);
}

size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size, unsigned seed) {
  Random random(seed);
  // libFuzzer's own changes know no format, but they know what the code compares the input with.
  if (random.one_in(8)) return LLVMFuzzerMutate(data, size, max_size);
  const Bytes changed = target.mutate(std::as_bytes(std::span(data, size)), random);
  if (changed.size() > max_size) return size;
  std::ranges::copy(changed, reinterpret_cast<std::byte*>(data));
  return changed.size();
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) try {
  target.run(std::as_bytes(std::span(data, size)));
  return 0;
} catch (const tilecast::InputError&) {
  return -1;  // keeps it out of the corpus, as its mutants would mostly be refused too
}
}
