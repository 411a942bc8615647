#include "tests/conformance/frames/test_frame.h"

#include <chrono>
#include <map>
#include <stdexcept>
#include <utility>

#include "base/files.h"
#include "capture/launch/system/process.h"
#include "shader_model/glsl/glsl.h"

namespace tilecast::conformance {
namespace {

// Under multiview a query takes one slot for each view.
constexpr uint32_t kSlotsPerDraw = 4;

constexpr const char* kPreamble = R"(#version 460
  #extension GL_ARB_shader_viewport_layer_array : enable
  #extension GL_EXT_buffer_reference : enable
  #extension GL_EXT_multiview : enable
  #extension GL_EXT_nonuniform_qualifier : enable
  #extension GL_KHR_shader_subgroup_arithmetic : enable
  #extension GL_KHR_shader_subgroup_ballot : enable
  float random(int index, int salt) {
    uint bits = uint(index) * 0x9E3779B1u + uint(salt) * 0x85EBCA77u;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6Du;
    return float((bits ^ bits >> 12) * 0x297A2D39u >> 16) / 65536.0;
  }
  vec4 scattered(int index) {
    vec2 place = vec2(random(index, 1), random(index, 2)) * 2.4 - 1.2;
    return vec4(place, random(index, 3) * 1.1 - 0.05, 1) * (1 + random(index, 4));
  }
  vec4 covering(int index) { return vec4((index & 2) * 2 - 1, (index & 1) * 4 - 1, 0.5, 1); }
)";

// For the stages that tilecast itself never compiles.
shader::Spirv compile_with_glslang_program(const std::string& stage, const std::string& source) {
  const TemporaryFolder folder;
  const std::filesystem::path input = folder.path() / ("shader." + stage);
  const std::filesystem::path output = folder.path() / "shader.spv";
  write_file(input, source);
  launch::Process(
      {.command = {"glslangValidator", "--target-env", "vulkan1.2", "-o", output, input}})
      .wait_for(std::chrono::minutes(1));
  return device::values_of<uint32_t>(bytes_of(read_file(output)));
}

}  // namespace

TestFrame::TestFrame()
    : gpu({.name = "llvmpipe"}),
      commands(gpu),
      nearest_(device::make_sampler(gpu, {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO})),
      assembly_(gpu, VK_QUERY_TYPE_PIPELINE_STATISTICS, kMostDraws * kSlotsPerDraw,
                VK_QUERY_PIPELINE_STATISTIC_INPUT_ASSEMBLY_VERTICES_BIT |
                    VK_QUERY_PIPELINE_STATISTIC_INPUT_ASSEMBLY_PRIMITIVES_BIT),
      occlusion_(gpu, VK_QUERY_TYPE_OCCLUSION, kMostDraws * kSlotsPerDraw) {}

const Image& TestFrame::target(device::ImageDescription description) {
  if (description.width == 1) description.width = description.height = kSide;
  if (description.layers > 1) description.view_type = VK_IMAGE_VIEW_TYPE_2D_ARRAY;
  description.usage |= VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT;
  description.usage |= device::aspects_of(description.format) == VK_IMAGE_ASPECT_COLOR_BIT
                           ? VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT
                           : VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
  return make<Image>(description);
}

const Buffer& TestFrame::buffer(std::span<const std::byte> contents,
                                VkBufferUsageFlags extra_usage) {
  constexpr VkBufferUsageFlags kUsage =
      VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
      VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
      VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT;
  return make<Buffer>(
      device::BufferDescription{.usage = kUsage | extra_usage, .contents = contents});
}

const DescriptorSet& TestFrame::set(const std::vector<Descriptor>& descriptors) {
  return make<DescriptorSet>(descriptors);
}

Descriptor TestFrame::nearest(uint32_t binding, const Image& image) const {
  return device::sampled_image(binding, image, nearest_.get());
}

const RenderPass& TestFrame::pass(const device::RenderPassDescription& description) {
  return make<RenderPass>(description);
}

const RenderPass& TestFrame::color_and_depth_pass() {
  return pass({"colour and depth", {{&target()}, {&target({.format = VK_FORMAT_D32_SFLOAT})}}});
}

device::Shader TestFrame::shader(const std::string& stage, const std::string& source) {
  const std::map<std::string, shader::Stage> known = {{"vert", shader::Stage::kVertex},
                                                      {"frag", shader::Stage::kFragment},
                                                      {"comp", shader::Stage::kCompute}};
  const std::string whole = kPreamble + source;
  return {modules_.emplace_back(
      known.contains(stage) ? shader::compile_glsl(whole, known.at(stage), {.debug_lines = false})
                            : compile_with_glslang_program(stage, whole))};
}

const Pipeline& TestFrame::pipeline(const std::string& vertex, const std::string& fragment,
                                    device::GraphicsDescription description) {
  description.vertex = shader("vert", vertex);
  description.fragment = shader("frag", fragment);
  return make<Pipeline>(description);
}

const Pipeline& TestFrame::kernel(const std::string& source, const DescriptorSet& bindings) {
  return make<Pipeline>(device::ComputeDescription{.shader = shader("comp", source),
                                                   .set_layouts = {bindings.layout()}});
}

uint32_t TestFrame::counted(const Commands& into,
                            const std::function<void(VkCommandBuffer)>& record, uint32_t views) {
  const uint32_t draw = recorded_draws_++;
  views_of_draw_.at(draw) = views;
  const uint32_t slot = draw * kSlotsPerDraw;
  vkCmdBeginQuery(into.handle(), assembly_.handle(), slot, 0);
  vkCmdBeginQuery(into.handle(), occlusion_.handle(), slot, VK_QUERY_CONTROL_PRECISE_BIT);
  record(into.handle());
  vkCmdEndQuery(into.handle(), occlusion_.handle(), slot);
  vkCmdEndQuery(into.handle(), assembly_.handle(), slot);
  return draw;
}

void TestFrame::draw(const std::function<void(VkCommandBuffer)>& record, uint32_t views) {
  expected_.push_back(counted(commands, record, views));
}

void TestFrame::draw(uint32_t vertices, uint32_t first_vertex) {
  draw([&](VkCommandBuffer into) { vkCmdDraw(into, vertices, 1, first_vertex, 0); });
}

void TestFrame::expect_draws(const std::vector<uint32_t>& draws) {
  expected_.insert(expected_.end(), draws.begin(), draws.end());
}

void TestFrame::start() {
  if (!std::exchange(started_, true)) gpu.end_frame();
}

void TestFrame::finish() {
  if (std::exchange(finished_, true)) return;
  start();
  commands.submit();
  gpu.end_frame();
}

std::vector<DrawCounts> TestFrame::driver_counts() const {
  std::vector<DrawCounts> counts;
  for (const uint32_t draw : expected_) {
    DrawCounts& sum = counts.emplace_back();
    for (uint32_t view = 0; view < views_of_draw_[draw]; ++view) {
      const std::vector<uint64_t> assembled = assembly_.result(draw * kSlotsPerDraw + view);
      sum.vertices += assembled[0];
      sum.primitives += assembled[1];
      sum.samples_passed += occlusion_.result(draw * kSlotsPerDraw + view)[0];
    }
  }
  return counts;
}

}  // namespace tilecast::conformance
