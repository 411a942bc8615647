#include <algorithm>
#include <map>
#include <set>

#include "base/error.h"
#include "formats/format.h"
#include "report/edits/image_flow.h"
#include "report/edits/state_changer.h"
#include "report/what_if/frame_edits.h"

namespace tilecast::report {
namespace {

bool is_multisampled(const PassWork& pass) {
  return std::ranges::any_of(pass.attachments, [](const auto& a) { return a.samples > 1; });
}

bool draws_scenery(const Workload& workload, const PassWork& pass) {
  return std::ranges::any_of(pass.draws, [&](const DrawWork& draw) {
    const Subpass& subpass = pass.subpasses[draw.subpass];
    return !subpass.colours.empty() && subpass.depth_stencil != kNone &&
           workload.states[draw.state].depth_stencil.depth_test;
  });
}

// With every pass that shares a depth buffer with one of them, such as a depth pre-pass.
std::set<uint32_t> passes_to_resample(const FrameEdit& edit) {
  const Workload& workload = edit.original;
  const bool any_multisampled = std::ranges::any_of(workload.passes, is_multisampled);
  // Smaller views, such as reflections, are seldom multisampled.
  uint32_t widest_px = 0;
  for (const PassWork& pass : workload.passes) {
    if (draws_scenery(workload, pass)) widest_px = std::max(widest_px, pass.area.extent.width);
  }
  std::set<uint32_t> chosen;
  std::set<ImageId> depth_images;
  for (const uint32_t index : edit.selection.passes) {
    const PassWork& pass = workload.passes[index];
    const bool usual = any_multisampled
                           ? is_multisampled(pass)
                           : draws_scenery(workload, pass) && pass.area.extent.width == widest_px;
    if (pass.kind != PassKind::kRender || (edit.whole_frame && !usual)) continue;
    chosen.insert(index);
    for (const AttachmentWork& attachment : pass.attachments) {
      if (format_info(attachment.format).has_depth()) depth_images.insert(attachment.image);
    }
  }
  for (uint32_t index = 0; index < workload.passes.size(); ++index) {
    for (const AttachmentWork& attachment : workload.passes[index].attachments) {
      if (depth_images.contains(attachment.image)) chosen.insert(index);
    }
  }
  return chosen;
}

// Draws straight into the resolve target, which takes the place of the multisampled image.
void replace_by_resolve_target(Pass& pass, uint32_t drawn, uint32_t resolved) {
  Attachment& target = pass.attachments[resolved];
  const Attachment& source = pass.attachments[drawn];
  target.load = source.load;
  target.stencil_load = source.stencil_load;
  target.clear = source.clear;
  pass.attachments.erase(pass.attachments.begin() + drawn);
  const auto renumber = [&](uint32_t& index) {
    if (index == drawn) index = resolved;
    if (index != kNone && index > drawn) --index;
  };
  for (Subpass& subpass : pass.subpasses) {
    std::ranges::replace(subpass.resolves, resolved, kNone);
    if (subpass.depth_stencil_resolve == resolved) subpass.depth_stencil_resolve = kNone;
    for (std::vector<uint32_t>* list : {&subpass.colours, &subpass.resolves, &subpass.inputs}) {
      std::ranges::for_each(*list, renumber);
    }
    renumber(subpass.depth_stencil);
    renumber(subpass.depth_stencil_resolve);
  }
  for (AttachmentClear& clear : pass.clears) renumber(clear.attachment);
}

void remove_resolves(Pass& pass) {
  for (Subpass& subpass : pass.subpasses) {
    for (size_t i = 0; i < subpass.resolves.size(); ++i) {
      if (subpass.resolves[i] == kNone || subpass.colours[i] == kNone) continue;
      replace_by_resolve_target(pass, subpass.colours[i], subpass.resolves[i]);
    }
    subpass.resolves.clear();
    if (subpass.depth_stencil_resolve != kNone && subpass.depth_stencil != kNone) {
      replace_by_resolve_target(pass, subpass.depth_stencil, subpass.depth_stencil_resolve);
    }
  }
}

class Multisampler {
 public:
  Multisampler(const FrameEdit& edit, uint32_t samples)
      : edit_(edit),
        frame_(edit.frame),
        samples_(samples),
        passes_(passes_to_resample(edit)),
        flow_(edit.original) {}

  void resample_all() {
    if (passes_.empty()) throw InputError("no pass draws colour with a depth test: name a pass");
    StateChanger states(frame_.states, [&](DrawState& state) { state.raster.samples = samples_; });
    for (const uint32_t index : passes_) {
      Pass& pass = frame_.passes[index];
      const PassWork& work = edit_.original.passes[index];
      const bool had_samples = is_multisampled(work);
      for (uint32_t i = 0; i < work.attachments.size(); ++i) {
        const AttachmentWork& attachment = work.attachments[i];
        const bool depth = format_info(attachment.format).aspects() != VK_IMAGE_ASPECT_COLOR_BIT;
        if (had_samples ? attachment.samples > 1 : depth) {
          frame_.images[attachment.image].samples = samples_;
        } else if (!had_samples && samples_ > 1) {
          draw_into_twin(index, i);
        }
      }
      if (samples_ == 1) remove_resolves(pass);
      for (Draw& draw : pass.draws) states.apply(draw.state);
    }
  }

 private:
  // A multisampled image like the view's, made once.
  ViewId twin_of(ViewId original) {
    ImageView view = frame_.views[original];
    const auto [twin, is_new] = twins_.try_emplace(view.image, frame_.images.size());
    if (is_new) {
      Image image = frame_.images[view.image];
      image.samples = samples_;
      image.usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT;
      image.swapchain = false;
      frame_.images.push_back(image);
    }
    view.image = twin->second;
    view.mips.clear();
    frame_.views.push_back(view);
    return frame_.views.size() - 1;
  }

  bool is_drawn_on_later(uint32_t pass, const AttachmentWork& attachment) const {
    const std::vector<PassWork>& passes = edit_.original.passes;
    const uint32_t next =
        flow_.next_user(pass, region_of(passes[pass], attachment, Plane::kColourOrDepth));
    return passes_.contains(next) &&
           std::ranges::any_of(passes[next].attachments, [&](const AttachmentWork& later) {
             return later.image == attachment.image && later.load == VK_ATTACHMENT_LOAD_OP_LOAD;
           });
  }

  void draw_into_twin(uint32_t pass_index, uint32_t index) {
    Pass& pass = frame_.passes[pass_index];
    const auto last_drawn = std::find_if(
        pass.subpasses.rbegin(), pass.subpasses.rend(),
        [&](const Subpass& subpass) { return std::ranges::count(subpass.colours, index) > 0; });
    if (last_drawn == pass.subpasses.rend()) return;
    Attachment resolved = pass.attachments[index];
    Attachment& drawn = pass.attachments[index];
    drawn.view = twin_of(drawn.view);
    drawn.after_pass = drawn.before_frame = kNoBlob;
    if (drawn.store != VK_ATTACHMENT_STORE_OP_STORE ||
        is_drawn_on_later(pass_index, edit_.original.passes[pass_index].attachments[index])) {
      return;
    }
    drawn.store = VK_ATTACHMENT_STORE_OP_DONT_CARE;
    resolved.load = VK_ATTACHMENT_LOAD_OP_DONT_CARE;
    last_drawn->resolves.resize(last_drawn->colours.size(), kNone);
    const auto slot = std::ranges::find(last_drawn->colours, index) - last_drawn->colours.begin();
    last_drawn->resolves[slot] = pass.attachments.size();
    pass.attachments.push_back(resolved);
  }

  const FrameEdit& edit_;
  Frame& frame_;
  uint32_t samples_;
  std::set<uint32_t> passes_;
  ImageFlow flow_;
  std::map<ImageId, ImageId> twins_;
};

}  // namespace

void set_samples(const FrameEdit& edit, uint32_t samples) {
  Multisampler(edit, samples).resample_all();
}

}  // namespace tilecast::report
