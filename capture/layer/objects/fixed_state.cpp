#include "capture/layer/objects/fixed_state.h"

#include <algorithm>

namespace tilecast::layer {
namespace {

void take_raster(RasterState& to, const RasterState& from, VkDynamicState piece) {
  using S = RasterState;
  switch (piece) {
    case VK_DYNAMIC_STATE_LINE_WIDTH:
      return take(to, from, &S::line_width);
    case VK_DYNAMIC_STATE_LINE_RASTERIZATION_MODE_EXT:
      return take(to, from, &S::line_mode);
    case VK_DYNAMIC_STATE_DEPTH_BIAS:
      return take(to, from, &S::depth_bias_constant, &S::depth_bias_slope, &S::depth_bias_clamp);
    case VK_DYNAMIC_STATE_CULL_MODE:
      return take(to, from, &S::cull_mode);
    case VK_DYNAMIC_STATE_FRONT_FACE:
      return take(to, from, &S::front_face);
    case VK_DYNAMIC_STATE_RASTERIZER_DISCARD_ENABLE:
      return take(to, from, &S::discard);
    case VK_DYNAMIC_STATE_DEPTH_CLAMP_ENABLE_EXT:
      return take(to, from, &S::depth_clamp);
    case VK_DYNAMIC_STATE_POLYGON_MODE_EXT:
      return take(to, from, &S::polygon_mode);
    case VK_DYNAMIC_STATE_RASTERIZATION_SAMPLES_EXT:
      return take(to, from, &S::samples);
    case VK_DYNAMIC_STATE_SAMPLE_MASK_EXT:
      return take(to, from, &S::sample_mask);
    case VK_DYNAMIC_STATE_ALPHA_TO_COVERAGE_ENABLE_EXT:
      return take(to, from, &S::alpha_to_coverage);
    case VK_DYNAMIC_STATE_PROVOKING_VERTEX_MODE_EXT:
      return take(to, from, &S::provoking_vertex_last);
    case VK_DYNAMIC_STATE_DEPTH_CLIP_NEGATIVE_ONE_TO_ONE_EXT:
      return take(to, from, &S::depth_negative_one_to_one);
    default:
      return;
  }
}

void take_depth_stencil(DepthStencilState& to, const DepthStencilState& from,
                        VkDynamicState piece) {
  using S = DepthStencilState;
  using Face = VkStencilOpState;
  const auto take_faces = [&](auto... members) {
    take(to.front, from.front, members...);
    take(to.back, from.back, members...);
  };
  switch (piece) {
    case VK_DYNAMIC_STATE_DEPTH_TEST_ENABLE:
      return take(to, from, &S::depth_test);
    case VK_DYNAMIC_STATE_DEPTH_WRITE_ENABLE:
      return take(to, from, &S::depth_write);
    case VK_DYNAMIC_STATE_DEPTH_COMPARE_OP:
      return take(to, from, &S::depth_compare);
    case VK_DYNAMIC_STATE_DEPTH_BOUNDS_TEST_ENABLE:
      return take(to, from, &S::depth_bounds_test);
    case VK_DYNAMIC_STATE_DEPTH_BOUNDS:
      return take(to, from, &S::min_depth_bound, &S::max_depth_bound);
    case VK_DYNAMIC_STATE_STENCIL_TEST_ENABLE:
      return take(to, from, &S::stencil_test);
    case VK_DYNAMIC_STATE_STENCIL_OP:
      return take_faces(&Face::failOp, &Face::passOp, &Face::depthFailOp, &Face::compareOp);
    case VK_DYNAMIC_STATE_STENCIL_COMPARE_MASK:
      return take_faces(&Face::compareMask);
    case VK_DYNAMIC_STATE_STENCIL_WRITE_MASK:
      return take_faces(&Face::writeMask);
    case VK_DYNAMIC_STATE_STENCIL_REFERENCE:
      return take_faces(&Face::reference);
    default:
      return;
  }
}

void take_blend(VkPipelineColorBlendAttachmentState& to,
                const VkPipelineColorBlendAttachmentState& from, VkDynamicState piece) {
  using S = VkPipelineColorBlendAttachmentState;
  switch (piece) {
    case VK_DYNAMIC_STATE_COLOR_BLEND_ENABLE_EXT:
      return take(to, from, &S::blendEnable);
    case VK_DYNAMIC_STATE_COLOR_BLEND_EQUATION_EXT:
      return take(to, from, &S::srcColorBlendFactor, &S::dstColorBlendFactor, &S::colorBlendOp,
                  &S::srcAlphaBlendFactor, &S::dstAlphaBlendFactor, &S::alphaBlendOp);
    case VK_DYNAMIC_STATE_COLOR_WRITE_MASK_EXT:
      return take(to, from, &S::colorWriteMask);
    default:
      return;
  }
}

void take_other(FixedState& to, const FixedState& from, VkDynamicState piece) {
  switch (piece) {
    case VK_DYNAMIC_STATE_VIEWPORT:
    case VK_DYNAMIC_STATE_VIEWPORT_WITH_COUNT:
      return take(to.draw, from.draw, &DrawState::viewport);
    case VK_DYNAMIC_STATE_SCISSOR:
    case VK_DYNAMIC_STATE_SCISSOR_WITH_COUNT:
      return take(to.draw, from.draw, &DrawState::scissor);
    case VK_DYNAMIC_STATE_BLEND_CONSTANTS:
      return take(to.draw, from.draw, &DrawState::blend_constants);
    case VK_DYNAMIC_STATE_PRIMITIVE_TOPOLOGY:
      return take(to.draw, from.draw, &DrawState::topology);
    case VK_DYNAMIC_STATE_PRIMITIVE_RESTART_ENABLE:
      return take(to.draw, from.draw, &DrawState::primitive_restart);
    case VK_DYNAMIC_STATE_PATCH_CONTROL_POINTS_EXT:
      return take(to.draw, from.draw, &DrawState::patch_control_points);
    case VK_DYNAMIC_STATE_LOGIC_OP_ENABLE_EXT:
      return take(to.draw, from.draw, &DrawState::logic_op);
    case VK_DYNAMIC_STATE_VERTEX_INPUT_EXT:
      take(to.draw, from.draw, &DrawState::attributes);
      return take(to, from, &FixedState::strides_bytes, &FixedState::rates);
    case VK_DYNAMIC_STATE_VERTEX_INPUT_BINDING_STRIDE:
      return take(to, from, &FixedState::strides_bytes);
    case VK_DYNAMIC_STATE_DEPTH_BIAS_ENABLE:
      return take(to, from, &FixedState::depth_bias);
    case VK_DYNAMIC_STATE_DEPTH_CLIP_ENABLE_EXT:
      return take(to, from, &FixedState::depth_clip);
    case VK_DYNAMIC_STATE_COLOR_WRITE_ENABLE_EXT:
      return take(to, from, &FixedState::colour_writes);
    default:
      return;
  }
}

// Also resets what has no effect, so that draws which behave alike share a state.
DrawState fold(FixedState state, VkImageAspectFlags aspects) {
  DrawState& draw = state.draw;
  for (VertexAttribute& attribute : draw.attributes) {
    attribute.stride_bytes = state.strides_bytes[attribute.binding];
    attribute.per_instance = state.rates[attribute.binding].per_instance;
    attribute.divisor = state.rates[attribute.binding].divisor;
  }
  RasterState& raster = draw.raster;
  raster.depth_clip = state.depth_clip.value_or(!raster.depth_clamp);
  if (!state.depth_bias) {
    raster.depth_bias_constant = raster.depth_bias_slope = raster.depth_bias_clamp = 0;
  }
  for (size_t i = 0; i < std::min(draw.blend.size(), state.colour_writes.size()); ++i) {
    if (state.colour_writes[i] == VK_FALSE) draw.blend[i].colorWriteMask = 0;
  }
  DepthStencilState& tests = draw.depth_stencil;
  if ((aspects & VK_IMAGE_ASPECT_DEPTH_BIT) == 0)
    tests.depth_test = tests.depth_bounds_test = false;
  if ((aspects & VK_IMAGE_ASPECT_STENCIL_BIT) == 0) tests.stencil_test = false;
  if (!tests.depth_test) tests.depth_write = false;
  if (!tests.stencil_test) tests.front = tests.back = {};
  return std::move(draw);
}

}  // namespace

DrawState resolve_state(FixedState pipeline, std::span<const VkDynamicState> dynamic,
                        const FixedState& commanded, const SubpassShape& subpass) {
  DrawState& draw = pipeline.draw;
  draw.blend.resize(subpass.colours);
  for (const VkDynamicState piece : dynamic) {
    take_raster(draw.raster, commanded.draw.raster, piece);
    take_depth_stencil(draw.depth_stencil, commanded.draw.depth_stencil, piece);
    for (size_t i = 0; i < std::min(draw.blend.size(), commanded.draw.blend.size()); ++i) {
      take_blend(draw.blend[i], commanded.draw.blend[i], piece);
    }
    take_other(pipeline, commanded, piece);
  }
  return fold(std::move(pipeline), subpass.depth_stencil_aspects);
}

}  // namespace tilecast::layer
