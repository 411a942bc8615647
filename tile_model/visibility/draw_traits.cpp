#include "tile_model/visibility/draw_traits.h"

#include <algorithm>

namespace tilecast {
namespace {

DepthDirection direction_of(VkCompareOp compare) {
  if (compare == VK_COMPARE_OP_LESS || compare == VK_COMPARE_OP_LESS_OR_EQUAL) {
    return DepthDirection::kLess;
  }
  const bool greater =
      compare == VK_COMPARE_OP_GREATER || compare == VK_COMPARE_OP_GREATER_OR_EQUAL;
  return greater ? DepthDirection::kGreater : DepthDirection::kNone;
}

void read_depth_stencil(DrawTraits& traits, const DepthStencilState& state) {
  traits.tests_depth = state.depth_test;
  if (state.depth_test) {
    traits.writes_depth = state.depth_write;
    traits.direction = direction_of(state.depth_compare);
    traits.any_depth_order = state.depth_compare == VK_COMPARE_OP_ALWAYS ||
                             state.depth_compare == VK_COMPARE_OP_NOT_EQUAL;
  }
  if (!state.stencil_test) return;
  for (const VkStencilOpState& face : {state.front, state.back}) {
    traits.stencil_rejects |= face.compareOp != VK_COMPARE_OP_ALWAYS;
    if (face.writeMask == 0) continue;
    traits.writes_stencil_on_depth_fail |= face.depthFailOp != VK_STENCIL_OP_KEEP;
    traits.writes_stencil |= face.passOp != VK_STENCIL_OP_KEEP || face.failOp != VK_STENCIL_OP_KEEP;
  }
  traits.writes_stencil |= traits.writes_stencil_on_depth_fail;
}

void read_fragment_shader(DrawTraits& traits, const shader::Interface& code) {
  using enum DepthLoss;
  using shader::DepthLayout;
  traits.has_shader = true;
  traits.early_tests = code.early_fragment_tests;
  traits.writes_memory = code.writes_memory;
  traits.reads_coverage = code.reads_coverage;
  traits.per_sample |= code.runs_per_sample;
  if (!code.early_fragment_tests) {
    traits.sets_depth_stencil =
        code.writes_depth ? kWritesDepth : (code.writes_stencil ? kWritesStencil : kNone);
  }
  const DepthLayout away =
      traits.direction == DepthDirection::kLess ? DepthLayout::kGreater : DepthLayout::kLess;
  traits.conservative_depth =
      code.depth_layout == away || code.depth_layout == DepthLayout::kUnchanged;
  if (code.writes_sample_mask) traits.changes_coverage = kWritesSampleMask;
  if (code.discards) traits.changes_coverage = kDiscards;
  if (code.reads_input_attachments && traits.translucent == kNone) traits.translucent = kReadsTile;
}

DrawTraits traits_of(const DrawState& state, const Workload& workload) {
  constexpr VkColorComponentFlags kRgb =
      VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT | VK_COLOR_COMPONENT_B_BIT;
  DrawTraits traits;
  read_depth_stencil(traits, state.depth_stencil);
  bool masked = false;
  for (const VkPipelineColorBlendAttachmentState& target : state.blend) {
    traits.writes_colour |= target.colorWriteMask != 0;
    traits.blends |= target.colorWriteMask != 0 && (target.blendEnable != 0 || state.logic_op);
    masked |= (target.colorWriteMask & kRgb) != kRgb;
  }
  if (masked) traits.translucent = DepthLoss::kPartialColourWrite;
  if (traits.blends) traits.translucent = DepthLoss::kBlends;
  if (state.raster.alpha_to_coverage) traits.changes_coverage = DepthLoss::kAlphaToCoverage;
  traits.per_sample = state.raster.min_sample_shading > 0;
  if (state.fragment_shader < workload.shaders.size()) {
    const auto& module = workload.shaders[state.fragment_shader].module;
    if (module) read_fragment_shader(traits, shader::interface_of(*module));
  }
  return traits;
}

}  // namespace

std::vector<DrawTraits> traits_by_state(const Workload& workload) {
  std::vector<DrawTraits> traits(workload.states.size());
  std::ranges::transform(workload.states, traits.begin(),
                         [&](const DrawState& state) { return traits_of(state, workload); });
  return traits;
}

DepthLoss DepthHistory::add_draw(const DrawTraits& traits) {
  if (broken) return DepthLoss::kEarlierDraw;
  if (traits.direction == DepthDirection::kNone) {
    broken = traits.writes_depth && traits.any_depth_order;
    return DepthLoss::kDepthCompare;
  }
  if (direction != DepthDirection::kNone && direction != traits.direction) {
    broken = traits.writes_depth;
    return DepthLoss::kDirectionChange;
  }
  if (traits.writes_depth) direction = traits.direction;
  return DepthLoss::kNone;
}

const AttachmentWork* depth_attachment(const PassWork& pass) {
  for (const Subpass& subpass : pass.subpasses) {
    if (subpass.depth_stencil != kNone) return &pass.attachments[subpass.depth_stencil];
  }
  return nullptr;
}

std::vector<DepthHistory> depth_histories(const Workload& workload,
                                          std::span<const DrawTraits> traits) {
  std::vector<DepthHistory> by_image(workload.images.size());
  std::vector<DepthHistory> by_pass(workload.passes.size());
  for (size_t index = 0; index < by_pass.size(); ++index) {
    const PassWork& pass = workload.passes[index];
    const AttachmentWork* depth = depth_attachment(pass);
    if (depth == nullptr || depth->image >= by_image.size()) continue;
    DepthHistory& history = by_image[depth->image];
    if (depth->load != VK_ATTACHMENT_LOAD_OP_LOAD) history = {};
    by_pass[index] = history;
    for (const DrawWork& draw : pass.draws) history.add_draw(traits[draw.state]);
  }
  return by_pass;
}

}  // namespace tilecast
