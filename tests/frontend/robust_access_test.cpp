// What lies outside a bound range, or is not bound at all, reads as zero.

#include <gtest/gtest.h>

#include <string>

#include "shader_model/glsl/glsl.h"
#include "tests/frontend/frame_builder.h"

namespace tilecast::frontend_test {
namespace {

class RobustAccess : public testing::Test {
 protected:
  static constexpr uint32_t kSidePx = 8;

  // Of a blob that holds 1, 2, 3 and so on, only the 5, 6, 7 and 8.
  BufferRange five_to_eight() {
    const std::vector<float> numbers = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
    builder.frame.buffers.push_back({.size_bytes = 48});
    return {static_cast<BufferId>(builder.frame.buffers.size() - 1), 16, 16,
            builder.add_blob(numbers), 16};
  }

  ShaderId add_shader(VkShaderStageFlagBits stage, const std::string& source) {
    const shader::Spirv spirv = shader::compile_glsl(
        "#version 450\n" + source,
        stage == VK_SHADER_STAGE_VERTEX_BIT ? shader::Stage::kVertex : shader::Stage::kFragment);
    builder.frame.shaders.push_back({.stage = stage, .spirv = builder.add_blob(spirv)});
    return builder.frame.shaders.size() - 1;
  }

  // A draw that covers the target only where the condition holds. `zero` differs by fragment for
  // all that the analysis knows, so an index with it is not evaluated once for the draw.
  Draw& draw_where(const std::string& declarations, const std::string& condition) {
    builder.state.fragment_shader =
        add_shader(VK_SHADER_STAGE_FRAGMENT_BIT,
                   declarations + "void main() { int zero = int(gl_FragCoord.x) / 99; if (!(" +
                       condition + ")) discard; }");
    Draw& draw = builder.draw(builder.full_screen());
    draw.data.sets = {0};
    return draw;
  }

  bool covers_the_target() const {
    return builder.analyse_draws().at(0).fragments.samples_passed == kSidePx * kSidePx;
  }

  FrameBuilder builder{kSidePx, kSidePx};
};

TEST_F(RobustAccess, ABufferEndsWithItsRangeAndNotWithItsMemory) {
  builder.frame.descriptor_sets = {{{.buffer = five_to_eight()}}};
  draw_where("layout(binding = 0) readonly buffer B { float v[]; };",
             "v.length() == 4 && v[3] == 8 && v[4] == 0 && v[zero] == 5 && v[zero + 4] == 0 &&"
             "v[zero - 1] == 0");
  EXPECT_TRUE(covers_the_target());
}

TEST_F(RobustAccess, AbsentSetsBindingsAndElementsAreNullDescriptors) {
  builder.frame.descriptor_sets = {{{.buffer = five_to_eight()}}};
  draw_where(R"(layout(binding = 0) uniform A { float x; } array[2];
                layout(binding = 1) uniform sampler2D image;
                layout(set = 3, binding = 0) uniform B { float other_set; };)",
             "array[0].x == 5 && array[1].x == 0 && array[zero - 7].x == 0 && other_set == 0 &&"
             "texture(image, vec2(0)).rgb == vec3(0) && textureSize(image, 0) == ivec2(0)");
  EXPECT_TRUE(covers_the_target());
}

TEST_F(RobustAccess, ATexelBufferEndsWithItsRange) {
  builder.frame.descriptor_sets = {
      {{.buffer = five_to_eight(), .texel_buffer_format = VK_FORMAT_R32_SFLOAT}}};
  draw_where("layout(binding = 0) uniform samplerBuffer t;",
             "texelFetch(t, 3).r == 8 && texelFetch(t, 4).r == 0 && texelFetch(t, -1).r == 0");
  EXPECT_TRUE(covers_the_target());
}

TEST_F(RobustAccess, AWriteOutsideABufferIsDropped) {
  builder.frame.descriptor_sets = {{{.buffer = five_to_eight()}}};
  draw_where(
      "layout(binding = 0) buffer B { float v[]; };"
      "float written(int i) { v[i] = 9; return v[i]; }",
      "written(zero + 3) == 9 && written(zero + 4) == 0");
  EXPECT_TRUE(covers_the_target());
}

TEST_F(RobustAccess, PushConstantsThatWereNotPushedAreZero) {
  builder.frame.descriptor_sets = {{}};
  draw_where("layout(push_constant) uniform P { int p[4]; };",
             "p[0] == 7 && p[1] == 0 && p[zero + 3] == 0")
      .data.push_constants = {std::byte{7}, {}, {}, {}};
  EXPECT_TRUE(covers_the_target());
}

TEST_F(RobustAccess, AnAttributeOutsideItsBufferIsZero) {
  builder.state.vertex_shader = add_shader(VK_SHADER_STAGE_VERTEX_BIT, R"(
      layout(location = 0) in vec4 position;
      layout(location = 1) in vec4 inside_and_outside;
      layout(location = 2) in vec4 far_outside;
      void main() {
        bool right = inside_and_outside == vec4(gl_VertexIndex < 2 ? 7 + gl_VertexIndex : 0, 0, 0, 1);
        gl_Position = right && far_outside == vec4(0, 0, 0, 1) ? position : vec4(0);
      })");
  builder.state.attributes.push_back({1, 1, VK_FORMAT_R32_SFLOAT, 8, 4});
  builder.state.attributes.push_back({2, 1, VK_FORMAT_R32_SFLOAT, 0, 4, /*per_instance=*/true});
  Draw& draw = builder.draw(builder.full_screen());
  draw.vertex_buffers.push_back(five_to_eight());
  draw.ranges[0].first_instance = 1 << 30;  // which wraps to the buffer's start in 32 bits
  EXPECT_TRUE(covers_the_target());
}

TEST_F(RobustAccess, AnIndexOutsideItsRangeIsZero) {
  const std::vector<uint16_t> indices = {1, 2, 1};
  builder.draw(builder.full_screen(), indices).index_buffer.size_bytes = 2 * sizeof(uint16_t);
  EXPECT_TRUE(covers_the_target());
}

}  // namespace
}  // namespace tilecast::frontend_test
