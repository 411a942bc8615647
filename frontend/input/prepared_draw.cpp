#include "frontend/input/prepared_draw.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "formats/format.h"

namespace tilecast::frontend {
namespace {

// The pixels whose centres lie in the viewport, which may be flipped.
PixelRect viewport_pixels(const VkViewport& viewport) {
  const auto first_centre_from = [](float edge_px) {
    const float limited = std::fmin(std::fmax(edge_px, 0.0F), static_cast<float>(kMaxSidePx));
    return static_cast<int32_t>(std::ceil(limited - 0.5F));
  };
  const float other_y = viewport.y + viewport.height;
  return {first_centre_from(viewport.x), first_centre_from(std::min(viewport.y, other_y)),
          first_centre_from(viewport.x + viewport.width) - 1,
          first_centre_from(std::max(viewport.y, other_y)) - 1};
}

bool replaces_destination(const VkPipelineColorBlendAttachmentState& blend, VkFormat format) {
  const uint32_t present_channels = (1U << format_info(format).channels) - 1;
  if ((blend.colorWriteMask & present_channels) != present_channels) return false;
  const auto copies = [](VkBlendFactor source, VkBlendFactor destination, VkBlendOp op) {
    return source == VK_BLEND_FACTOR_ONE && destination == VK_BLEND_FACTOR_ZERO &&
           op == VK_BLEND_OP_ADD;
  };
  return blend.blendEnable == VK_FALSE ||
         (copies(blend.srcColorBlendFactor, blend.dstColorBlendFactor, blend.colorBlendOp) &&
          copies(blend.srcAlphaBlendFactor, blend.dstAlphaBlendFactor, blend.alphaBlendOp));
}

bool is_occluder(const PreparedDraw& draw) {
  const Linkage& linkage = *draw.linkage;
  if (linkage.coverage || draw.state.logic_op) return false;
  if (linkage.fragment_module) {
    const shader::Interface& interface = shader::interface_of(*linkage.fragment_module);
    if (interface.discards || interface.reads_input_attachments) return false;
  }
  const std::vector<uint32_t>& colours = draw.pass.subpasses[draw.draw.subpass].colours;
  bool has_colour = false;
  for (size_t i = 0; i < colours.size(); ++i) {
    if (colours[i] == kNone) continue;
    has_colour = true;
    const VkFormat format = draw.frame.views[draw.pass.attachments[colours[i]].view].format;
    if (!linkage.fragment_module || i >= draw.state.blend.size() ||
        !replaces_destination(draw.state.blend[i], format)) {
      return false;
    }
  }
  return has_colour ||
         (draw.state.depth_stencil.depth_test && draw.state.depth_stencil.depth_write);
}

void append_range_jobs(Job job, uint32_t instances, uint32_t primitives, std::vector<Job>& jobs) {
  const uint32_t instances_per_job = std::max(kMaxJobPrimitives / primitives, 1U);
  for (uint64_t instance = 0; instance < instances; instance += instances_per_job) {
    job.first_instance = static_cast<uint32_t>(instance);
    job.instances = std::min(instances_per_job, instances - job.first_instance);
    for (uint64_t primitive = 0; primitive < primitives; primitive += kMaxJobPrimitives) {
      job.first_primitive = static_cast<uint32_t>(primitive);
      job.primitives = std::min(kMaxJobPrimitives, primitives - job.first_primitive);
      jobs.push_back(job);
    }
  }
}

}  // namespace

PreparedDraw::PreparedDraw(const Frame& whole, const FrameTextures& textures, uint32_t pass_number,
                           uint32_t draw_number)
    : frame(whole),
      pass_index(pass_number),
      index_in_pass(draw_number),
      pass(frame.passes[pass_index]),
      draw(pass.draws[index_in_pass]),
      state(frame.states[draw.state]),
      bindings(frame, textures, draw.data),
      view_mask(std::max(pass.subpasses[draw.subpass].view_mask, 1U)),
      bounds(intersect(intersect(to_pixel_rect(state.scissor), to_pixel_rect(pass.area)),
                       viewport_pixels(state.viewport))) {
  assemblies.reserve(draw.ranges.size());
  for (const DrawRange& range : draw.ranges) assemblies.emplace_back(frame, draw, range);
}

void bind_shaders(PreparedDraw& draw, const Linkage& linkage) {
  draw.linkage = &linkage;
  draw.placement = shader::bind(linkage.placement.program, draw.bindings);
  if (linkage.coverage) {
    const BoundSlice coverage = bind_slice(draw, *linkage.coverage);
    const auto [depth, sample_mask, alpha] = linkage.coverage_outputs;
    // Engines often have one shader for all, with a uniform that switches its alpha test off.
    if (shader::may_discard(*coverage.fragment) || depth != kNone || sample_mask != kNone ||
        alpha != kNone) {
      draw.coverage = coverage;
    }
  }
  draw.occludes = is_occluder(draw);
}

BoundSlice bind_slice(const PreparedDraw& draw, const FragmentSlice& slice) {
  return {&slice, shader::bind(slice.vertex.program, draw.bindings),
          shader::bind(slice.program, draw.bindings)};
}

void append_jobs(const PreparedDraw& draw, std::vector<Job>& jobs) {
  for (uint32_t views = draw.view_mask; views != 0; views &= views - 1) {
    for (uint32_t range = 0; range < draw.assemblies.size(); ++range) {
      const uint32_t primitives = draw.assemblies[range].primitives();
      if (primitives == 0) continue;
      append_range_jobs({&draw, range, static_cast<uint32_t>(std::countr_zero(views))},
                        draw.draw.ranges[range].instance_count, primitives, jobs);
    }
  }
}

}  // namespace tilecast::frontend
