#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "device/vulkan/render_pass.h"

namespace tilecast::device {

// Every pipeline has this many bytes of push constants, for all stages: Vulkan's guaranteed least.
constexpr uint32_t kPushConstantBytes = 128;

struct Shader {
  std::span<const uint32_t> spirv;
  std::vector<uint32_t> constants;  // the 32 bits of specialisation constants 0, 1, ...
  std::string name;
  std::vector<uint32_t> constant_ids;  // if they are not 0, 1, ...
  std::string entry_point = "main";
};

struct ComputeDescription {
  std::string name;
  Shader shader;
  std::vector<VkDescriptorSetLayout> set_layouts;
};

enum class Blend { kNone, kAlpha, kAdditive };

struct DepthBias {
  float constant = 0;
  float slope = 0;
  float clamp = 0;
};

// The viewport and scissor are always dynamic: Commands sets them when a pass begins.
struct GraphicsDescription {
  std::string name;
  Shader vertex;
  Shader fragment;  // this and the next three may be empty
  Shader geometry;
  Shader tessellation_control;
  Shader tessellation_evaluation;
  std::vector<VkDescriptorSetLayout> set_layouts;
  const RenderPass* pass = nullptr;
  uint32_t subpass = 0;

  std::vector<VkVertexInputBindingDescription> bindings;
  std::vector<VkVertexInputAttributeDescription> attributes;
  VkPrimitiveTopology topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
  bool primitive_restart = false;
  uint32_t patch_control_points = 3;

  VkPolygonMode polygon_mode = VK_POLYGON_MODE_FILL;
  VkCullModeFlags cull = VK_CULL_MODE_NONE;
  VkFrontFace front_face = VK_FRONT_FACE_COUNTER_CLOCKWISE;
  float line_width = 1;
  bool depth_clamp = false;
  std::optional<DepthBias> depth_bias;

  VkSampleMask sample_mask = ~0U;
  bool sample_shading = false;
  bool alpha_to_coverage = false;

  std::optional<VkCompareOp> depth_test;
  bool depth_write = true;  // only with a depth test
  std::optional<VkStencilOpState> stencil;
  std::optional<VkStencilOpState> back_stencil;  // if it differs from the front

  Blend blend = Blend::kNone;
  bool color_write = true;
};

class Pipeline {
 public:
  Pipeline(const Device& device, const ComputeDescription& description);
  Pipeline(const Device& device, const GraphicsDescription& description);

  VkPipeline handle() const { return pipeline_.get(); }
  VkPipelineLayout layout() const { return layout_.get(); }
  VkPipelineBindPoint bind_point() const { return bind_point_; }

 private:
  void adopt(const Device& device, VkPipeline pipeline, const std::string& name);

  VkPipelineBindPoint bind_point_;
  Owned<VkPipelineLayout> layout_;
  Owned<VkPipeline> pipeline_;
};

}  // namespace tilecast::device
