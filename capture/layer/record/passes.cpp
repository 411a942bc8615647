// Render pass instances, whether begun with a render pass object or by dynamic rendering.
#include <algorithm>

#include "capture/layer/objects/layouts.h"
#include "capture/layer/objects/render_passes.h"
#include "capture/layer/playback/command_hook.h"
#include "capture/layer/record/recorder.h"

namespace tilecast::layer {
namespace {

// What a pass does with one aspect of an attachment.
struct AspectUse {
  TargetUse target;
  VkAttachmentLoadOp load = VK_ATTACHMENT_LOAD_OP_DONT_CARE;
  VkAttachmentStoreOp store = VK_ATTACHMENT_STORE_OP_DONT_CARE;
  BlobId Attachment::*loaded = nullptr;  // null for colour
};

// The first is the one that `after_pass` holds.
std::vector<AspectUse> aspect_uses(const Attachment& attachment, const ImageViewObject& view) {
  const VkImageAspectFlags aspects = format_info(view.image->description.format).aspects();
  std::vector<AspectUse> uses;
  const auto add = [&](VkImageAspectFlags aspect, VkAttachmentLoadOp load,
                       VkAttachmentStoreOp store, BlobId Attachment::*loaded) {
    if ((aspects & aspect) == 0) return;
    uses.push_back({{view.image, view_part(view, aspect)}, load, store, loaded});
  };
  add(VK_IMAGE_ASPECT_COLOR_BIT, attachment.load, attachment.store, nullptr);
  add(VK_IMAGE_ASPECT_DEPTH_BIT, attachment.load, attachment.store, &Attachment::loaded_depth);
  add(VK_IMAGE_ASPECT_STENCIL_BIT, attachment.stencil_load, attachment.stencil_store,
      &Attachment::loaded_stencil);
  return uses;
}

bool covers(const Pass& pass, const TargetUse& target) {
  const VkExtent3D extent = mip_extent(target.image->description.extent, target.part.mip);
  return pass.area.extent.width >= extent.width && pass.area.extent.height >= extent.height;
}

// Whether the frontend will know all of the depth or stencil after the pass; nothing if as before.
std::optional<bool> carried_after(const Pass& pass, uint32_t attachment, const AspectUse& use) {
  const bool tested = std::ranges::any_of(
      pass.subpasses, [&](const Subpass& subpass) { return subpass.depth_stencil == attachment; });
  if (!tested) return false;
  if (use.load == VK_ATTACHMENT_LOAD_OP_NONE_EXT || !covers(pass, use.target)) return std::nullopt;
  return true;
}

void record_aspect(Recorder& recorder, uint32_t index, uint32_t attachment, const AspectUse& use) {
  FrameRecord& record = recorder.record;
  if (use.loaded != nullptr && use.load == VK_ATTACHMENT_LOAD_OP_LOAD &&
      !record.targets.is_carried(use.target)) {
    const PixelsRef pixels =
        record.images.fetch(recorder.playback, use.target.image, use.target.part);
    recorder.playback.then([&record, index, attachment, loaded = use.loaded, pixels] {
      record.frame.passes[index].attachments[attachment].*loaded = record.images.keep(pixels);
    });
  }
  will_write(recorder, use.target.image, use.target.part.range(),
             carried_after(record.frame.passes[index], attachment, use));
}

// `shape` has the area, layers, attachments and subpasses.
void open_pass(Recorder& recorder, Pass shape, OpenPass open, const std::string& object_name) {
  FrameRecord& record = recorder.record;
  open.index = begin_pass(recorder, PassKind::kRender, object_name);
  Pass& pass = record.frame.passes[open.index];
  pass.area = shape.area;
  pass.layers = shape.layers;
  pass.attachments = std::move(shape.attachments);
  pass.subpasses = std::move(shape.subpasses);

  std::vector<std::vector<AspectUse>> uses;
  for (size_t i = 0; i < open.views.size(); ++i) {
    pass.attachments[i].view = record.tables.view(*open.views[i], {});
    const AspectUse& main =
        uses.emplace_back(aspect_uses(pass.attachments[i], *open.views[i])).at(0);
    if (main.load == VK_ATTACHMENT_LOAD_OP_LOAD) record.targets.note_load(main.target);
  }
  record.targets.fetch_stores(recorder.playback);
  record.targets.confirm_stores();
  for (uint32_t i = 0; i < uses.size(); ++i) {
    for (const AspectUse& use : uses[i]) record_aspect(recorder, open.index, i, use);
  }
  for (uint32_t i = 0; i < uses.size(); ++i) {
    const AspectUse& main = uses[i].front();
    if (main.store != VK_ATTACHMENT_STORE_OP_STORE) continue;
    recorder.late_fetches.emplace_back([&record, index = open.index, i, target = main.target] {
      record.targets.note_store(index, i, target);
    });
  }
  recorder.fetched_sets.clear();
  recorder.render_pass = std::move(open);
}

void begin_render_pass(Recorder& recorder, const VkRenderPassBeginInfo* info) {
  const Device& device = recorder.device;
  const RenderPassObject& object = *device.render_passes.at(info->renderPass);
  const FramebufferObject& framebuffer = *device.framebuffers.at(info->framebuffer);
  Pass shape{.area = info->renderArea, .layers = framebuffer.layers, .subpasses = object.subpasses};
  OpenPass open{.dependencies_after = object.after};
  for (VkImageView view : attachment_views(device, *info)) {
    const size_t i = open.views.size();
    const ImageViewObject& added = *open.views.emplace_back(device.image_views.at(view));
    if (object.targets.at(i).initial_layout == VK_IMAGE_LAYOUT_UNDEFINED) {
      recorder.record.targets.note_discard(added.image, image_range(added));
    }
    Attachment& attachment = shape.attachments.emplace_back(object.targets.at(i).description);
    const bool cleared = attachment.load == VK_ATTACHMENT_LOAD_OP_CLEAR ||
                         attachment.stencil_load == VK_ATTACHMENT_LOAD_OP_CLEAR;
    if (cleared && i < info->clearValueCount) attachment.clear = info->pClearValues[i];
  }
  for (Dependency dependency : object.before) {
    dependency.after_pass = recorder.progress.last_pass;
    add_dependency(recorder.progress, dependency);
  }
  open_pass(recorder, std::move(shape), std::move(open),
            object.name.empty() ? framebuffer.name : object.name);
}

// Turns the attachments of dynamic rendering into those of a pass with one subpass.
class RenderingShape {
 public:
  RenderingShape(const Device& device, const VkRenderingInfo& info)
      : device_(device), pass_{.area = info.renderArea} {
    pass_.layers = info.viewMask == 0 ? info.layerCount : 1;
    Subpass subpass{.view_mask = info.viewMask};
    for (const auto& colour : std::span(info.pColorAttachments, info.colorAttachmentCount)) {
      subpass.colours.push_back(kNone);
      subpass.resolves.push_back(kNone);
      add(&colour, false, subpass.colours.back(), subpass.resolves.back());
    }
    if (std::ranges::all_of(subpass.resolves, [](uint32_t each) { return each == kNone; })) {
      subpass.resolves.clear();
    }
    add(info.pDepthAttachment, false, subpass.depth_stencil, subpass.depth_stencil_resolve);
    add(info.pStencilAttachment, true, subpass.depth_stencil, subpass.depth_stencil_resolve);
    if (!is_given(info.pDepthAttachment)) open_.tested_aspects &= ~VK_IMAGE_ASPECT_DEPTH_BIT;
    if (!is_given(info.pStencilAttachment)) open_.tested_aspects &= ~VK_IMAGE_ASPECT_STENCIL_BIT;
    pass_.subpasses.push_back(std::move(subpass));
  }

  Pass& pass() { return pass_; }
  OpenPass& open() { return open_; }

 private:
  static bool is_given(const VkRenderingAttachmentInfo* info) {
    return info != nullptr && info->imageView != VK_NULL_HANDLE;
  }

  // Depth and stencil share one attachment. An aspect that is not named is left alone.
  Attachment& attachment_at(uint32_t& index, VkImageView handle) {
    if (index != kNone) return pass_.attachments[index];
    index = static_cast<uint32_t>(pass_.attachments.size());
    const auto& view = open_.views.emplace_back(device_.image_views.at(handle));
    Attachment& attachment = pass_.attachments.emplace_back(
        Attachment{.load = VK_ATTACHMENT_LOAD_OP_NONE_EXT, .store = VK_ATTACHMENT_STORE_OP_NONE});
    if (format_info(view->description.format).has_stencil()) {
      attachment.stencil_load = attachment.load;
      attachment.stencil_store = attachment.store;
    }
    return attachment;
  }

  static void set_ops(Attachment& attachment, bool stencil, VkAttachmentLoadOp load,
                      VkAttachmentStoreOp store) {
    (stencil ? attachment.stencil_load : attachment.load) = load;
    (stencil ? attachment.stencil_store : attachment.store) = store;
  }

  void add(const VkRenderingAttachmentInfo* given, bool stencil, uint32_t& index,
           uint32_t& resolve_index) {
    if (!is_given(given)) return;
    Attachment& attachment = attachment_at(index, given->imageView);
    set_ops(attachment, stencil, given->loadOp, given->storeOp);
    if (given->loadOp == VK_ATTACHMENT_LOAD_OP_CLEAR) {
      if (stencil) {
        attachment.clear.depthStencil.stencil = given->clearValue.depthStencil.stencil;
      } else {
        attachment.clear = given->clearValue;
      }
    }
    if (given->resolveMode != VK_RESOLVE_MODE_NONE && given->resolveImageView != VK_NULL_HANDLE) {
      set_ops(attachment_at(resolve_index, given->resolveImageView), stencil,
              VK_ATTACHMENT_LOAD_OP_DONT_CARE, VK_ATTACHMENT_STORE_OP_STORE);
    }
  }

  const Device& device_;
  Pass pass_;
  OpenPass open_;
};

void begin_rendering(Recorder& recorder, const VkRenderingInfo* info) {
  // A pass that resumes is still open.
  if (!recorder.render_pass) {
    RenderingShape shape(recorder.device, *info);
    open_pass(recorder, std::move(shape.pass()), std::move(shape.open()), {});
  }
  recorder.render_pass->suspends = (info->flags & VK_RENDERING_SUSPENDING_BIT) != 0;
}

void close_pass(Recorder& recorder) {
  const OpenPass& open = recorder.render_pass.value();
  if (open.suspends) return;
  // Many programs put their label just inside the pass.
  Frame& frame = recorder.record.frame;
  Pass& pass = frame.passes[open.index];
  if (pass.name.empty() && !pass.draws.empty() && pass.draws.front().label != kNone) {
    const std::string& path = frame.labels[pass.draws.front().label];
    pass.name = path.substr(0, path.find('/'));
  }
  for (Dependency dependency : open.dependencies_after) {
    dependency.after_pass = open.index;
    add_dependency(recorder.progress, dependency);
  }
  recorder.progress.unused_label.clear();
  recorder.render_pass.reset();
}

void clear_attachments(Recorder& recorder, uint32_t count, const VkClearAttachment* clears,
                       uint32_t rect_count, const VkClearRect* rects) {
  const OpenPass& open = recorder.render_pass.value();
  Pass& pass = recorder.record.frame.passes[open.index];
  const Subpass& subpass = pass.subpasses.at(open.subpass);
  for (const VkClearAttachment& clear : std::span(clears, count)) {
    uint32_t attachment = subpass.depth_stencil;
    if ((clear.aspectMask & VK_IMAGE_ASPECT_COLOR_BIT) != 0) {
      const bool exists = clear.colorAttachment < subpass.colours.size();
      attachment = exists ? subpass.colours[clear.colorAttachment] : kNone;
    }
    if (attachment == kNone) continue;
    for (const VkClearRect& rect : std::span(rects, rect_count)) {
      pass.clears.push_back({static_cast<uint32_t>(pass.draws.size()), open.subpass, attachment,
                             clear.aspectMask, clear.clearValue, rect});
    }
  }
}

}  // namespace

void add_render_pass_commands(HookTable& hooks) {
  const auto begin = [](Recorder& recorder, const VkRenderPassBeginInfo* info, auto) {
    begin_render_pass(recorder, info);
  };
  const auto track = [](const Device& device, const VkRenderPassBeginInfo* info, auto) {
    track_final_layouts(device, *info);
  };
  const auto next = [](Recorder& recorder, auto...) { ++recorder.render_pass.value().subpass; };
  const auto end = [](Recorder& recorder, auto...) { close_pass(recorder); };
  TILECAST_COMMAND(vkCmdBeginRenderPass)::add(hooks, {.record = begin, .track_layouts = track});
  TILECAST_COMMAND(vkCmdBeginRenderPass2)::add(hooks, {.record = begin, .track_layouts = track});
  TILECAST_ACTION_COMMAND(hooks, vkCmdNextSubpass, next);
  TILECAST_ACTION_COMMAND(hooks, vkCmdNextSubpass2, next);
  TILECAST_ACTION_COMMAND(hooks, vkCmdEndRenderPass, end);
  TILECAST_ACTION_COMMAND(hooks, vkCmdEndRenderPass2, end);
  TILECAST_ACTION_COMMAND(hooks, vkCmdBeginRendering, begin_rendering);
  TILECAST_ACTION_COMMAND(hooks, vkCmdEndRendering, close_pass);
  TILECAST_ACTION_COMMAND(hooks, vkCmdClearAttachments, clear_attachments);
}

}  // namespace tilecast::layer
