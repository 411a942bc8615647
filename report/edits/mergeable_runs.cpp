#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "report/edits/image_flow.h"
#include "report/edits/pass_edits.h"
#include "report/edits/shader_edits.h"

namespace tilecast::report {
namespace {

constexpr float kSameSizeTolerance = 0.1F;

bool only_uploads(const PassWork& pass, const std::set<ImageId>& in_use) {
  return pass.kind == PassKind::kTransfer &&
         std::ranges::all_of(pass.transfers, [&](const Transfer& transfer) {
           return transfer.source.image == kNone && !in_use.contains(transfer.destination.image);
         });
}

// The layers that it draws to. Each eye may have a pass of its own, with one view.
std::pair<uint32_t, uint32_t> layers_and_views(const PassWork& pass) {
  uint32_t view_mask = 0;
  for (const Subpass& subpass : pass.subpasses) view_mask |= subpass.view_mask;
  return {pass.grid->layers, view_mask};
}

// One tap, at the screen's scale, at a place that no other read has moved.
bool reads_own_pixel(const Workload& workload, const DrawWork& draw, ImageId image) {
  const auto of_image = [&](const shader::TextureProfile& t) { return t.image == image; };
  if (draw.vertex.profile && std::ranges::any_of(draw.vertex.profile->textures, of_image)) {
    return false;
  }
  if (!draw.fragment.profile || !workload.shaders[draw.fragment.shader].module) {
    return draw.fragments.quads.rasterised == 0;
  }
  const std::vector<shader::TextureProfile>& textures = draw.fragment.profile->textures;
  if (std::ranges::count_if(textures, of_image) != 1) return false;
  const shader::TextureProfile& texture = *std::ranges::find_if(textures, of_image);
  const shader::Module& module = *workload.shaders[draw.fragment.shader].module;
  const shader::Instruction& tap = module.instructions[texture.instruction];
  if (tap.op == shader::Op::kGather || texture.compare || texture.level > 0 ||
      module.blocks[tap.block].loop != kNone ||
      std::abs(texture.texels_per_pixel - 1) > kSameSizeTolerance) {
    return false;
  }
  const std::span<const shader::Value> operands = module.operands_of(tap);
  const std::vector<bool> needed = needed_for(module, {operands.begin(), operands.end()});
  return std::ranges::none_of(textures,
                              [&](const auto& t) -> bool { return needed[t.instruction]; });
}

class RunFinder {
 public:
  RunFinder(const Workload& workload, uint32_t first) : workload_(workload) { add(first); }

  MergeableRun extend_within(const Selection& selection) && {
    for (uint32_t next = run_.passes[0] + 1; next < workload_.passes.size(); ++next) {
      if (only_uploads(workload_.passes[next], in_use_)) continue;
      if (!selection.has_pass(next) || !try_add(next)) break;
    }
    return std::move(run_);
  }

 private:
  void add(uint32_t index) {
    run_.passes.push_back(index);
    const PassWork& pass = workload_.passes[index];
    for (const AttachmentWork& attachment : pass.attachments) {
      attached_.insert(attachment.image);
      in_use_.insert(attachment.image);
    }
    for (const DrawWork& draw : pass.draws) {
      in_use_.insert(draw.images_read.begin(), draw.images_read.end());
    }
  }

  bool try_add(uint32_t index) {
    const PassWork& first = workload_.passes[run_.passes[0]];
    const PassWork& pass = workload_.passes[index];
    if (pass.kind != PassKind::kRender || pass.queue != first.queue ||
        layers_and_views(pass) != layers_and_views(first) || !covers(pass.area, first.area) ||
        !covers(first.area, pass.area)) {
      return false;
    }
    bool continues = false;
    for (const AttachmentWork& attachment : pass.attachments) {
      const bool shared = attached_.contains(attachment.image);
      if (!shared && in_use_.contains(attachment.image)) return false;
      if (shared && !is_same_part(attachment)) return false;
      continues |= shared && attachment.load == VK_ATTACHMENT_LOAD_OP_LOAD;
    }
    bool reads_tile = false;
    for (const DrawWork& draw : pass.draws) {
      for (const ImageId image : draw.images_read) {
        if (!attached_.contains(image)) continue;
        if (!reads_own_pixel(workload_, draw, image)) return false;
        reads_tile = true;
      }
    }
    if (!continues && !reads_tile) return false;
    run_.reads_tile |= reads_tile;
    add(index);
    return true;
  }

  bool is_same_part(const AttachmentWork& attachment) const {
    return std::ranges::none_of(
        workload_.passes[run_.passes.back()].attachments, [&](const AttachmentWork& earlier) {
          return earlier.image == attachment.image && (earlier.mip_level != attachment.mip_level ||
                                                       earlier.base_layer != attachment.base_layer);
        });
  }

  const Workload& workload_;
  MergeableRun run_;
  std::set<ImageId> attached_;
  std::set<ImageId> in_use_;  // attached or read
};

}  // namespace

std::vector<MergeableRun> find_mergeable_runs(const Workload& workload,
                                              const Selection& selection) {
  std::vector<MergeableRun> runs;
  for (const uint32_t first : selection.passes) {
    if (workload.passes[first].kind != PassKind::kRender) continue;
    if (!runs.empty() && first <= runs.back().passes.back()) continue;
    MergeableRun run = RunFinder(workload, first).extend_within(selection);
    if (run.passes.size() > 1) runs.push_back(std::move(run));
  }
  return runs;
}

}  // namespace tilecast::report
