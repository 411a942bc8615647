#include "device/vulkan/render_pass.h"

#include <algorithm>

namespace tilecast::device {
namespace {

// What the VkSubpassDescription2 of one subpass points to.
struct SubpassReferences {
  std::vector<VkAttachmentReference2> colors, inputs, resolves;
  std::vector<uint32_t> preserved;
  VkAttachmentReference2 depth{}, depth_resolve{};
  VkSubpassDescriptionDepthStencilResolve resolve_info{};
};

Subpass subpass_drawing_to_all(const std::vector<Attachment>& attachments) {
  Subpass subpass;
  for (uint32_t i = 0; i < attachments.size(); ++i) {
    if (aspects_of(attachments[i].image->description().format) == VK_IMAGE_ASPECT_COLOR_BIT) {
      subpass.colors.push_back(i);
    } else {
      subpass.depth = i;
    }
  }
  return subpass;
}

VkAttachmentDescription2 describe_attachment(const Attachment& attachment) {
  const ImageDescription& image = attachment.image->description();
  const bool stencil = (aspects_of(image.format) & VK_IMAGE_ASPECT_STENCIL_BIT) != 0;
  const VkImageLayout resting = attachment.image->resting_layout();
  return {.sType = VK_STRUCTURE_TYPE_ATTACHMENT_DESCRIPTION_2,
          .format = image.format,
          .samples = image.samples,
          .loadOp = attachment.load,
          .storeOp = attachment.store,
          .stencilLoadOp = stencil ? attachment.load : VK_ATTACHMENT_LOAD_OP_DONT_CARE,
          .stencilStoreOp = stencil ? attachment.store : VK_ATTACHMENT_STORE_OP_DONT_CARE,
          .initialLayout = attachment.from_undefined ? VK_IMAGE_LAYOUT_UNDEFINED : resting,
          .finalLayout = resting};
}

VkSubpassDescription2 describe_subpass(const RenderPassDescription& pass, const Subpass& subpass,
                                       SubpassReferences& references) {
  std::vector<bool> used(pass.attachments.size());
  const auto refer = [&](uint32_t index, VkImageLayout layout) {
    used[index] = true;
    return VkAttachmentReference2{VK_STRUCTURE_TYPE_ATTACHMENT_REFERENCE_2, nullptr, index, layout,
                                  pass.attachments[index].image->level_layers(0).aspectMask};
  };
  for (const uint32_t index : subpass.inputs) {
    references.inputs.push_back(refer(index, input_layout(*pass.attachments[index].image)));
  }
  for (const uint32_t index : subpass.colors) {
    references.colors.push_back(refer(index, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL));
  }
  for (const uint32_t index : subpass.resolves) {
    references.resolves.push_back(refer(index, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL));
  }
  if (subpass.depth) {
    const bool read_only = std::ranges::count(subpass.inputs, *subpass.depth) != 0;
    references.depth =
        refer(*subpass.depth, read_only ? VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL
                                        : VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL);
  }
  if (subpass.depth_resolve) {
    references.depth_resolve =
        refer(*subpass.depth_resolve, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL);
    references.resolve_info = {VK_STRUCTURE_TYPE_SUBPASS_DESCRIPTION_DEPTH_STENCIL_RESOLVE, nullptr,
                               VK_RESOLVE_MODE_SAMPLE_ZERO_BIT, VK_RESOLVE_MODE_SAMPLE_ZERO_BIT,
                               &references.depth_resolve};
  }
  for (uint32_t index = 0; index < used.size(); ++index) {
    if (!used[index]) references.preserved.push_back(index);
  }
  return {.sType = VK_STRUCTURE_TYPE_SUBPASS_DESCRIPTION_2,
          .pNext = subpass.depth_resolve ? &references.resolve_info : nullptr,
          .viewMask = pass.view_mask,
          .inputAttachmentCount = static_cast<uint32_t>(references.inputs.size()),
          .pInputAttachments = references.inputs.data(),
          .colorAttachmentCount = static_cast<uint32_t>(references.colors.size()),
          .pColorAttachments = references.colors.data(),
          .pResolveAttachments = subpass.resolves.empty() ? nullptr : references.resolves.data(),
          .pDepthStencilAttachment = subpass.depth ? &references.depth : nullptr,
          .preserveAttachmentCount = static_cast<uint32_t>(references.preserved.size()),
          .pPreserveAttachments = references.preserved.data()};
}

// Chains the fragment work of earlier passes, each subpass in turn, and later passes.
std::vector<VkSubpassDependency2> chain_fragment_work(uint32_t subpass_count) {
  constexpr VkPipelineStageFlags kStages =
      VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT |
      VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
  constexpr VkAccessFlags kWrites =
      VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT;
  constexpr VkAccessFlags kReads = VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_INPUT_ATTACHMENT_READ_BIT |
                                   VK_ACCESS_COLOR_ATTACHMENT_READ_BIT |
                                   VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT;
  std::vector<VkSubpassDependency2> dependencies;
  const auto add = [&](uint32_t source, uint32_t destination, VkDependencyFlags flags) {
    dependencies.push_back({VK_STRUCTURE_TYPE_SUBPASS_DEPENDENCY_2, nullptr, source, destination,
                            kStages, kStages, kWrites, kWrites | kReads, flags});
  };
  for (uint32_t subpass = 0; subpass < subpass_count; ++subpass) {
    add(VK_SUBPASS_EXTERNAL, subpass, 0);
    if (subpass > 0) add(subpass - 1, subpass, VK_DEPENDENCY_BY_REGION_BIT);
    add(subpass, VK_SUBPASS_EXTERNAL, 0);
  }
  return dependencies;
}

}  // namespace

RenderPass::RenderPass(const Device& device, RenderPassDescription description)
    : description_(std::move(description)) {
  if (description_.subpasses.empty()) {
    description_.subpasses.push_back(subpass_drawing_to_all(description_.attachments));
  }
  std::vector<VkAttachmentDescription2> attachments(description_.attachments.size());
  std::ranges::transform(description_.attachments, attachments.begin(), describe_attachment);

  const auto subpass_count = static_cast<uint32_t>(description_.subpasses.size());
  std::vector<SubpassReferences> references(subpass_count);
  std::vector<VkSubpassDescription2> subpasses(subpass_count);
  for (uint32_t i = 0; i < subpass_count; ++i) {
    subpasses[i] = describe_subpass(description_, description_.subpasses[i], references[i]);
  }
  const std::vector<VkSubpassDependency2> dependencies = chain_fragment_work(subpass_count);
  const VkRenderPassCreateInfo2 info{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO_2,
                                     .attachmentCount = static_cast<uint32_t>(attachments.size()),
                                     .pAttachments = attachments.data(),
                                     .subpassCount = subpass_count,
                                     .pSubpasses = subpasses.data(),
                                     .dependencyCount = static_cast<uint32_t>(dependencies.size()),
                                     .pDependencies = dependencies.data()};
  pass_ = create(device.handle(), info, vkCreateRenderPass2, vkDestroyRenderPass,
                 "vkCreateRenderPass2");
  device.set_name(VK_OBJECT_TYPE_RENDER_PASS, handle(), description_.name);
  create_framebuffer(device);
}

void RenderPass::create_framebuffer(const Device& device) {
  std::vector<VkImageView> handles;
  for (const Attachment& attachment : description_.attachments) {
    VkImageSubresourceRange range = attachment.image->whole_range();
    range.baseMipLevel = attachment.level;
    range.levelCount = 1;
    views_.push_back(attachment.image->make_view(
        range.layerCount > 1 ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D, range));
    handles.push_back(views_.back().get());
  }
  const uint32_t layers = description_.attachments.front().image->description().layers;
  const VkFramebufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                     .renderPass = handle(),
                                     .attachmentCount = static_cast<uint32_t>(handles.size()),
                                     .pAttachments = handles.data(),
                                     .width = extent().width,
                                     .height = extent().height,
                                     .layers = description_.view_mask != 0 ? 1 : layers};
  framebuffer_ = create(device.handle(), info, vkCreateFramebuffer, vkDestroyFramebuffer,
                        "vkCreateFramebuffer");
}

VkExtent2D RenderPass::extent() const {
  const Attachment& first = description_.attachments.front();
  const VkExtent3D size = first.image->extent(first.level);
  return {size.width, size.height};
}

VkSampleCountFlagBits RenderPass::samples(uint32_t subpass) const {
  const Subpass& targets = description_.subpasses[subpass];
  const uint32_t index = targets.colors.empty() ? targets.depth.value_or(0) : targets.colors[0];
  return description_.attachments[index].image->description().samples;
}

}  // namespace tilecast::device
