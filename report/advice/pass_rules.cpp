// Advice about how a frame is divided into passes.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "report/advice/rule.h"
#include "report/edits/geometry_edits.h"
#include "report/edits/pass_edits.h"
#include "report/output/page.h"

namespace tilecast::report {
namespace {

template <typename Test>
std::vector<uint32_t> passes_where(const Workload& workload, Test test) {
  std::vector<uint32_t> passes;
  for (uint32_t index = 0; index < workload.passes.size(); ++index) {
    if (test(index, workload.passes[index])) passes.push_back(index);
  }
  return passes;
}

// Two images that swap roles each frame: this frame reads the one that the next will write.
bool is_history(const Inspection& frame, ImageId id) {
  const Image& image = frame.workload.images[id].image;
  for (ImageId other = 0; other < frame.workload.images.size(); ++other) {
    const Image& twin = frame.workload.images[other].image;
    if (twin.format == image.format && twin.usage == image.usage &&
        twin.extent.width == image.extent.width && twin.extent.height == image.extent.height &&
        twin.mip_levels == image.mip_levels && frame.flow.is_inherited(other) &&
        !frame.flow.is_written(other)) {
      return true;
    }
  }
  return image.swapchain;
}

Proposal unused(const Inspection& frame) {
  return propose_for_passes(frame, frame.unused_passes, Edit::kDrop);
}

bool has_foldable_clear(uint32_t, const PassWork& pass) {
  const auto clears_image = [](const Transfer& transfer) {
    return transfer.kind == TransferKind::kClear && transfer.destination.image != kNone;
  };
  const auto leads = [&](const AttachmentClear& clear) {
    return clear.before_draw == 0 && covers(clear.rect.rect, pass.area);
  };
  return (pass.kind == PassKind::kRender && pass.draws.empty()) ||
         std::ranges::any_of(pass.clears, leads) ||
         std::ranges::any_of(pass.transfers, clears_image);
}

Proposal separate_clears(const Inspection& frame) {
  Proposal proposal = propose_for_passes(frame, passes_where(frame.workload, has_foldable_clear),
                                         Edit::kFoldClears);
  proposal.changes_other_passes = true;
  proposal.most_ms = frame.estimate.time_ms;
  return proposal;
}

Proposal separate_copies(const Inspection& frame) {
  const auto copies_target = [&](uint32_t index, const PassWork& pass) {
    return index > 0 && std::ranges::any_of(pass.transfers, [&](const Transfer& transfer) {
             return transfer.destination.image != kNone &&
                    std::ranges::count(frame.workload.passes[index - 1].attachments,
                                       transfer.source.image, &AttachmentWork::image) > 0;
           });
  };
  Proposal proposal =
      propose_for_passes(frame, passes_where(frame.workload, copies_target), Edit::kFoldCopies);
  proposal.changes_other_passes = true;
  proposal.most_ms = frame.estimate.time_ms;
  return proposal;
}

Proposal mergeable(const Inspection& frame, bool reads_tile) {
  std::vector<uint32_t> passes;
  std::string objects;
  const Selection all{.passes = passes_where(frame.workload, [](auto&&...) { return true; })};
  for (const MergeableRun& run : find_mergeable_runs(frame.workload, all)) {
    if (run.reads_tile != reads_tile) continue;
    const uint32_t first = run.passes[0];
    const uint32_t last = run.passes.back();
    for (uint32_t pass = first; pass <= last; ++pass) passes.push_back(pass);
    objects += fmt::format("{}{} from {} '{}' to {}", objects.empty() ? "" : "; ",
                           count_of(run.passes.size(), "render pass"), first,
                           frame.workload.passes[first].name, last);
  }
  Proposal proposal = propose_for_passes(frame, std::move(passes), Edit::kMergePasses);
  proposal.objects = std::move(objects);
  // Barriers go too, and with them time that belongs to no pass.
  proposal.most_ms = frame.estimate.time_ms;
  return proposal;
}

Proposal split_passes(const Inspection& frame) { return mergeable(frame, false); }

Proposal missed_subpasses(const Inspection& frame) { return mergeable(frame, true); }

Proposal bubbles(const Inspection& frame) {
  const auto is_held = [&](uint32_t, const PassWork& pass) {
    return pass.kind == PassKind::kRender &&
           std::ranges::any_of(pass.dependencies, holds_geometry_for_fragments);
  };
  Proposal proposal =
      propose_for_passes(frame, passes_where(frame.workload, is_held), Edit::kRelaxBarriers);
  proposal.most_ms = 0;
  for (const PassEstimate& pass : frame.estimate.passes) {
    proposal.most_ms += pass.phase(Queue::kGeometry).work_ms;
  }
  return proposal;
}

Proposal depth_prepass(const Inspection& frame) {
  std::vector<uint32_t> passes;
  std::vector<DrawRef> depth_draws;
  for (uint32_t pass = 0; pass < frame.workload.passes.size(); ++pass) {
    for (const PrepassPair& pair : find_depth_prepass(frame.workload, pass)) {
      passes.insert(passes.end(), {pair.depth.pass, pair.colour.pass});
      depth_draws.push_back(pair.depth);
    }
  }
  Proposal proposal = propose_for_passes(frame, std::move(passes), Edit::kDropPrepass);
  proposal.objects = count_of(depth_draws.size(), "depth-only draw") + ", in " + proposal.objects;
  return proposal;
}

constexpr std::array kPassRules = {
    Rule{"unused-pass", "Nothing uses what these passes draw",
         "Skip them in frames that do not need their images.", unused},
    Rule{"separate-clear", "Images are cleared by commands or passes of their own",
         "Use LOAD_OP_CLEAR in the pass that draws into them.", separate_clears},
    Rule{"separate-copy", "A pass's image is stored only to be resolved or copied",
         "Give the pass a resolve attachment, or draw straight into the destination.",
         separate_copies},
    Rule{"split-pass", "Passes store attachments that the next one loads again",
         "Keep them in one pass, and make buffer and texture uploads before it begins.",
         split_passes},
    Rule{"missed-subpass", "Passes read what the one before drew, pixel for pixel",
         "Make them subpasses of one pass, with input attachments.", missed_subpasses},
    Rule{"barrier-bubble", "Barriers keep geometry from overlapping earlier fragment work",
         "Where only fragments need the result, make FRAGMENT_SHADER the destination stage.",
         bubbles},
    Rule{"depth-prepass", "A depth pre-pass costs more than it saves on this GPU",
         "Draw each mesh once, and leave hidden surfaces to the GPU.", depth_prepass},
};

}  // namespace

bool is_needed_later(const Inspection& frame, uint32_t pass, const AttachmentWork& attachment,
                     Plane plane) {
  const ImageRegion region = region_of(frame.workload.passes[pass], attachment, plane);
  return frame.flow.is_read_after(pass, region) || is_history(frame, attachment.image);
}

std::vector<uint32_t> find_unused_passes(const Inspection& frame) {
  return passes_where(frame.workload, [&](uint32_t index, const PassWork& pass) {
    const auto is_used = [&](const AttachmentWork& attachment) {
      return std::ranges::any_of(planes_of(attachment.format), [&](Plane plane) {
        return store_op(attachment, plane) == VK_ATTACHMENT_STORE_OP_STORE &&
               is_needed_later(frame, index, attachment, plane);
      });
    };
    const auto matters = [&](const DrawWork& draw) {
      return has_side_effects(frame.workload, draw);
    };
    return pass.kind == PassKind::kRender && std::ranges::none_of(pass.attachments, is_used) &&
           std::ranges::none_of(pass.draws, matters);
  });
}

std::span<const Rule> pass_rules() { return kPassRules; }

}  // namespace tilecast::report
