// Advice about shaders and textures.
#include <algorithm>
#include <array>
#include <utility>

#include "formats/format.h"
#include "report/advice/rule.h"
#include "report/edits/shader_edits.h"
#include "report/edits/work_items.h"

namespace tilecast::report {
namespace {

constexpr float kMinifiedTexelsPerPixel = 4;  // a whole mip level
constexpr double kAmpleHalfShare = 0.5;
constexpr float kNotableProbes = 1.2F;
constexpr uint32_t kSmallestCompressedSidePx = 64;  // smaller ones are often look-up tables
constexpr uint32_t kSensibleGroupThreads = 64;

bool loses_depth_by(const DrawView& draw, std::initializer_list<DepthLoss> causes) {
  return std::ranges::any_of(causes, [&](DepthLoss cause) {
    return draw.cost.late_test == cause || draw.cost.late_update == cause ||
           draw.cost.not_removed == cause || draw.cost.cannot_remove == cause;
  });
}

// One draw can cost the rest of its pass their hidden-surface removal.
Proposal propose_early_depth(const Inspection& frame,
                             const std::function<bool(const DrawView&)>& test) {
  Proposal proposal = propose_for_draws(frame, draws_where(frame, test), Edit::kEarlyDepth);
  proposal.most_ms = 0;
  for (const uint32_t pass : proposal.selection.touched_passes()) {
    proposal.most_ms += frame.estimate.passes[pass].phase(Queue::kFragment).work_ms;
  }
  return proposal;
}

Proposal late_depth(const Inspection& frame) {
  return propose_early_depth(frame, [](const DrawView& draw) {
    return loses_depth_by(draw, {DepthLoss::kWritesDepth, DepthLoss::kWritesStencil,
                                 DepthLoss::kWritesMemory, DepthLoss::kWritesSampleMask});
  });
}

Proposal idle_discard(const Inspection& frame) {
  return propose_early_depth(frame, [](const DrawView& draw) {
    const FragmentCounts& counts = draw.work.fragments;
    const bool keeps_all = double(counts.samples_passed) >= counts.pixels_depth_passed;
    return loses_depth_by(draw, {DepthLoss::kDiscards}) && counts.samples_passed > 0 &&
           draw.state.raster.samples == 1 && keeps_all && !blends(draw.state);
  });
}

Proposal unordered_depth_writes(const Inspection& frame) {
  return propose_early_depth(frame, [](const DrawView& draw) {
    return draw.state.depth_stencil.depth_test && draw.state.depth_stencil.depth_write &&
           loses_depth_by(draw, {DepthLoss::kBlends, DepthLoss::kDepthCompare});
  });
}

std::vector<DrawRef> items_where(const Inspection& frame, auto test) {
  std::vector<DrawRef> items;
  for_each_item(frame.workload, [&](DrawRef ref) {
    if (work_item(frame.workload, ref).unmodelled.empty() && test(ref)) items.push_back(ref);
  });
  return items;
}

const ShaderEstimate& main_shader(const Estimate& estimate, DrawRef ref) {
  const PassEstimate& pass = estimate.passes[ref.pass];
  return pass.draws.empty() ? pass.dispatches[ref.index].kernel : pass.draws[ref.index].fragment;
}

Proposal full_precision(const Inspection& frame) {
  constexpr std::array kUnits = {Unit::kArithmetic, Unit::kVarying, Unit::kLatency};
  std::map<const shader::Module*, double> half_shares;
  std::vector<DrawRef> items = items_where(frame, [&](DrawRef ref) {
    if (main_shader(frame.estimate, ref).registers == 0 ||
        std::ranges::count(kUnits, cost_of(frame.estimate, ref).bottleneck) == 0) {
      return false;
    }
    const shader::Module* module = module_of(frame.workload, work_item(frame.workload, ref).shader);
    const auto [entry, is_new] = half_shares.try_emplace(module);
    if (is_new) entry->second = half_precision_share(*module);
    return entry->second < kAmpleHalfShare;
  });
  Proposal proposal = propose_for_draws(frame, std::move(items), Edit::kFp16);
  // Half precision at most doubles a unit's rate.
  proposal.most_ms /= 2;
  return proposal;
}

void lift_register_limits(Workload&, Gpu& gpu, const Selection&) {
  constexpr uint32_t kAmpleRegisters = 256;
  gpu.core.rules.max_registers = std::max(gpu.core.rules.max_registers, kAmpleRegisters);
  gpu.core.rules.register_file_words = gpu.core.rules.max_registers * gpu.core.rules.max_threads;
}

Proposal register_pressure(const Inspection& frame) {
  std::vector<DrawRef> items = items_where(frame, [&](DrawRef ref) {
    const ShaderEstimate& shader = main_shader(frame.estimate, ref);
    const bool waits = cost_of(frame.estimate, ref).limiting[Unit::kLatency] > 0;
    return shader.spills || (shader.registers > 0 && shader.occupancy < 1 && waits);
  });
  const double most_ms = time_held_by(frame.estimate, items, {Unit::kLatency, Unit::kLoadStore});
  Proposal proposal = propose_for_draws(frame, std::move(items), Edit::kFp16);
  proposal.what_if.reset();
  proposal.stand_in = lift_register_limits;
  proposal.most_ms = most_ms;
  return proposal;
}

Proposal awkward_workgroups(const Inspection& frame) {
  const auto is_awkward = [&](DrawRef ref) {
    const shader::Module* module = module_of(frame.workload, work_item(frame.workload, ref).shader);
    if (frame.workload.passes[ref.pass].kind != PassKind::kCompute || module == nullptr)
      return false;
    const shader::Interface& kernel = module->interface;
    const auto& [x, y, z] = kernel.workgroup_size;
    const uint32_t threads = x * y * z;
    return kernel.shared_bytes == 0 &&
           (threads > kSensibleGroupThreads || threads % frame.gpu.core.rules.warp_width != 0);
  };
  return propose_for_draws(frame, items_where(frame, is_awkward), Edit::kWorkgroup,
                           std::to_string(kSensibleGroupThreads));
}

// Some drivers give every image attachment usage, so it takes more to tell a render target.
bool is_asset(const Inspection& frame, ImageId id) {
  const VkImageUsageFlags usage = frame.workload.images[id].image.usage;
  const bool is_drawn_to =
      usage & VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT && !(usage & VK_IMAGE_USAGE_TRANSFER_DST_BIT);
  return !is_drawn_to && !frame.flow.is_written(id);
}

// For the assets that pass test(TextureProfile, Image).
Proposal propose_for_textures(const Inspection& frame, WhatIf what_if, auto test) {
  std::map<ImageId, double> times;
  for_each_item(frame.workload, [&](DrawRef ref) {
    const auto& profile = work_item(frame.workload, ref).shader.profile;
    if (!profile) return;
    for (const shader::TextureProfile& texture : profile->textures) {
      if (texture.image < frame.workload.images.size() && texture.levels > 0 &&
          test(texture, frame.workload.images[texture.image].image) &&
          is_asset(frame, texture.image)) {
        times[texture.image] += cost_of(frame.estimate, ref).time_ms;
      }
    }
  });
  if (times.empty()) return {};
  std::vector<ImageId> images;
  images.reserve(times.size());
  for (const auto& [image, time_ms] : times) images.push_back(image);
  Proposal proposal{.selection = select_images(frame.workload, std::move(images)),
                    .objects = list_images(frame.workload, times),
                    .what_if = std::move(what_if)};
  proposal.most_ms = time_held_by(frame.estimate, proposal.selection.draws,
                                  {Unit::kTexture, Unit::kLatency, Unit::kL2Cache, Unit::kDram});
  return proposal;
}

bool lacks_mipmaps(const shader::TextureProfile& texture, const Image& image) {
  return image.mip_levels == 1 && texture.texels_per_pixel >= kMinifiedTexelsPerPixel;
}

Proposal missing_mipmaps(const Inspection& frame) {
  return propose_for_textures(frame, {Edit::kMipmaps}, lacks_mipmaps);
}

Proposal uncompressed_textures(const Inspection& frame) {
  // Mipmaps would save the same traffic, and cost no quality.
  const std::vector<ImageId> unmipped = missing_mipmaps(frame).selection.images;
  const WhatIf compress{Edit::kTextureFormat, frame.gpu.formats.astc ? "astc6x6" : "etc2-rgba"};
  return propose_for_textures(frame, compress, [&](const auto& texture, const Image& image) {
    const FormatInfo& format = format_info(texture.format);
    return !format.compressed() && format.kind == NumericKind::kUnorm && format.channels >= 3 &&
           !format.ycbcr && !std::ranges::binary_search(unmipped, texture.image) &&
           image.type == VK_IMAGE_TYPE_2D &&
           std::min(image.extent.width, image.extent.height) >= kSmallestCompressedSidePx;
  });
}

Proposal anisotropy(const Inspection& frame) {
  return propose_for_textures(frame, {Edit::kTextureFilter, "trilinear"},
                              [](const auto& texture, const Image&) {
                                return texture.anisotropic_probes > kNotableProbes;
                              });
}

constexpr std::array kShadingRules = {
    Rule{"late-depth", "Shaders run before the depth test, because of what they write",
         "Stop writing depth, stencil or the sample mask; for memory, use early_fragment_tests.",
         late_depth},
    Rule{"idle-discard", "Shaders can discard but keep every pixel of these draws",
         "Draw them with a variant that has no discard.", idle_discard},
    Rule{"unordered-depth-write", "Draws write depth while blending or with no ordered test",
         "Turn their depth writes off, so that hidden-surface removal stays on.",
         unordered_depth_writes},
    Rule{"full-precision", "Shaders compute colour in 32 bits",
         "Use mediump for all but positions and texture coordinates.", full_precision},
    Rule{"register-pressure", "Shaders need so many registers that they spill or lose occupancy",
         "Keep fewer values alive at once, use mediump, or split rare paths into variants.",
         register_pressure},
    Rule{"workgroup-size", "Workgroups leave lanes or cores idle", "Use 64 threads in each group.",
         awkward_workgroups},
    Rule{"no-mipmaps", "Textures with no mip levels are drawn small", "Give them mipmaps.",
         missing_mipmaps},
    Rule{"uncompressed-textures", "Textures are not compressed",
         "Ship them as ASTC, or as ETC2 where that is missing.", uncompressed_textures},
    Rule{"anisotropy", "Anisotropic filtering takes several samples for each pixel",
         "Turn it off or down where the blur does not show.", anisotropy},
};

}  // namespace

std::span<const Rule> shading_rules() { return kShadingRules; }

}  // namespace tilecast::report
