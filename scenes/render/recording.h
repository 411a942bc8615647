// A frame while it is recorded. Each pass makes what it needs as it goes, and the recording keeps
// that alive until the commands have run.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "scenes/render/gpu_scene.h"
#include "scenes/render/shaders.h"
#include "scenes/render/view.h"

namespace tilecast::scenes {

constexpr VkFormat kDisplayFormat = VK_FORMAT_R8G8B8A8_UNORM;
constexpr VkFormat kHdrFormat = VK_FORMAT_B10G11R11_UFLOAT_PACK32;
constexpr VkFormat kDepthFormat = VK_FORMAT_D32_SFLOAT;
constexpr VkClearColorValue kBackground = {{0.10F, 0.12F, 0.16F, 1}};

struct TargetDescription {
  std::string name;
  VkFormat format = kDisplayFormat;
  glm::uvec2 size{1};
  uint32_t samples = 1;
  VkImageUsageFlags usage = 0;  // beyond that of an attachment
  bool stored = true;
};

// Set 0 of the shaders that draw a view, and the constants that go with it.
struct ViewBindings {
  const device::DescriptorSet* set = nullptr;
  const device::Buffer* uniforms = nullptr;
  ShaderConstants constants;
  bool has_reflection = false;
};

// What earlier passes drew for a view's shaders; null if they did not run.
struct ViewInputs {
  const device::Image* shadow_map = nullptr;
  const device::Image* reflection = nullptr;
};

struct ScreenDraw {
  std::string name;
  device::Shader fragment;
  std::vector<const device::DescriptorSet*> sets;
  const device::RenderPass* pass = nullptr;
  uint32_t subpass = 0;
  std::optional<VkCompareOp> depth_test;  // of the far plane against what is there
  std::span<const std::byte> push_constants;
};

class Recording {
 public:
  Recording(const device::Device& device, const Scene& scene, const RenderOptions& options);

  template <typename T, typename Description>
  const T& make(const Description& description) {
    auto made = std::make_shared<T>(device, description);
    kept_.push_back(made);
    return *made;
  }
  const device::DescriptorSet& make_set(const std::vector<device::Descriptor>& descriptors) {
    return make<device::DescriptorSet>(descriptors);
  }
  const device::Image& make_target(const TargetDescription& description);

  // Clamped to the edge; bilinear unless the image holds depth.
  device::Descriptor sampled(uint32_t binding, const device::Image& image) const;
  ViewBindings bind_view(const View& view, const ViewInputs& inputs);

  // Makes a render pass and begins it, after the barrier that the options ask for.
  const device::RenderPass& begin_pass(device::RenderPassDescription description);
  void draw_screen(const ScreenDraw& draw);

  Macro half() const { return {"HALF", options.fp16}; }

  const device::Device& device;
  const Scene& scene;
  const RenderOptions& options;
  const GpuScene gpu;
  const std::vector<Sphere> bounds;  // of each draw
  const View sun;
  device::Commands commands;

 private:
  device::Owned<VkSampler> bilinear_, nearest_, shadow_sampler_;
  std::vector<std::shared_ptr<void>> kept_;
  const device::Image* no_shadow_map_ = nullptr;
};

}  // namespace tilecast::scenes
