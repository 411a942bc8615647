#include "report/edits/attachment_edits.h"

#include <algorithm>

#include "report/edits/image_flow.h"
#include "report/edits/removal.h"

namespace tilecast::report {
namespace {

void fold_leading_clear_commands(PassWork& pass) {
  std::erase_if(pass.clears, [&](const AttachmentClear& clear) {
    if (clear.before_draw != 0 || !covers(clear.rect.rect, pass.area)) return false;
    AttachmentWork& attachment = pass.attachments[clear.attachment];
    for (const Plane plane : planes_of(attachment.format)) {
      if (has_plane(clear.aspects, plane)) load_op(attachment, plane) = VK_ATTACHMENT_LOAD_OP_CLEAR;
    }
    return true;
  });
}

bool only_loads_and_stores(const PassWork& pass) {
  const auto resolves = [](const Subpass& subpass) {
    return subpass.depth_stencil_resolve != kNone ||
           std::ranges::any_of(subpass.resolves, [](uint32_t index) { return index != kNone; });
  };
  return pass.kind == PassKind::kRender && pass.draws.empty() && pass.clears.empty() &&
         std::ranges::none_of(pass.subpasses, resolves);
}

// Makes the next user of the region clear it, if that is a render pass over all of it.
bool clear_in_next_pass(Workload& workload, const ImageFlow& flow, uint32_t pass,
                        const ImageRegion& cleared) {
  const uint32_t next = flow.next_user(pass, cleared);
  if (next >= workload.passes.size()) return false;
  PassWork& user = workload.passes[next];
  if (!covers(user.area, cleared.area) || !covers(cleared.area, user.area)) return false;
  for (AttachmentWork& attachment : user.attachments) {
    if (attachment.image != cleared.image || attachment.mip_level != cleared.mip_level ||
        attachment.base_layer != cleared.base_layer || user.layers != cleared.layers) {
      continue;
    }
    VkAttachmentLoadOp& load = load_op(attachment, cleared.plane);
    if (load == VK_ATTACHMENT_LOAD_OP_LOAD) load = VK_ATTACHMENT_LOAD_OP_CLEAR;
    return true;
  }
  return false;
}

void fold_clearing_pass(Workload& workload, const ImageFlow& flow, uint32_t index) {
  PassWork& pass = workload.passes[index];
  bool still_needed = false;
  for (AttachmentWork& attachment : pass.attachments) {
    for (const Plane plane : planes_of(attachment.format)) {
      if (load_op(attachment, plane) != VK_ATTACHMENT_LOAD_OP_CLEAR) continue;
      if (store_op(attachment, plane) != VK_ATTACHMENT_STORE_OP_STORE) continue;
      if (clear_in_next_pass(workload, flow, index, region_of(pass, attachment, plane))) {
        store_op(attachment, plane) = VK_ATTACHMENT_STORE_OP_DONT_CARE;
      } else {
        still_needed = true;
      }
    }
  }
  if (!still_needed) blank_pass(pass);
}

void fold_image_clears(Workload& workload, const ImageFlow& flow, uint32_t index) {
  std::erase_if(workload.passes[index].transfers, [&](const Transfer& transfer) {
    if (transfer.kind != TransferKind::kClear || transfer.destination.image == kNone) return false;
    return std::ranges::all_of(regions_of(workload, transfer.destination),
                               [&](const ImageRegion& region) {
                                 return clear_in_next_pass(workload, flow, index, region);
                               });
  });
}

struct PlaneUse {
  bool read = false;  // what was loaded shows in the result
  bool written = false;
};

bool changes_stencil(const VkStencilOpState& face) {
  return face.writeMask != 0 &&
         (face.failOp != VK_STENCIL_OP_KEEP || face.passOp != VK_STENCIL_OP_KEEP ||
          face.depthFailOp != VK_STENCIL_OP_KEEP);
}

PlaneUse depth_stencil_use(const DepthStencilState& state, Plane plane) {
  if (plane == Plane::kStencil) {
    return {state.stencil_test,
            state.stencil_test && (changes_stencil(state.front) || changes_stencil(state.back))};
  }
  return {state.depth_test || state.depth_bounds_test, state.depth_test && state.depth_write};
}

bool holds_index(const std::vector<uint32_t>& indices, uint32_t index) {
  return std::ranges::find(indices, index) != indices.end();
}

bool replaces_every_pixel(const PassWork& pass, const DrawWork& draw, uint32_t samples) {
  const double pixels = double(pass.area.extent.width) * pass.area.extent.height * pass.layers;
  // Equality, because overlapping primitives could exceed the count and still leave gaps.
  return draw.occludes && double(draw.fragments.samples_passed) == pixels * samples;
}

PlaneUse plane_use(const Workload& workload, const PassWork& pass, uint32_t index, Plane plane) {
  PlaneUse use;
  bool replaced = false;
  for (const DrawWork& draw : pass.draws) {
    const Subpass& subpass = pass.subpasses[draw.subpass];
    if (holds_index(subpass.inputs, index)) use.read |= !replaced;
    if (subpass.depth_stencil == index) {
      const PlaneUse tested = depth_stencil_use(workload.states[draw.state].depth_stencil, plane);
      use = {use.read || tested.read, use.written || tested.written};
    } else if (holds_index(subpass.colours, index)) {
      use.written = true;
      replaced |= replaces_every_pixel(pass, draw, pass.attachments[index].samples);
    }
  }
  for (const Subpass& subpass : pass.subpasses) {
    if (holds_index(subpass.resolves, index) || subpass.depth_stencil_resolve == index) {
      use.written = replaced = true;
    }
    const bool resolved = subpass.depth_stencil == index
                              ? subpass.depth_stencil_resolve != kNone
                              : !subpass.resolves.empty() && holds_index(subpass.colours, index);
    use.read |= resolved && !replaced;
  }
  use.written |= std::ranges::any_of(pass.clears, [&](const AttachmentClear& clear) {
    return clear.attachment == index && has_plane(clear.aspects, plane);
  });
  use.read |= use.written && !replaced;
  return use;
}

}  // namespace

AttachmentWork trimmed_attachment(const Workload& workload, const PassWork& pass, uint32_t index) {
  AttachmentWork attachment = pass.attachments[index];
  for (const Plane plane : planes_of(attachment.format)) {
    VkAttachmentLoadOp& load = load_op(attachment, plane);
    if (load != VK_ATTACHMENT_LOAD_OP_LOAD) continue;
    const PlaneUse use = plane_use(workload, pass, index, plane);
    if (!use.read) {
      load = use.written ? VK_ATTACHMENT_LOAD_OP_DONT_CARE : VK_ATTACHMENT_LOAD_OP_NONE_EXT;
    }
    VkAttachmentStoreOp& store = store_op(attachment, plane);
    if (!use.written && store == VK_ATTACHMENT_STORE_OP_STORE) store = VK_ATTACHMENT_STORE_OP_NONE;
  }
  return attachment;
}

void discard_unread_stores(Workload& workload, const Selection& selection) {
  const ImageFlow flow(workload);
  for (const uint32_t index : selection.passes) {
    PassWork& pass = workload.passes[index];
    for (AttachmentWork& attachment : pass.attachments) {
      if (!selection.has_image(attachment.image)) continue;
      for (const Plane plane : planes_of(attachment.format)) {
        VkAttachmentStoreOp& store = store_op(attachment, plane);
        if (store == VK_ATTACHMENT_STORE_OP_STORE &&
            !flow.is_read_after(index, region_of(pass, attachment, plane))) {
          store = VK_ATTACHMENT_STORE_OP_DONT_CARE;
        }
      }
    }
  }
}

void fold_clears(Workload& workload, const Selection& selection) {
  const ImageFlow flow(workload);
  for (const uint32_t index : selection.passes) {
    fold_leading_clear_commands(workload.passes[index]);
    fold_image_clears(workload, flow, index);
    if (only_loads_and_stores(workload.passes[index])) fold_clearing_pass(workload, flow, index);
  }
}

void trim_attachments(Workload& workload, const Selection& selection) {
  for (const uint32_t index : selection.passes) {
    PassWork& pass = workload.passes[index];
    for (uint32_t attachment = 0; attachment < pass.attachments.size(); ++attachment) {
      if (selection.has_image(pass.attachments[attachment].image)) {
        pass.attachments[attachment] = trimmed_attachment(workload, pass, attachment);
      }
    }
  }
}

}  // namespace tilecast::report
