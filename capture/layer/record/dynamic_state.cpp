// Commands that set fixed-function state.
#include "capture/layer/playback/command_hook.h"
#include "capture/layer/record/recorder.h"

namespace tilecast::layer {
namespace {

DrawState& commanded_draw(Recorder& recorder) { return recorder.bound.commanded.draw; }

// The part of the commanded state that has this member.
template <typename Value, typename Part>
Part& part_with(Recorder& recorder, Value Part::*) {
  FixedState& state = recorder.bound.commanded;
  return std::get<Part&>(std::tie(state, state.draw, state.draw.raster, state.draw.depth_stencil));
}

// For a command whose arguments go straight into these members.
template <auto... Members>
constexpr auto kSet = [](Recorder& recorder, auto... values) {
  ((part_with(recorder, Members).*Members = values), ...);
};

template <auto... Members>
constexpr auto kSetFaces = [](Recorder& recorder, VkStencilFaceFlags faces, auto... values) {
  DepthStencilState& tests = commanded_draw(recorder).depth_stencil;
  if ((faces & VK_STENCIL_FACE_FRONT_BIT) != 0) ((tests.front.*Members = values), ...);
  if ((faces & VK_STENCIL_FACE_BACK_BIT) != 0) ((tests.back.*Members = values), ...);
};

// Only the first viewport and scissor are kept.
template <auto Member, typename Value>
void set_first(Recorder& recorder, uint32_t first, uint32_t count, const Value* values) {
  if (first == 0 && count > 0) commanded_draw(recorder).*Member = values[0];
}

template <auto Member, typename Value>
void set_first_with_count(Recorder& recorder, uint32_t count, const Value* values) {
  set_first<Member>(recorder, 0, count, values);
}

std::span<VkPipelineColorBlendAttachmentState> blends(Recorder& recorder, uint32_t first,
                                                      uint32_t count) {
  auto& all = commanded_draw(recorder).blend;
  all.resize(std::max<size_t>(all.size(), first + count));
  return std::span(all).subspan(first, count);
}

template <auto Member>
void set_blends(Recorder& recorder, uint32_t first, uint32_t count, const uint32_t* values) {
  for (auto& blend : blends(recorder, first, count)) blend.*Member = *values++;
}

void set_blend_equations(Recorder& recorder, uint32_t first, uint32_t count,
                         const VkColorBlendEquationEXT* equations) {
  for (auto& blend : blends(recorder, first, count)) {
    const VkColorBlendEquationEXT& given = *equations++;
    blend = {blend.blendEnable,  given.srcColorBlendFactor, given.dstColorBlendFactor,
             given.colorBlendOp, given.srcAlphaBlendFactor, given.dstAlphaBlendFactor,
             given.alphaBlendOp, blend.colorWriteMask};
  }
}

void set_colour_writes(Recorder& recorder, uint32_t count, const VkBool32* enables) {
  recorder.bound.commanded.colour_writes.assign(enables, enables + count);
}

void set_blend_constants(Recorder& recorder, const float* constants) {
  auto& stored = commanded_draw(recorder).blend_constants;
  std::copy_n(constants, stored.size(), stored.begin());
}

std::tuple<const float*> copy_blend_constants(CommandLog& log, const float* constants) {
  return {log.arena.copy(constants, std::tuple_size_v<decltype(DrawState::blend_constants)>)};
}

void set_sample_mask(Recorder& recorder, VkSampleCountFlagBits, const VkSampleMask* mask) {
  commanded_draw(recorder).raster.sample_mask = *mask;
}

std::tuple<VkSampleCountFlagBits, const VkSampleMask*> copy_sample_mask(
    CommandLog& log, VkSampleCountFlagBits samples, const VkSampleMask* mask) {
  return {samples, log.arena.copy(mask, samples > VK_SAMPLE_COUNT_32_BIT ? 2 : 1)};
}

void set_provoking_vertex(Recorder& recorder, VkProvokingVertexModeEXT mode) {
  commanded_draw(recorder).raster.provoking_vertex_last =
      mode == VK_PROVOKING_VERTEX_MODE_LAST_VERTEX_EXT;
}

void set_vertex_input(Recorder& recorder, uint32_t binding_count,
                      const VkVertexInputBindingDescription2EXT* bindings, uint32_t attribute_count,
                      const VkVertexInputAttributeDescription2EXT* attributes) {
  FixedState& state = recorder.bound.commanded;
  state.draw.attributes = vertex_attributes(std::span(attributes, attribute_count));
  for (const auto& each : std::span(bindings, binding_count)) {
    const bool per_instance = each.inputRate == VK_VERTEX_INPUT_RATE_INSTANCE;
    state.strides_bytes[each.binding] = each.stride;
    state.rates[each.binding] = {per_instance, per_instance ? each.divisor : 1};
  }
}

void add_raster_commands(HookTable& hooks) {
  using S = RasterState;
  TILECAST_STATE_COMMAND(hooks, vkCmdSetLineWidth, kSet<&S::line_width>);
  TILECAST_STATE_COMMAND(hooks, vkCmdSetLineRasterizationModeEXT, kSet<&S::line_mode>);
  TILECAST_STATE_COMMAND(hooks, vkCmdSetDepthBias,
                         kSet<&S::depth_bias_constant, &S::depth_bias_clamp, &S::depth_bias_slope>);
  TILECAST_STATE_COMMAND(hooks, vkCmdSetDepthBiasEnable, kSet<&FixedState::depth_bias>);
  TILECAST_STATE_COMMAND(hooks, vkCmdSetCullMode, kSet<&S::cull_mode>);
  TILECAST_STATE_COMMAND(hooks, vkCmdSetFrontFace, kSet<&S::front_face>);
  TILECAST_STATE_COMMAND(hooks, vkCmdSetRasterizerDiscardEnable, kSet<&S::discard>);
  TILECAST_STATE_COMMAND(hooks, vkCmdSetDepthClampEnableEXT, kSet<&S::depth_clamp>);
  TILECAST_STATE_COMMAND(hooks, vkCmdSetDepthClipEnableEXT, kSet<&FixedState::depth_clip>);
  TILECAST_STATE_COMMAND(hooks, vkCmdSetDepthClipNegativeOneToOneEXT,
                         kSet<&S::depth_negative_one_to_one>);
  TILECAST_STATE_COMMAND(hooks, vkCmdSetPolygonModeEXT, kSet<&S::polygon_mode>);
  TILECAST_STATE_COMMAND(hooks, vkCmdSetProvokingVertexModeEXT, set_provoking_vertex);
  TILECAST_STATE_COMMAND(hooks, vkCmdSetRasterizationSamplesEXT, kSet<&S::samples>);
  TILECAST_STATE_COMMAND(hooks, vkCmdSetAlphaToCoverageEnableEXT, kSet<&S::alpha_to_coverage>);
  TILECAST_COMMAND(vkCmdSetSampleMaskEXT)::add(
      hooks, {.sets_state = true, .record = set_sample_mask, .copy = copy_sample_mask});
}

void add_depth_stencil_commands(HookTable& hooks) {
  using S = DepthStencilState;
  using Face = VkStencilOpState;
  TILECAST_STATE_COMMAND(hooks, vkCmdSetDepthTestEnable, kSet<&S::depth_test>);
  TILECAST_STATE_COMMAND(hooks, vkCmdSetDepthWriteEnable, kSet<&S::depth_write>);
  TILECAST_STATE_COMMAND(hooks, vkCmdSetDepthCompareOp, kSet<&S::depth_compare>);
  TILECAST_STATE_COMMAND(hooks, vkCmdSetDepthBoundsTestEnable, kSet<&S::depth_bounds_test>);
  TILECAST_STATE_COMMAND(hooks, vkCmdSetDepthBounds,
                         kSet<&S::min_depth_bound, &S::max_depth_bound>);
  TILECAST_STATE_COMMAND(hooks, vkCmdSetStencilTestEnable, kSet<&S::stencil_test>);
  TILECAST_STATE_COMMAND(
      hooks, vkCmdSetStencilOp,
      kSetFaces<&Face::failOp, &Face::passOp, &Face::depthFailOp, &Face::compareOp>);
  TILECAST_STATE_COMMAND(hooks, vkCmdSetStencilCompareMask, kSetFaces<&Face::compareMask>);
  TILECAST_STATE_COMMAND(hooks, vkCmdSetStencilWriteMask, kSetFaces<&Face::writeMask>);
  TILECAST_STATE_COMMAND(hooks, vkCmdSetStencilReference, kSetFaces<&Face::reference>);
}

void add_blend_commands(HookTable& hooks) {
  using S = VkPipelineColorBlendAttachmentState;
  TILECAST_STATE_COMMAND(hooks, vkCmdSetColorBlendEnableEXT, set_blends<&S::blendEnable>);
  TILECAST_STATE_COMMAND(hooks, vkCmdSetColorWriteMaskEXT, set_blends<&S::colorWriteMask>);
  TILECAST_STATE_COMMAND(hooks, vkCmdSetColorBlendEquationEXT, set_blend_equations);
  TILECAST_STATE_COMMAND(hooks, vkCmdSetColorWriteEnableEXT, set_colour_writes);
  TILECAST_STATE_COMMAND(hooks, vkCmdSetLogicOpEnableEXT, kSet<&DrawState::logic_op>);
  TILECAST_COMMAND(vkCmdSetBlendConstants)::add(
      hooks, {.sets_state = true, .record = set_blend_constants, .copy = copy_blend_constants});
}

// A Frame has no place for these, but playback must repeat them.
void add_unrecorded_state_commands(HookTable& hooks) {
  TILECAST_STATE_COMMAND(hooks, vkCmdSetDeviceMask, nullptr);
  TILECAST_STATE_COMMAND(hooks, vkCmdSetLogicOpEXT, nullptr);
  TILECAST_STATE_COMMAND(hooks, vkCmdSetAlphaToOneEnableEXT, nullptr);
  TILECAST_STATE_COMMAND(hooks, vkCmdSetLineStippleEXT, nullptr);
  TILECAST_STATE_COMMAND(hooks, vkCmdSetLineStippleEnableEXT, nullptr);
  TILECAST_STATE_COMMAND(hooks, vkCmdSetRasterizationStreamEXT, nullptr);
  TILECAST_STATE_COMMAND(hooks, vkCmdSetTessellationDomainOriginEXT, nullptr);
  TILECAST_STATE_COMMAND(hooks, vkCmdSetConservativeRasterizationModeEXT, nullptr);
  TILECAST_STATE_COMMAND(hooks, vkCmdSetExtraPrimitiveOverestimationSizeEXT, nullptr);
  TILECAST_STATE_COMMAND(hooks, vkCmdSetSampleLocationsEnableEXT, nullptr);
  TILECAST_STATE_COMMAND(hooks, vkCmdSetRayTracingPipelineStackSizeKHR, nullptr);
}

}  // namespace

void add_state_commands(HookTable& hooks) {
  using S = DrawState;
  TILECAST_STATE_COMMAND(hooks, vkCmdSetViewport, set_first<&S::viewport, VkViewport>);
  TILECAST_STATE_COMMAND(hooks, vkCmdSetScissor, set_first<&S::scissor, VkRect2D>);
  TILECAST_STATE_COMMAND(hooks, vkCmdSetViewportWithCount,
                         set_first_with_count<&S::viewport, VkViewport>);
  TILECAST_STATE_COMMAND(hooks, vkCmdSetScissorWithCount,
                         set_first_with_count<&S::scissor, VkRect2D>);
  TILECAST_STATE_COMMAND(hooks, vkCmdSetVertexInputEXT, set_vertex_input);
  TILECAST_STATE_COMMAND(hooks, vkCmdSetPrimitiveTopology, kSet<&S::topology>);
  TILECAST_STATE_COMMAND(hooks, vkCmdSetPrimitiveRestartEnable, kSet<&S::primitive_restart>);
  TILECAST_STATE_COMMAND(hooks, vkCmdSetPatchControlPointsEXT, kSet<&S::patch_control_points>);
  add_raster_commands(hooks);
  add_depth_stencil_commands(hooks);
  add_blend_commands(hooks);
  add_unrecorded_state_commands(hooks);
}

}  // namespace tilecast::layer
