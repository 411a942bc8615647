#include "shader_model/exec/executor.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>

#include "base/error.h"
#include "tests/shader_model/exec/test_bindings.h"

namespace tilecast::shader {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::IsEmpty;

// One batch in which every input of lane i is i.
class SliceRun {
 public:
  SliceRun(const std::shared_ptr<const Module>& module, const Demand& demand,
           const Bindings& bindings)
      : program_(compile(module, demand)), bound_(shader::bind(program_, bindings)) {}

  LaneMask run(Executor& executor, uint32_t lanes = kBatchLanes) const {
    executor.load(*bound_);
    for (const uint32_t input : inputs())
      std::iota(executor.input(input), executor.input(input) + lanes, 0.0F);
    return executor.run({.lanes = lanes});
  }

  std::vector<float> output(uint32_t index) const {
    Executor executor;
    run(executor);
    return {executor.output(index), executor.output(index) + kBatchLanes};
  }

  std::vector<uint32_t> inputs() const {
    return {needed_inputs(*program_).begin(), needed_inputs(*program_).end()};
  }

 private:
  std::shared_ptr<const Program> program_;
  std::shared_ptr<const BoundProgram> bound_;
};

TEST(Executor, ASliceReadsOnlyTheInputsAndDataThatItNeeds) {
  const auto module = parse_glsl(R"(
    layout(location = 0) in float x;
    layout(location = 1) in float y;
    layout(location = 0) out float first;
    layout(location = 1) out float second;
    layout(binding = 0) readonly buffer A { float scale; };
    layout(binding = 1) readonly buffer B { float table[]; };
    layout(binding = 2) uniform sampler2D image;
    void main() {
      second = 0;
      for (int n = 0; n < y; ++n) second += table[n] + textureLod(image, vec2(y), 0).x;
      first = x > 5 ? x * scale : 0;
    })",
                                 Stage::kVertex);
  const std::vector<Slot>& outputs = interface_of(*module).outputs;
  const uint32_t first = std::ranges::find(outputs, 0U, &Slot::location) - outputs.begin();
  TestBindings bindings;
  const std::vector<float> twos(kBatchLanes, 2);
  bindings.add_buffer(0, std::as_bytes(std::span(twos)));
  bindings.add_buffer(1, std::as_bytes(std::span(twos)));
  bindings.add_image(2, {.format = VK_FORMAT_R8_UNORM}, {{std::byte{255}}});

  const SliceRun narrow(module, {.outputs = {first}}, bindings);
  ASSERT_EQ(narrow.inputs().size(), 1);
  EXPECT_EQ(interface_of(*module).inputs[narrow.inputs()[0]].location, 0);
  EXPECT_EQ(narrow.output(first)[5], 0);
  EXPECT_EQ(narrow.output(first)[100], 200);
  EXPECT_THAT(bindings.reads, ElementsAre(testing::Key(0)));

  SliceRun(module, {.profile = true}, bindings).output(0);
  EXPECT_THAT(bindings.reads, ElementsAre(testing::Key(0)));
  EXPECT_EQ(SliceRun(module, {.outputs = {1 - first}}, bindings).output(1 - first)[10], 30);
}

TEST(Executor, ReportsTheDiscardsOfAShortBatch) {
  const auto module = parse_glsl(R"(
    layout(location = 0) in float x;
    layout(location = 1) in float y;
    layout(location = 0) out float colour;
    void main() { colour = y; if (x == 2 || x >= 65) discard; })",
                                 Stage::kFragment);
  const TestBindings bindings;
  const SliceRun slice(module, {.discards = true}, bindings);
  Executor executor;
  EXPECT_THAT(slice.run(executor, 68), ElementsAre(0b100, 0b1110));
  EXPECT_EQ(slice.inputs().size(), 1);
  EXPECT_THAT(SliceRun(module, {}, bindings).inputs(), IsEmpty());
}

TEST(Executor, ReadsZerosOutsideBuffersAndFromMissingDescriptors) {
  const auto module = parse_glsl(R"(
    layout(location = 0) in float x;
    layout(location = 0) out vec3 result;
    layout(binding = 0) readonly buffer A { float present[]; };
    layout(binding = 1) uniform B { vec4 missing[999]; };
    layout(binding = 2) uniform sampler2D image;
    void main() {
      float local[40];
      local[int(x) * 1000 + 40] = 1;
      result = vec3(present[int(x) - 1], missing[int(x)].x + missing[7].y + local[int(x) - 9],
                    textureLod(image, vec2(x), 0).x + textureSize(image, 0).x);
    })",
                                 Stage::kVertex);
  TestBindings bindings;
  const std::array values{5.0F, 6.0F};
  bindings.add_buffer(0, std::as_bytes(std::span(values)));
  const SliceRun slice(module, {.outputs = {0, 1, 2}}, bindings);
  EXPECT_THAT(std::span<const float>(slice.output(0)).first(4), ElementsAre(0, 5, 6, 0));
  EXPECT_THAT(slice.output(1), Each(0));
  EXPECT_THAT(slice.output(2), Each(0));
}

// Debian's lavapipe has no descriptor indexing to compare with.
TEST(Executor, EachLaneMayChooseItsOwnDescriptor) {
  const auto module = parse_glsl(R"(#extension GL_EXT_nonuniform_qualifier : require
    layout(location = 0) in float x;
    layout(location = 0) out vec3 result;
    layout(binding = 0) readonly buffer A { float values[]; } buffers[];
    layout(binding = 1) uniform sampler2D images[];
    void main() {
      int which = int(x) % 3;
      result = vec3(buffers[nonuniformEXT(which)].values[0], buffers[nonuniformEXT(which)].values.length(),
                    textureLod(images[nonuniformEXT(which)], vec2(0), 0).x);
    })",
                                 Stage::kVertex);
  TestBindings bindings;
  for (uint32_t element = 0; element < 2; ++element) {
    const std::vector<float> values(element + 1, 10.0F + element);
    const std::span<const std::byte> bytes = std::as_bytes(std::span(values));
    bindings.add_buffer(element * TestBindings::kElementIds, bytes);
    bindings.add_image(1 + element * TestBindings::kElementIds, {.format = VK_FORMAT_R32_SFLOAT},
                       {{bytes.begin(), bytes.end()}});
  }
  const SliceRun slice(module, {.outputs = {0, 1, 2}}, bindings);
  EXPECT_THAT(std::span<const float>(slice.output(0)).last(4), ElementsAre(11, 0, 10, 11));
  EXPECT_THAT(std::span<const float>(slice.output(1)).last(4), ElementsAre(2, 0, 1, 2));
  EXPECT_THAT(std::span<const float>(slice.output(2)).last(4), ElementsAre(11, 0, 10, 11));
}

TEST(Executor, AnInputAttachmentIsReadAtTheFragmentsOwnPixel) {
  const auto module = parse_glsl(R"(
    layout(input_attachment_index = 0, binding = 0) uniform subpassInput earlier;
    layout(location = 0) out float colour;
    void main() { colour = subpassLoad(earlier).x; })",
                                 Stage::kFragment);
  EXPECT_TRUE(interface_of(*module).reads_input_attachments);
  const std::array texels{1.0F, 2.0F, 3.0F, 4.0F};
  const std::span<const std::byte> bytes = std::as_bytes(std::span(texels));
  TestBindings bindings;
  bindings.add_image(0, {.format = VK_FORMAT_R32_SFLOAT, .extent = {2, 2, 1}},
                     {{bytes.begin(), bytes.end()}});
  EXPECT_THAT(
      std::span<const float>(SliceRun(module, {.outputs = {0}}, bindings).output(0)).first(2),
      ElementsAre(1, 4));
}

// A derivative in divergent code reads lanes that did not run it. Whatever it gives must not depend
// on how batches were shared among threads.
TEST(Executor, ResultsDoNotDependOnEarlierBatches) {
  const auto module = parse_glsl(R"(
    layout(location = 0) in float x;
    layout(location = 0) out float colour;
    void main() {
      colour = 0;
      if (int(x) % 3 == 0) {
        float sum = x;
        do { sum = sum * 2 + 1; } while (sum < 999);
        float chosen = 1;
        if (x > 9) chosen = sqrt(x);
        colour = dFdx(sum) + dFdy(chosen);
      }
    })",
                                 Stage::kFragment);
  const TestBindings bindings;
  const SliceRun slice(module, {.outputs = {0}}, bindings);
  const auto dirtying = parse_glsl(R"(
    layout(location = 0) in float x;
    layout(location = 0) out mat4 noise;
    void main() { for (int n = 0; n < 16; ++n) noise[n / 4][n % 4] = x * x * (n + 2); })",
                                   Stage::kVertex);
  Demand everything{.outputs = std::vector<uint32_t>(16)};
  std::iota(everything.outputs.begin(), everything.outputs.end(), 0);
  Executor used;
  SliceRun(dirtying, everything, bindings).run(used);
  slice.run(used);
  EXPECT_THAT(slice.output(0), testing::ElementsAreArray(used.output(0), kBatchLanes));
}

TEST(Executor, RefusesAShaderThatNeverEnds) {
  const auto module = parse_glsl(R"(
    layout(location = 0) in float x;
    layout(location = 0) out float result;
    void main() { result = x; while (result >= 0) result += 1; })",
                                 Stage::kVertex);
  const TestBindings bindings;
  Executor executor;
  EXPECT_THAT([&] { SliceRun(module, {.outputs = {0}}, bindings).run(executor, 1); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("does not end")));
}

}  // namespace
}  // namespace tilecast::shader
