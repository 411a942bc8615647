// One small frame, recorded with the driver's own counts taken around each draw.
#pragma once

#include <array>
#include <atomic>
#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "device/vulkan/queries.h"

namespace tilecast::conformance {

// Some of these names are also the Frame's, so they are brought in one by one.
using device::Buffer, device::Commands, device::Descriptor, device::DescriptorSet, device::Image,
    device::Pipeline, device::RenderPass;
using device::bytes_of, device::bytes_of_value, device::storage_buffer, device::uniform_buffer;

constexpr uint32_t kSide = 128;
constexpr uint32_t kMostDraws = 64;
constexpr VkAttachmentLoadOp kLoad = VK_ATTACHMENT_LOAD_OP_LOAD;
constexpr VkCompareOp kLess = VK_COMPARE_OP_LESS;

struct DrawCounts {
  uint64_t vertices = 0;
  uint64_t primitives = 0;
  uint64_t samples_passed = 0;
};

// Shaders are GLSL without a #version line. All of them can call
//   float random(int index, int salt)   from 0 to 1
//   vec4 scattered(int index)           a clip position, with w from 1 to 2, at times out of view
//   vec4 covering(int index)            a corner of one triangle over the whole target
constexpr const char* kScatteredVertices = R"(
  layout(location = 0) out vec2 uv;
  void main() {
    gl_Position = scattered(gl_VertexIndex + 1000 * gl_InstanceIndex);
    gl_PointSize = 1;
    uv = vec2(random(gl_VertexIndex, 5), random(gl_VertexIndex, 6));
  })";
constexpr const char* kCoveringVertices = R"(
  layout(location = 0) out vec2 uv;
  void main() { gl_Position = covering(gl_VertexIndex); uv = gl_Position.xy * 0.5 + 0.5; })";
constexpr const char* kWhiteFragments = R"(
  layout(location = 0) out vec4 color;
  void main() { color = vec4(1); })";

class TestFrame {
 public:
  TestFrame();

  // The frame owns what it makes.
  template <typename T, typename Description>
  const T& make(const Description& description) {
    auto made = std::make_shared<T>(gpu, description);
    kept_.push_back(made);
    return *made;
  }
  // kSide square by default; an attachment that can also be sampled, copied and read as an input.
  const Image& target(device::ImageDescription description = {});

  const Buffer& buffer(std::span<const std::byte> contents, VkBufferUsageFlags extra_usage = 0);
  const DescriptorSet& set(const std::vector<Descriptor>& descriptors);
  Descriptor nearest(uint32_t binding, const Image& image) const;
  const RenderPass& pass(const device::RenderPassDescription& description);
  const RenderPass& color_and_depth_pass();

  // The stage is a file suffix: vert, frag, comp, geom, tesc or tese.
  device::Shader shader(const std::string& stage, const std::string& source);
  const Pipeline& pipeline(const std::string& vertex, const std::string& fragment,
                           device::GraphicsDescription description);
  const Pipeline& kernel(const std::string& source, const DescriptorSet& bindings);

  // Counts the one draw command that `record` makes, and returns its number for expect_draws().
  // Any thread may call it.
  uint32_t counted(const Commands& into, const std::function<void(VkCommandBuffer)>& record,
                   uint32_t views = 1);
  // Counts a draw command in the frame's own command buffer, and expects it.
  void draw(const std::function<void(VkCommandBuffer)>& record, uint32_t views = 1);
  void draw(uint32_t vertices, uint32_t first_vertex = 0);
  // Appends to the draws that the frame holds, in the order in which they are submitted.
  void expect_draws(const std::vector<uint32_t>& draws);

  // What was submitted before this is no part of the captured frame.
  void start();
  // Starts the frame if need be, submits its own command buffer and ends the frame. Idempotent.
  void finish();
  std::vector<DrawCounts> driver_counts() const;

  const device::Device gpu;
  Commands commands;

 private:
  std::deque<std::vector<uint32_t>> modules_;

  std::vector<std::shared_ptr<void>> kept_;
  device::Owned<VkSampler> nearest_;
  device::QueryPool assembly_, occlusion_;
  std::atomic<uint32_t> recorded_draws_ = 0;
  std::array<uint32_t, kMostDraws> views_of_draw_{};
  std::vector<uint32_t> expected_;
  bool started_ = false;
  bool finished_ = false;
};

}  // namespace tilecast::conformance
