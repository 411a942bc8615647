// Emitted kernels run on lavapipe, against the same loops written in C++.

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <map>
#include <set>

#include "base/files.h"
#include "device/vulkan/compute.h"
#include "gpu/presets.h"
#include "shader_model/skeleton/search/layouts.h"
#include "shader_model/skeleton/search/projection.h"
#include "tests/support/lavapipe.h"

namespace tilecast::skeleton {
namespace {

using Arrays = std::map<std::string, std::vector<float>>;

// Small whole numbers, whose sums are exact in any order.
std::vector<float> small_numbers(size_t count, uint32_t limit, uint32_t seed) {
  std::vector<float> numbers(count);
  for (float& number : numbers) {
    seed = seed * 1664525 + 1013904223;
    number = static_cast<float>((seed >> 16) % limit);
  }
  return numbers;
}

Arrays run_on_lavapipe(const Skeleton& skeleton, const EmittedKernel& kernel, Arrays arrays) {
  std::deque<device::Buffer> buffers;
  std::vector<device::Descriptor> descriptors;
  for (const Array& array : skeleton.arrays) {
    const std::vector<float>& reals = arrays.at(array.name);
    const std::vector<int32_t> integers(reals.begin(), reals.end());
    buffers.emplace_back(
        lavapipe(), device::BufferDescription{.usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT,
                                              .contents = array.real ? device::bytes_of(reals)
                                                                     : device::bytes_of(integers)});
    descriptors.push_back(storage_buffer(descriptors.size(), buffers.back()));
  }
  const shader::Spirv spirv = compile_glsl(kernel.glsl, shader::Stage::kCompute);
  run_compute(lavapipe(),
              {.shader = {spirv}, .descriptors = descriptors, .groups = kernel.launch.groups});
  for (const Array& array : skeleton.arrays) {
    const std::span<const std::byte> bytes = buffers[skeleton.index_of(array.name)].bytes();
    const std::vector<int32_t> integers = device::values_of<int32_t>(bytes);
    arrays[array.name] = array.real ? device::values_of<float>(bytes)
                                    : std::vector<float>(integers.begin(), integers.end());
  }
  return arrays;
}

// Checks one small layout of each kind. Returns how many were staged.
int check_layouts(const Skeleton& skeleton, const Arrays& before, const Arrays& after) {
  constexpr uint32_t kMostStatementCopies = 8;  // lavapipe is slow to compile long kernels
  const Nest& nest = skeleton.nests.front();
  const std::vector<ArrayUse> uses = find_uses(skeleton, nest);
  std::set<std::array<bool, 2>> kinds;
  int staged = 0;
  for (const Layout& layout : all_layouts(nest)) {
    const std::array kind = {layout.vector_width > 1, layout.staging > 0};
    const uint32_t copies = layout.work[0] * layout.work[1] * layout.unroll;
    if (copies < 2 || copies > kMostStatementCopies || kinds.contains(kind)) continue;
    const std::optional<EmittedKernel> kernel = emit_kernel({skeleton, nest, uses, layout});
    if (!kernel) continue;
    kinds.insert(kind);
    staged += layout.staging > 0 ? 1 : 0;
    EXPECT_TRUE(run_on_lavapipe(skeleton, *kernel, before) == after) << kernel->glsl;
  }
  EXPECT_GE(kinds.size(), 2);
  return staged;
}

Skeleton example(const std::string& name, const std::vector<std::string>& constants) {
  return parse_skeleton(read_file("examples/skeletons/" + name + ".skel"), name, constants);
}

std::pair<Arrays, Arrays> matrix_product(size_t rows, size_t columns, size_t depth) {
  const Arrays before = {{"A", small_numbers(rows * depth, 9, 1)},
                         {"B", small_numbers(depth * columns, 9, 2)},
                         {"C", std::vector<float>(rows * columns)}};
  Arrays after = before;
  for (size_t i = 0; i < rows; ++i) {
    for (size_t j = 0; j < columns; ++j) {
      for (size_t k = 0; k < depth; ++k) {
        after["C"][i * columns + j] +=
            before.at("A")[i * depth + k] * before.at("B")[k * columns + j];
      }
    }
  }
  return {before, after};
}

TEST(Emitted, MatrixMultiply) {
  const auto [before, after] = matrix_product(64, 64, 64);
  EXPECT_EQ(check_layouts(example("matrix_multiply", {"M=64", "N=64", "K=64"}), before, after), 2);
}

TEST(Emitted, MatrixMultiplyWhoseTilesDoNotFit) {
  const auto [before, after] = matrix_product(37, 50, 48);
  EXPECT_EQ(check_layouts(example("matrix_multiply", {"M=37", "N=50", "K=48"}), before, after), 2);
}

TEST(Emitted, TheWinnerOfASearchHasItsLoopsAtFullLength) {
  const auto [before, after] = matrix_product(32, 32, 256);
  const Skeleton skeleton = example("matrix_multiply", {"M=32", "N=32", "K=256"});
  const Projection projection = project(skeleton, load_gpu("mali-g610"), {.layouts = 12});
  EXPECT_TRUE(run_on_lavapipe(skeleton, projection.nests[0].best[0].kernel, before) == after);
}

TEST(Emitted, StencilLeavesTheBorder) {
  constexpr size_t kHeight = 45;
  constexpr size_t kWidth = 72;
  const std::vector<float> heat = small_numbers(kHeight * kWidth, 100, 3);
  const Arrays before = {{"heat", heat}, {"next", small_numbers(heat.size(), 100, 4)}};
  Arrays after = before;
  for (size_t y = 1; y < kHeight - 1; ++y) {
    for (size_t at = y * kWidth + 1; at < (y + 1) * kWidth - 1; ++at) {
      const float around = heat[at - kWidth] + heat[at + kWidth] + heat[at - 1] + heat[at + 1];
      after["next"][at] = heat[at] + 0.25F * (around - 4 * heat[at]);
    }
  }
  EXPECT_EQ(
      check_layouts(example("stencil", {"HEIGHT=45", "WIDTH=72", "RATE=0.25"}), before, after), 2);
}

TEST(Emitted, SparseGatherWithItsReduction) {
  constexpr size_t kRows = 300;
  Arrays before = {{"row_start", {0}},
                   {"column", small_numbers(kRows * 4, 50, 5)},
                   {"weight", small_numbers(kRows * 4, 4, 6)},
                   {"x", small_numbers(50, 4, 7)},
                   {"y", std::vector<float>(kRows)},
                   {"length_squared", {5}}};
  for (const float length : small_numbers(kRows, 5, 8)) {
    before["row_start"].push_back(before["row_start"].back() + length);
  }
  Arrays after = before;
  for (size_t row = 0; row < kRows; ++row) {
    float& sum = after["y"][row];
    const std::vector<size_t> starts(before["row_start"].begin(), before["row_start"].end());
    for (size_t entry = starts[row]; entry < starts[row + 1]; ++entry) {
      sum += before["weight"][entry] * before["x"][static_cast<size_t>(before["column"][entry])];
    }
    after["length_squared"][0] += sum * sum;
  }
  check_layouts(example("sparse_gather", {"ROWS=300", "COLUMNS=50", "PER_ROW=4"}), before, after);
}

TEST(Emitted, BranchesScattersAndUpdatesInPlace) {
  const Skeleton skeleton = parse_skeleton(R"(
      int bin[100]  int counts[8]  float sums[8]  float a[100]  float taps[3]  float largest
      parallel for i in 2..99 {
        for t in 0..3 { a[i] += taps[t] * (i % 2 == 0 ? 1 : -2) }
        if a[i] > 4 && bin[i] != 3 { counts[bin[i]] += 1 } else { sums[bin[i]] -= abs(a[i]) }
        largest max= a[i]
      })",
                                           "mixed");
  const Arrays before = {{"bin", small_numbers(100, 8, 1)},
                         {"counts", small_numbers(8, 3, 2)},
                         {"sums", small_numbers(8, 3, 3)},
                         {"a", small_numbers(100, 20, 4)},
                         {"taps", {1, 2, 3}},
                         {"largest", {-1}}};
  Arrays after = before;
  for (size_t i = 2; i < 99; ++i) {
    const float a = after["a"][i] += i % 2 == 0 ? 6 : -12;
    const auto bin = static_cast<size_t>(before.at("bin")[i]);
    if (a > 4 && bin != 3) {
      after["counts"][bin] += 1;
    } else {
      after["sums"][bin] -= std::abs(a);
    }
    after["largest"][0] = std::max(after["largest"][0], a);
  }
  check_layouts(skeleton, before, after);
}

}  // namespace
}  // namespace tilecast::skeleton
