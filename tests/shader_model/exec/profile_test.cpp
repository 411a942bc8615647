#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>

#include "shader_model/exec/executor.h"
#include "shader_model/exec/profile_recorder.h"
#include "shader_model/exec/workgroup.h"
#include "shader_model/ir/module.h"
#include "tests/shader_model/exec/test_bindings.h"

namespace tilecast::shader {
namespace {

using testing::ElementsAre;

constexpr size_t kWarp32 = 5;
constexpr uint64_t kLargeBuffer = 64 << 20;

ShaderProfile profile_kernel(std::string_view source, GroupCounts groups,
                             uint64_t buffer_bytes = kLargeBuffer) {
  TestBindings bindings;
  for (uint32_t id = 0; id < 3; ++id) bindings.add_empty_buffer(id, buffer_bytes);
  ShaderProfile profile = profile_dispatch(parse_glsl(R"(
    layout(binding = 0) readonly buffer A { float a[]; };
    layout(binding = 1) readonly buffer B { float b[]; };
    layout(binding = 2) buffer C { uint c[]; };
    #define T gl_GlobalInvocationID
    )" + std::string(source),
                                                      Stage::kCompute),
                                           bindings, groups);
  EXPECT_THAT(bindings.reads, testing::IsEmpty());
  return profile;
}

TEST(Profile, AWarpRunsABlockIfAnyOfItsLanesDoes) {
  const auto module = parse_glsl(R"(
    layout(location = 0) in float x;
    void main() { if (int(x) % 8 == 0 && x < 64) discard; })",
                                 Stage::kFragment);
  const TestBindings bindings;
  const auto bound = shader::bind(compile(module, {.profile = true}), bindings);
  ProfileRecorder recorder(*module);
  EXPECT_THAT(recorder.finish(1).blocks, testing::IsEmpty());
  Executor executor;
  executor.load(*bound);
  // The second batch discards nothing, and weighs three times as much.
  for (const float first : {0.0F, 128.0F}) {
    recorder.begin_sample(first == 0 ? 1 : 3);
    std::iota(executor.input(0), executor.input(0) + kBatchLanes, first);
    executor.run({.lanes = kBatchLanes, .recorder = &recorder});
  }
  const Instruction& discard =
      *std::ranges::find(module->instructions, Op::kDiscard, &Instruction::op);
  const BlockProfile block = recorder.finish(4 * kBatchLanes).blocks[discard.block];
  EXPECT_EQ(block.runs_per_thread, 1 / 64.0);
  EXPECT_THAT(block.runs_per_warp, ElementsAre(1 / 64.0, 1 / 32.0, 1 / 16.0, 1 / 8.0, 1 / 8.0,
                                               1 / 8.0, 1 / 8.0, 1 / 4.0));
}

TEST(Profile, CountsLinesAndStreamedBytes) {
  const ShaderProfile profile = profile_kernel(R"(layout(local_size_x = 64) in;
    void main() { float near = a[T.x], far = b[T.x * 32u]; c[T.x / 4u] = uint(near + far); })",
                                               {4096, 1, 1});
  ASSERT_EQ(profile.memory.size(), 3);
  EXPECT_THAT(profile.memory[0].lines_per_warp, ElementsAre(1, 1, 1, 1, 1, 2, 4, 4));
  EXPECT_THAT(profile.memory[1].lines_per_warp, ElementsAre(1, 2, 4, 8, 16, 32, 64, 64));
  EXPECT_THAT(profile.memory[2].same_address_per_warp, ElementsAre(1, 2, 4, 4, 4, 4, 4, 4));
  EXPECT_THAT(profile.memory[0].miss_bytes_per_run, testing::Each(testing::FloatEq(4)));
  EXPECT_THAT(profile.memory[1].miss_bytes_per_run, testing::Each(testing::FloatEq(64)));
}

TEST(Profile, CountsBankConflicts) {
  const ShaderProfile profile = profile_kernel(R"(layout(local_size_x = 32) in;
    shared uint tile[1056];
    void main() { tile[T.x * 32u] = 1; tile[T.x * 33u] = 2; barrier(); c[T.x] = tile[T.x / 16u]; })",
                                               {1, 1, 1});
  ASSERT_EQ(profile.memory.size(), 4);
  EXPECT_EQ(profile.memory[0].bank_conflicts_per_warp[kWarp32], 32);
  EXPECT_EQ(profile.memory[1].bank_conflicts_per_warp[kWarp32], 1);
  EXPECT_EQ(profile.memory[2].bank_conflicts_per_warp[kWarp32], 1);
}

TEST(Profile, EstimatesHowManyAddressesAnAtomicSpreadsOver) {
  const ShaderProfile profile = profile_kernel(R"(layout(local_size_x = 64) in;
    void main() { atomicAdd(c[T.x % 16u], 1); atomicAdd(c[16u + T.x], 1); })",
                                               {1000, 1, 1});
  EXPECT_NEAR(profile.memory[0].distinct_addresses, 16, 0.1);
  EXPECT_EQ(profile.memory[0].same_address_per_warp[kWarp32], 2);
  EXPECT_NEAR(profile.memory[1].distinct_addresses, 64000, 1);
}

// Each 16x16 group reads 16 rows of A and 16 columns of B, 16 KiB of each. A is used again by the
// next group, and B only by the next row of groups, after all of its 256 KiB.
TEST(Profile, AMatrixProductMissesAsItsWorkingSetsSay) {
  constexpr double kSize = 256;
  const ShaderProfile profile = profile_kernel(R"(layout(local_size_x = 16, local_size_y = 16) in;
    void main() {
      float sum = 0;
      for (uint k = 0; k < 256u; ++k) { float left = a[T.y * 256u + k]; sum += left * b[k * 256u + T.x]; }
      c[T.y * 256u + T.x] = uint(sum);
    })",
                                               {16, 16, 1});
  const auto passes_over = [&](size_t matrix, double cache_kib) {
    return miss_bytes(profile.memory[matrix].miss_bytes_per_run, cache_kib * 1024) * kSize /
           sizeof(float);
  };
  EXPECT_NEAR(passes_over(0, 8), 16, 0.01);
  EXPECT_NEAR(passes_over(0, 64), 1, 0.01);
  EXPECT_NEAR(passes_over(1, 128), 16, 0.01);
  EXPECT_NEAR(passes_over(1, 512), 1, 0.01);
}

TEST(Profile, RandomReadsOfASmallTableHitOnceItFits) {
  constexpr uint64_t kTableBytes = 1 << 20;
  constexpr double kThreads = 1 << 22;
  const ShaderProfile profile = profile_kernel(R"(layout(local_size_x = 64) in;
    void main() { c[0] = uint(a[(T.x * T.x * 2654435761u) >> 14]); })",
                                               {1 << 16, 1, 1}, kTableBytes);
  const MissCurve& curve = profile.memory[0].miss_bytes_per_run;
  EXPECT_NEAR(miss_bytes(curve, 4096), 64, 2);
  EXPECT_NEAR(miss_bytes(curve, kTableBytes / 2.0), 32, 2);
  EXPECT_NEAR(curve.back() * kThreads, kTableBytes, 1);
}

TEST(Profile, SamplesSpreadOverTheDispatch) {
  const ShaderProfile profile = profile_kernel(R"(layout(local_size_x = 32) in;
    void main() { if (gl_WorkGroupID.x < 250u) c[T.x] = 1; })",
                                               {1000, 1, 1});
  EXPECT_NEAR(profile.blocks[2].runs_per_thread, 0.25, 0.04);
}

TEST(Profile, RecordsAnImageWithoutReadingIt) {
  TestBindings bindings;
  bindings.add_image(0, {.format = VK_FORMAT_R8G8B8A8_UNORM, .extent = {256, 256, 1}}, {{}});
  const ShaderProfile profile =
      profile_dispatch(parse_glsl(R"(layout(local_size_x = 8, local_size_y = 8) in;
    layout(binding = 0, rgba8) uniform image2D image;
    void main() { ivec2 at = ivec2(gl_GlobalInvocationID); imageStore(image, at, 1 - imageLoad(image, at)); })",
                                  Stage::kCompute),
                       bindings, {32, 32, 1});
  ASSERT_EQ(profile.textures.size(), 2);
  EXPECT_NEAR(profile.textures[0].miss_bytes_per_run.back(), 4, 0.1);
  EXPECT_THAT(bindings.reads, testing::IsEmpty());
}

}  // namespace
}  // namespace tilecast::shader
