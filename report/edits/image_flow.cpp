#include "report/edits/image_flow.h"

#include <algorithm>

#include "formats/format.h"

namespace tilecast::report {
namespace {

bool spans_overlap(int64_t first, int64_t count, int64_t other_first, int64_t other_count) {
  return first < other_first + other_count && other_first < first + count;
}

bool span_holds(int64_t first, int64_t count, int64_t inner_first, int64_t inner_count) {
  return first <= inner_first && inner_first + inner_count <= first + count;
}

bool holds(const ImageRegion& outer, const ImageRegion& inner) {
  return covers(outer.area, inner.area) &&
         span_holds(outer.base_layer, outer.layers, inner.base_layer, inner.layers);
}

}  // namespace

std::span<const Plane> planes_of(VkFormat format) {
  static constexpr std::array kBoth = {Plane::kColourOrDepth, Plane::kStencil};
  const FormatInfo& info = format_info(format);
  if (!info.has_stencil()) return std::span(kBoth).first(1);
  return std::span(kBoth).last(info.has_depth() ? 2 : 1);
}

VkImageAspectFlags aspect_of(VkFormat format, Plane plane) {
  const VkImageAspectFlags stencil = VK_IMAGE_ASPECT_STENCIL_BIT;
  return plane == Plane::kStencil ? stencil : format_info(format).aspects() & ~stencil;
}

std::vector<ImageId> shown_images(const Workload& workload) {
  if (!workload.presented.empty()) return workload.presented;
  std::vector<ImageId> images;
  const auto last = std::find_if(workload.passes.rbegin(), workload.passes.rend(),
                                 [](const PassWork& pass) { return !pass.attachments.empty(); });
  if (last == workload.passes.rend()) return images;
  for (const AttachmentWork& attachment : last->attachments) {
    if (attachment.samples == 1 && !format_info(attachment.format).has_depth()) {
      images.push_back(attachment.image);
    }
  }
  return images;
}

bool covers(const VkRect2D& outer, const VkRect2D& inner) {
  return span_holds(outer.offset.x, outer.extent.width, inner.offset.x, inner.extent.width) &&
         span_holds(outer.offset.y, outer.extent.height, inner.offset.y, inner.extent.height);
}

ImageRegion region_of(const PassWork& pass, const AttachmentWork& attachment, Plane plane) {
  return {
      attachment.image, attachment.mip_level, attachment.base_layer, pass.layers, pass.area, plane};
}

std::vector<ImageRegion> regions_of(const Workload& workload, const TransferEnd& end) {
  std::vector<ImageRegion> regions;
  if (end.image == kNone) return regions;
  const VkImageSubresourceLayers& part = end.subresource;
  for (const Plane plane : planes_of(workload.images[end.image].image.format)) {
    if (!has_plane(part.aspectMask, plane)) continue;
    const VkRect2D area{.extent = {end.extent.width, end.extent.height}};
    regions.push_back(
        {end.image, part.mipLevel, part.baseArrayLayer, part.layerCount, area, plane});
  }
  return regions;
}

ImageFlow::ImageFlow(const Workload& workload) : uses_(workload.images.size()) {
  const uint32_t pass_count = workload.passes.size();
  for (uint32_t pass = 0; pass < pass_count; ++pass) add_uses(workload, pass);
  for (const ImageId image : shown_images(workload)) read_anywhere(pass_count, image);
}

void ImageFlow::read_anywhere(uint32_t pass, ImageId image) {
  std::vector<Use>& uses = uses_[image];
  if (uses.empty() || uses.back().pass != pass || uses.back().access != Access::kReadAnywhere) {
    uses.push_back({pass, Access::kReadAnywhere});
  }
}

void ImageFlow::add_uses(const Workload& workload, uint32_t pass_index) {
  const PassWork& pass = workload.passes[pass_index];
  const auto add = [&](Access access, const ImageRegion& region) {
    uses_[region.image].push_back({pass_index, access, region});
  };
  for (const DrawWork& draw : pass.draws) {
    for (const ImageId image : draw.images_read) read_anywhere(pass_index, image);
  }
  for (const AttachmentWork& attachment : pass.attachments) {
    for (const Plane plane : planes_of(attachment.format)) {
      const VkAttachmentLoadOp load = load_op(attachment, plane);
      const Access access = load == VK_ATTACHMENT_LOAD_OP_LOAD       ? Access::kRead
                            : load == VK_ATTACHMENT_LOAD_OP_NONE_EXT ? Access::kUpdate
                                                                     : Access::kOverwrite;
      add(access, region_of(pass, attachment, plane));
    }
  }
  for (const DispatchWork& dispatch : pass.dispatches) {
    for (const ImageId image : dispatch.images_read) read_anywhere(pass_index, image);
    for (const ImageId image : dispatch.images_written) add(Access::kUpdate, {.image = image});
  }
  for (const Transfer& transfer : pass.transfers) {
    for (const ImageRegion& region : regions_of(workload, transfer.source)) {
      add(Access::kRead, region);
    }
    for (const ImageRegion& region : regions_of(workload, transfer.destination)) {
      add(Access::kOverwrite, region);
    }
  }
}

bool ImageFlow::touches(const Use& use, const ImageRegion& region) {
  const ImageRegion& used = use.region;
  return use.access == Access::kReadAnywhere ||
         (used.mip_level == region.mip_level && used.plane == region.plane &&
          spans_overlap(used.base_layer, used.layers, region.base_layer, region.layers));
}

bool ImageFlow::is_read_after(uint32_t pass, const ImageRegion& region) const {
  const std::vector<Use>& uses = uses_[region.image];
  const size_t next = std::ranges::upper_bound(uses, pass, {}, &Use::pass) - uses.begin();
  for (size_t step = 0; step < uses.size(); ++step) {
    const Use& use = uses[(next + step) % uses.size()];
    if (!touches(use, region)) continue;
    if (use.access == Access::kRead || use.access == Access::kReadAnywhere) return true;
    if (use.access == Access::kOverwrite && holds(use.region, region)) return false;
  }
  return false;
}

uint32_t ImageFlow::next_user(uint32_t pass, const ImageRegion& region) const {
  const std::vector<Use>& uses = uses_[region.image];
  const auto next = std::find_if(std::ranges::upper_bound(uses, pass, {}, &Use::pass), uses.end(),
                                 [&](const Use& use) { return touches(use, region); });
  return next == uses.end() ? kNone : next->pass;
}

bool ImageFlow::is_inherited(ImageId image) const {
  const std::vector<Use>& uses = uses_[image];
  return !uses.empty() &&
         (uses[0].access == Access::kRead || uses[0].access == Access::kReadAnywhere);
}

bool ImageFlow::is_written(ImageId image) const {
  return std::ranges::any_of(uses_[image],
                             [](const Use& use) { return use.access != Access::kReadAnywhere; });
}

}  // namespace tilecast::report
