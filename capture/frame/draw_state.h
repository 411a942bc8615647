// Fixed-function state with nothing left dynamic. Draws with equal state share one entry.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "capture/frame/resources.h"

namespace tilecast {

struct VertexAttribute {
  uint32_t location = 0;
  uint32_t binding = 0;  // index into Draw::vertex_buffers
  VkFormat format = VK_FORMAT_UNDEFINED;
  uint32_t offset_bytes = 0;
  uint32_t stride_bytes = 0;
  bool per_instance = false;
  uint32_t divisor = 1;
};

struct RasterState {
  bool discard = false;
  VkPolygonMode polygon_mode = VK_POLYGON_MODE_FILL;
  VkCullModeFlags cull_mode = VK_CULL_MODE_NONE;
  VkFrontFace front_face = VK_FRONT_FACE_COUNTER_CLOCKWISE;
  bool depth_clamp = false;
  bool depth_clip = true;
  bool depth_negative_one_to_one = false;
  bool provoking_vertex_last = false;
  float depth_bias_constant = 0;  // all three are zero when bias is off
  float depth_bias_slope = 0;
  float depth_bias_clamp = 0;
  float line_width = 1;
  uint32_t samples = 1;
  uint32_t sample_mask = ~uint32_t{0};
  float min_sample_shading = 0;  // zero when sample shading is off
  bool alpha_to_coverage = false;
  VkLineRasterizationModeEXT line_mode = VK_LINE_RASTERIZATION_MODE_DEFAULT_EXT;
};

struct DepthStencilState {
  bool depth_test = false;
  bool depth_write = false;
  VkCompareOp depth_compare = VK_COMPARE_OP_ALWAYS;
  bool depth_bounds_test = false;
  float min_depth_bound = 0;
  float max_depth_bound = 1;
  bool stencil_test = false;
  VkStencilOpState front{};
  VkStencilOpState back{};
};

struct DrawState {
  std::string pipeline_name;
  ShaderId vertex_shader = kNone;
  ShaderId fragment_shader = kNone;
  VkShaderStageFlags other_stages = 0;  // tessellation, geometry, task and mesh
  std::vector<VertexAttribute> attributes;
  VkPrimitiveTopology topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
  uint32_t patch_control_points = 0;
  bool primitive_restart = false;
  VkViewport viewport{};
  VkRect2D scissor{};
  RasterState raster;
  DepthStencilState depth_stencil;
  std::vector<VkPipelineColorBlendAttachmentState> blend;  // one for each of the subpass's colours
  std::array<float, 4> blend_constants{};
  bool logic_op = false;
};

}  // namespace tilecast
