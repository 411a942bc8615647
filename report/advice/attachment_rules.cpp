// Advice about what passes load, store and draw into.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "report/advice/rule.h"
#include "report/edits/attachment_edits.h"
#include "report/edits/state_changer.h"
#include "report/output/page.h"

namespace tilecast::report {
namespace {

constexpr uint32_t kMostUsefulSamples = 4;

struct AttachmentView {
  uint32_t pass_index;
  uint32_t index;
  const PassWork& pass;
  const AttachmentWork& work;
  const AttachmentEstimate& cost;
};

template <typename Test>
Proposal propose_for_attachments(const Inspection& frame, Edit edit, Test test) {
  std::vector<uint32_t> passes;
  std::map<ImageId, double> traffic;
  for (uint32_t index = 0; index < frame.workload.passes.size(); ++index) {
    const PassWork& pass = frame.workload.passes[index];
    for (uint32_t i = 0; i < pass.attachments.size(); ++i) {
      const AttachmentEstimate& cost = frame.estimate.passes[index].attachments[i];
      if (!test(AttachmentView{index, i, pass, pass.attachments[i], cost})) continue;
      passes.push_back(index);
      traffic[pass.attachments[i].image] += cost.loaded_bytes + cost.stored_bytes;
    }
  }
  Proposal proposal = propose_for_passes(frame, std::move(passes), edit);
  proposal.objects = fmt::format("{}, in {}", list_images(frame.workload, traffic),
                                 proposal.selection.passes.size() > 2
                                     ? count_of(proposal.selection.passes.size(), "pass")
                                     : proposal.objects);
  for (const auto& [image, bytes] : traffic) proposal.selection.images.push_back(image);
  return proposal;
}

// Loads and stores cost time only where they, or the DRAM that they share, are the limit.
Proposal bounded_by_tile_traffic(const Inspection& frame, Proposal proposal) {
  proposal.most_ms = 0;
  for (const uint32_t index : proposal.selection.passes) {
    const PassEstimate& pass = frame.estimate.passes[index];
    proposal.most_ms += std::max(pass.overhead.time_ms, pass.overhead.busy.sum());
  }
  return proposal;
}

Proposal unread_stores(const Inspection& frame) {
  const auto is_unread = [&](const AttachmentView& attachment) {
    if (std::ranges::binary_search(frame.unused_passes, attachment.pass_index)) return false;
    return std::ranges::any_of(planes_of(attachment.work.format), [&](Plane plane) {
      return store_op(attachment.work, plane) == VK_ATTACHMENT_STORE_OP_STORE &&
             !is_needed_later(frame, attachment.pass_index, attachment.work, plane);
    });
  };
  return bounded_by_tile_traffic(
      frame, propose_for_attachments(frame, Edit::kDiscardUnreadStores, is_unread));
}

Proposal needless_loads(const Inspection& frame) {
  const auto can_trim = [&](const AttachmentView& attachment) {
    const AttachmentWork trimmed =
        trimmed_attachment(frame.workload, attachment.pass, attachment.index);
    return std::ranges::any_of(planes_of(trimmed.format), [&](Plane plane) {
      return load_op(trimmed, plane) != load_op(attachment.work, plane) ||
             store_op(trimmed, plane) != store_op(attachment.work, plane);
    });
  };
  return bounded_by_tile_traffic(frame,
                                 propose_for_attachments(frame, Edit::kTrimAttachments, can_trim));
}

// An image's format and flags also matter to the passes that read it.
Proposal with_readers(const Inspection& frame, Proposal proposal) {
  if (proposal.selection.images.empty()) return proposal;
  proposal.selection = select_images(frame.workload, std::move(proposal.selection.images));
  proposal.changes_other_passes = true;
  proposal.most_ms = frame.estimate.time_ms;
  return proposal;
}

Proposal lost_compression(const Inspection& frame) {
  const auto could_compress = [](const AttachmentView& attachment) {
    const CompressionLoss loss = attachment.cost.uncompressed;
    return attachment.cost.stored_bytes > 0 &&
           (loss == CompressionLoss::kStorageUsage || loss == CompressionLoss::kLayout ||
            loss == CompressionLoss::kMutableOrTransient) &&
           attachment.work.samples == 1;
  };
  return with_readers(frame,
                      propose_for_attachments(frame, Edit::kCompressTargets, could_compress));
}

Proposal narrower_targets(const Inspection& frame, VkFormat wide, std::string narrow) {
  Proposal proposal = propose_for_attachments(
      frame, Edit::kTextureFormat, [&](const AttachmentView& a) { return a.work.format == wide; });
  proposal.what_if->value = std::move(narrow);
  return with_readers(frame, std::move(proposal));
}

Proposal half_float_targets(const Inspection& frame) {
  return narrower_targets(frame, VK_FORMAT_R16G16B16A16_SFLOAT, "r11g11b10");
}

Proposal full_float_targets(const Inspection& frame) {
  return narrower_targets(frame, VK_FORMAT_R32G32B32A32_SFLOAT, "rgba16f");
}

// Fewer samples also touch slightly fewer quads, which this leaves out.
void cap_samples(Workload& workload, Gpu&, const Selection& selection) {
  StateChanger states(workload.states, [](DrawState& state) {
    state.raster.samples = std::min(state.raster.samples, kMostUsefulSamples);
  });
  for (const uint32_t index : selection.passes) {
    for (AttachmentWork& attachment : workload.passes[index].attachments) {
      attachment.samples = std::min(attachment.samples, kMostUsefulSamples);
      workload.images[attachment.image].image.samples = attachment.samples;
    }
    for (DrawWork& draw : workload.passes[index].draws) states.apply(draw.state);
  }
}

Proposal many_samples(const Inspection& frame) {
  Proposal proposal = propose_for_attachments(frame, Edit::kMsaa, [](const AttachmentView& a) {
    return a.work.samples > kMostUsefulSamples;
  });
  proposal.what_if->value = std::to_string(kMostUsefulSamples);
  proposal.stand_in = cap_samples;
  return proposal;
}

constexpr std::array kAttachmentRules = {
    Rule{"unread-store", "Attachments are stored and never read",
         "Use STORE_OP_DONT_CARE, and make the images transient.", unread_stores},
    Rule{"needless-load", "Attachments are loaded and then overwritten, or stored unchanged",
         "Use LOAD_OP_DONT_CARE or STORE_OP_NONE, or leave them out of the pass.", needless_loads},
    Rule{"lost-compression", "Image flags turn framebuffer compression off",
         "Create them with optimal tiling, and no storage, transient, alias or mutable flag.",
         lost_compression},
    Rule{"half-float-target", "Colour targets take 8 bytes a pixel",
         "Use B10G11R11_UFLOAT where alpha and sign are not needed.", half_float_targets},
    Rule{"full-float-target", "Colour targets take 16 bytes a pixel",
         "Use R16G16B16A16_SFLOAT where its precision is enough.", full_float_targets},
    Rule{"many-samples", "Attachments have more than 4 samples", "Use 4 samples.", many_samples},
};

}  // namespace

std::span<const Rule> attachment_rules() { return kAttachmentRules; }

}  // namespace tilecast::report
