#include "tests/frontend/frame_builder.h"

#include <string>

#include "shader_model/glsl/glsl.h"

namespace tilecast::frontend_test {

FrameBuilder::FrameBuilder(uint32_t width_px, uint32_t height_px, uint32_t samples)
    : extent_{width_px, height_px} {
  frame.blobs = blobs_;
  Pass& pass = frame.passes.emplace_back(Pass{.area = {{}, extent_}});
  for (const VkFormat format : {VK_FORMAT_R8G8B8A8_UNORM, VK_FORMAT_D32_SFLOAT_S8_UINT}) {
    const auto id = static_cast<uint32_t>(frame.images.size());
    frame.images.push_back(
        {.format = format, .extent = {width_px, height_px, 1}, .samples = samples});
    frame.views.push_back({.image = id, .format = format});
    pass.attachments.push_back({.view = id,
                                .load = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                .stencil_load = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                .clear = {.depthStencil = {1, 0}}});
  }
  pass.subpasses.push_back({.colours = {0}, .depth_stencil = 1});
  frame.shaders.push_back({.spirv = add_blob(shader::compile_glsl(R"(#version 450
      layout(location = 0) in vec4 position;
      layout(location = 0) out vec2 uv;
      void main() { gl_Position = position; uv = position.xy / position.w * 0.5 + 0.5; })",
                                                                  shader::Stage::kVertex))});
  state = {
      .vertex_shader = 0,
      .fragment_shader = fragment_shader("colour = vec4(1);"),
      .attributes = {{.format = VK_FORMAT_R32G32B32A32_SFLOAT, .stride_bytes = sizeof(Vertex)}},
      .viewport = {0, 0, static_cast<float>(width_px), static_cast<float>(height_px), 0, 1},
      .scissor = pass.area,
      .raster = {.samples = samples},
      .depth_stencil = {true, true, VK_COMPARE_OP_LESS},
      .blend = {{.colorWriteMask = 0xF}}};
}

Vertex FrameBuilder::at(float x_px, float y_px, float depth, float w) const {
  return {(2 * x_px / static_cast<float>(extent_.width) - 1) * w,
          (2 * y_px / static_cast<float>(extent_.height) - 1) * w, depth * w, w};
}

std::vector<Vertex> FrameBuilder::rectangle(float left_px, float top_px, float right_px,
                                            float bottom_px, float depth) const {
  return {at(left_px, top_px, depth),     at(right_px, top_px, depth),
          at(right_px, bottom_px, depth), at(left_px, top_px, depth),
          at(right_px, bottom_px, depth), at(left_px, bottom_px, depth)};
}

std::vector<Vertex> FrameBuilder::full_screen(float depth) const {
  return {{-1, -1, depth, 1}, {3, -1, depth, 1}, {-1, 3, depth, 1}};
}

ShaderId FrameBuilder::fragment_shader(std::string_view body) {
  const std::string source = R"(#version 450
      layout(location = 0) in vec2 uv;
      layout(location = 0) out vec4 colour;
      layout(binding = 0) uniform sampler2D image;
      layout(push_constant) uniform Push { int mode; };
      void main() {)" + std::string(body) +
                             "}";
  frame.shaders.push_back(
      {.stage = VK_SHADER_STAGE_FRAGMENT_BIT,
       .spirv = add_blob(shader::compile_glsl(source, shader::Stage::kFragment))});
  return static_cast<ShaderId>(frame.shaders.size() - 1);
}

Draw& FrameBuilder::draw(std::span<const Vertex> vertices, std::span<const uint16_t> indices) {
  const auto range_of = [&](std::span<const std::byte> bytes) {
    frame.buffers.push_back({.size_bytes = bytes.size()});
    return BufferRange{static_cast<BufferId>(frame.buffers.size() - 1), 0, bytes.size(),
                       blobs_->add(bytes)};
  };
  frame.states.push_back(state);
  return frame.passes.back().draws.emplace_back(Draw{
      .state = static_cast<StateId>(frame.states.size() - 1),
      .vertex_buffers = {range_of(std::as_bytes(vertices))},
      .index_buffer = range_of(std::as_bytes(indices)),
      .index_size_bytes = indices.empty() ? 0U : 2U,
      .ranges = {
          {.count = static_cast<uint32_t>(indices.empty() ? vertices.size() : indices.size())}}});
}

void FrameBuilder::next_pass() {
  Pass pass = frame.passes.back();
  pass.draws.clear();
  for (Attachment& attachment : pass.attachments) {
    attachment.load = attachment.stencil_load = VK_ATTACHMENT_LOAD_OP_LOAD;
  }
  frame.passes.push_back(pass);
}

std::vector<DrawWork> FrameBuilder::analyse_draws() const {
  std::vector<DrawWork> draws;
  for (const PassWork& pass : analyse(frame).passes) {
    draws.insert(draws.end(), pass.draws.begin(), pass.draws.end());
  }
  return draws;
}

}  // namespace tilecast::frontend_test
