// Render passes, in both versions of their structures, and framebuffers.
#include "capture/layer/objects/render_passes.h"

#include <type_traits>

#include "capture/layer/dispatch/chain.h"
#include "capture/layer/objects/hooks.h"
#include "capture/layer/objects/layouts.h"
#include "capture/layer/objects/substitutes.h"

namespace tilecast::layer {
namespace {

static_assert(VK_ATTACHMENT_UNUSED == kNone);

template <typename Reference>
std::vector<uint32_t> attachment_indices(const Reference* references, uint32_t count) {
  std::vector<uint32_t> indices(references == nullptr ? 0 : count);
  for (size_t i = 0; i < indices.size(); ++i) indices[i] = references[i].attachment;
  return indices;
}

template <typename Description>
RenderPassObject::Target describe_target(const Description& given) {
  RenderPassObject::Target target{{.load = given.loadOp, .store = given.storeOp},
                                  given.initialLayout,
                                  given.finalLayout,
                                  given.finalLayout};
  if (format_info(given.format).has_stencil()) {
    target.description.stencil_load = given.stencilLoadOp;
    target.description.stencil_store = given.stencilStoreOp;
  }
  if constexpr (std::is_same_v<Description, VkAttachmentDescription2>) {
    if (const auto* stencil = find_in_chain<VkAttachmentDescriptionStencilLayout>(
            given.pNext, VK_STRUCTURE_TYPE_ATTACHMENT_DESCRIPTION_STENCIL_LAYOUT)) {
      target.final_stencil_layout = stencil->stencilFinalLayout;
    }
  }
  return target;
}

template <typename Description>
Subpass describe_subpass(const Description& given) {
  Subpass subpass{attachment_indices(given.pColorAttachments, given.colorAttachmentCount),
                  attachment_indices(given.pResolveAttachments, given.colorAttachmentCount),
                  attachment_indices(given.pInputAttachments, given.inputAttachmentCount)};
  if (given.pDepthStencilAttachment) {
    subpass.depth_stencil = given.pDepthStencilAttachment->attachment;
  }
  if constexpr (std::is_same_v<Description, VkSubpassDescription2>) {
    subpass.view_mask = given.viewMask;
    const auto* resolve = find_in_chain<VkSubpassDescriptionDepthStencilResolve>(
        given.pNext, VK_STRUCTURE_TYPE_SUBPASS_DESCRIPTION_DEPTH_STENCIL_RESOLVE);
    if (resolve != nullptr && resolve->pDepthStencilResolveAttachment != nullptr) {
      subpass.depth_stencil_resolve = resolve->pDepthStencilResolveAttachment->attachment;
    }
  }
  return subpass;
}

template <typename Description>
Dependency describe_dependency(const Description& given) {
  if constexpr (std::is_same_v<Description, VkSubpassDependency2>) {
    if (const auto* barrier =
            find_in_chain<VkMemoryBarrier2>(given.pNext, VK_STRUCTURE_TYPE_MEMORY_BARRIER_2)) {
      return {kNone, barrier->srcStageMask, barrier->dstStageMask, barrier->srcAccessMask,
              barrier->dstAccessMask};
    }
  }
  return {kNone, given.srcStageMask, given.dstStageMask, given.srcAccessMask, given.dstAccessMask};
}

template <typename Info>
RenderPassObject describe_render_pass(const Info& info) {
  RenderPassObject pass;
  for (const auto& each : std::span(info.pAttachments, info.attachmentCount)) {
    pass.targets.push_back(describe_target(each));
  }
  for (const auto& each : std::span(info.pSubpasses, info.subpassCount)) {
    pass.subpasses.push_back(describe_subpass(each));
  }
  for (const auto& each : std::span(info.pDependencies, info.dependencyCount)) {
    if (each.srcSubpass == VK_SUBPASS_EXTERNAL) pass.before.push_back(describe_dependency(each));
    if (each.dstSubpass == VK_SUBPASS_EXTERNAL) pass.after.push_back(describe_dependency(each));
  }
  if (const auto* multiview = find_in_chain<VkRenderPassMultiviewCreateInfo>(
          info.pNext, VK_STRUCTURE_TYPE_RENDER_PASS_MULTIVIEW_CREATE_INFO)) {
    for (uint32_t i = 0; i < multiview->subpassCount; ++i) {
      pass.subpasses[i].view_mask = multiview->pViewMasks[i];
    }
  }
  return pass;
}

// Whether anything changed.
template <typename Description>
bool store_inputs(const RenderPassObject& pass, std::vector<Description>& attachments) {
  bool changed = false;
  for (const Subpass& subpass : pass.subpasses) {
    for (const uint32_t input : subpass.inputs) {
      if (input == kNone) continue;
      for (auto* store : {&attachments[input].storeOp, &attachments[input].stencilStoreOp}) {
        if (*store != VK_ATTACHMENT_STORE_OP_DONT_CARE) continue;
        *store = VK_ATTACHMENT_STORE_OP_STORE;
        changed = true;
      }
    }
  }
  return changed;
}

template <auto Create, typename Info>
VkResult create_render_pass(VkDevice handle, const Info* info,
                            const VkAllocationCallbacks* allocator, VkRenderPass* created) {
  Device& device = device_of(handle);
  const VkResult result = (device.next.*Create)(handle, info, allocator, created);
  if (result != VK_SUCCESS) return result;
  RenderPassObject pass = describe_render_pass(*info);
  std::vector attachments(info->pAttachments, info->pAttachments + info->attachmentCount);
  if (store_inputs(pass, attachments)) {
    Info storing = *info;
    storing.pAttachments = attachments.data();
    if ((device.next.*Create)(handle, &storing, nullptr, &pass.storing_inputs) != VK_SUCCESS) {
      pass.storing_inputs = VK_NULL_HANDLE;
    }
  }
  const std::lock_guard lock(state_mutex());
  VkRenderPass storing = device.render_passes.add(*created, std::move(pass)).storing_inputs;
  if (storing != VK_NULL_HANDLE) device.render_passes.alias(storing, *created);
  return result;
}

void destroy_render_pass(VkDevice handle, VkRenderPass pass_handle,
                         const VkAllocationCallbacks* allocator) {
  Device& device = device_of(handle);
  {
    const std::lock_guard lock(state_mutex());
    if (const auto pass = device.render_passes.find(pass_handle)) {
      device.render_passes.erase(pass->storing_inputs);
      device.next.vkDestroyRenderPass(handle, pass->storing_inputs, nullptr);
    }
    device.render_passes.erase(pass_handle);
  }
  device.next.vkDestroyRenderPass(handle, pass_handle, allocator);
}

FramebufferObject describe_framebuffer(const Device&, const VkFramebufferCreateInfo& info) {
  FramebufferObject framebuffer{.layers = info.layers};
  if ((info.flags & VK_FRAMEBUFFER_CREATE_IMAGELESS_BIT) == 0) {
    framebuffer.views.assign(info.pAttachments, info.pAttachments + info.attachmentCount);
  }
  return framebuffer;
}

VkResult create_framebuffer(VkDevice handle, const VkFramebufferCreateInfo* info,
                            const VkAllocationCallbacks* allocator, VkFramebuffer* created) {
  Arena arena;
  VkFramebufferCreateInfo host_info = *info;
  if (auto* imageless = edit_in_chain<VkFramebufferAttachmentsCreateInfo>(
          host_info.pNext, VK_STRUCTURE_TYPE_FRAMEBUFFER_ATTACHMENTS_CREATE_INFO, arena)) {
    const uint32_t count = imageless->attachmentImageInfoCount;
    auto* images = arena.copy(imageless->pAttachmentImageInfos, count);
    for (auto& image : std::span(images, count)) image.usage = host_usage(image.usage);
    imageless->pAttachmentImageInfos = images;
  }
  return create_object<&DeviceFunctions::vkCreateFramebuffer, &Device::framebuffers,
                       describe_framebuffer>(handle, &host_info, allocator, created);
}

}  // namespace

std::span<const VkImageView> attachment_views(const Device& device,
                                              const VkRenderPassBeginInfo& info) {
  const auto framebuffer = device.framebuffers.find(info.framebuffer);
  if (framebuffer && !framebuffer->views.empty()) return framebuffer->views;
  const auto* given = find_in_chain<VkRenderPassAttachmentBeginInfo>(
      info.pNext, VK_STRUCTURE_TYPE_RENDER_PASS_ATTACHMENT_BEGIN_INFO);
  if (given == nullptr) return {};
  return {given->pAttachments, given->attachmentCount};
}

void track_final_layouts(const Device& device, const VkRenderPassBeginInfo& info) {
  const auto pass = device.render_passes.find(info.renderPass);
  const std::span<const VkImageView> views = attachment_views(device, info);
  for (size_t i = 0; pass && i < std::min(views.size(), pass->targets.size()); ++i) {
    const auto view = device.image_views.find(views[i]);
    if (!view) continue;
    VkImageSubresourceRange range = image_range(*view);
    range.aspectMask = VK_IMAGE_ASPECT_COLOR_BIT | VK_IMAGE_ASPECT_DEPTH_BIT;
    set_layout(*view->image, range, pass->targets[i].final_layout);
    range.aspectMask = VK_IMAGE_ASPECT_STENCIL_BIT;
    set_layout(*view->image, range, pass->targets[i].final_stencil_layout);
  }
}

void add_render_pass_hooks(HookTable& hooks) {
  TILECAST_HOOK(hooks, vkCreateRenderPass,
                create_render_pass<&DeviceFunctions::vkCreateRenderPass>);
  TILECAST_HOOK(hooks, vkCreateRenderPass2,
                create_render_pass<&DeviceFunctions::vkCreateRenderPass2>);
  TILECAST_HOOK(hooks, vkDestroyRenderPass, destroy_render_pass);
  TILECAST_HOOK(hooks, vkCreateFramebuffer, create_framebuffer);
  TILECAST_HOOK_DESTROY(hooks, vkDestroyFramebuffer, framebuffers);
}

}  // namespace tilecast::layer
