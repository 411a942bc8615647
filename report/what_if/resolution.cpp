#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>
#include <utility>

#include "base/error.h"
#include "formats/format.h"
#include "report/edits/image_flow.h"
#include "report/edits/state_changer.h"
#include "report/what_if/frame_edits.h"

namespace tilecast::report {
namespace {

constexpr uint32_t kMaxSidePx = 16384;

uint32_t scaled(uint32_t length, double scale) {
  return std::clamp(std::round(length * scale), 1.0, double{INT32_MAX});
}

VkRect2D scaled(const VkRect2D& rect, Scale scale) {
  const auto offset = [](int32_t px, double factor) {
    return static_cast<int32_t>(std::clamp<double>(px * factor, INT32_MIN, INT32_MAX));
  };
  if (rect.extent.width == 0 || rect.extent.height == 0) return rect;
  return {{offset(rect.offset.x, scale.x), offset(rect.offset.y, scale.y)},
          {scaled(rect.extent.width, scale.x), scaled(rect.extent.height, scale.y)}};
}

// Halving for a chain of blurs rounds each side by up to a pixel.
bool has_shape_of(VkExtent3D image, VkExtent2D screen) {
  const double skew = double(image.width) * screen.height - double(image.height) * screen.width;
  return image.depth == 1 && std::abs(skew) <= std::max(screen.width, screen.height);
}

std::vector<bool> screen_images(const Workload& workload) {
  const VkExtent2D screen = screen_extent(workload);
  std::vector<bool> chosen(workload.images.size());
  const auto consider = [&](ImageId id) {
    const Image& image = workload.images[id].image;
    const FormatInfo& format = format_info(image.format);
    const bool shadow_map = format.has_depth() && image.extent.width != screen.width;
    if (has_shape_of(image.extent, screen) && !shadow_map && format.block_width == 1) {
      chosen[id] = true;
    }
  };
  for (const PassWork& pass : workload.passes) {
    for (const AttachmentWork& attachment : pass.attachments) consider(attachment.image);
    for (const DispatchWork& dispatch : pass.dispatches) {
      std::ranges::for_each(dispatch.images_written, consider);
    }
    for (const Transfer& transfer : pass.transfers) {
      const ImageId from = transfer.source.image;
      if (from != kNone && chosen[from] && transfer.destination.image != kNone) {
        consider(transfer.destination.image);
      }
    }
  }
  return chosen;
}

ImageId image_of(const Frame& frame, const Attachment& attachment) {
  return frame.views[attachment.view].image;
}

// A pass's attachments share one size, so resizing one resizes all.
std::vector<bool> images_to_resize(const FrameEdit& edit) {
  const Frame& frame = edit.frame;
  std::vector<bool> chosen;
  if (edit.whole_frame) chosen = screen_images(edit.original);
  chosen.resize(frame.images.size());
  for (bool grew = true; std::exchange(grew, false);) {
    for (uint32_t index = 0; index < frame.passes.size(); ++index) {
      const std::vector<Attachment>& attachments = frame.passes[index].attachments;
      const auto is_chosen = [&](const Attachment& a) -> bool {
        return chosen[image_of(frame, a)];
      };
      const bool selected = !edit.whole_frame && edit.selection.has_pass(index);
      if (!selected && std::ranges::none_of(attachments, is_chosen)) continue;
      grew |= !std::ranges::all_of(attachments, is_chosen);
      for (const Attachment& attachment : attachments) chosen[image_of(frame, attachment)] = true;
    }
  }
  return chosen;
}

class Resizer {
 public:
  Resizer(const FrameEdit& edit, Scale scale)
      : edit_(edit), frame_(edit.frame), chosen_(images_to_resize(edit)), old_(frame_.images) {
    for (ImageId id = 0; id < frame_.images.size(); ++id) {
      if (!chosen_[id]) continue;
      VkExtent3D& extent = frame_.images[id].extent;
      extent = {scaled(extent.width, scale.x), scaled(extent.height, scale.y), extent.depth};
      if (std::max(extent.width, extent.height) > kMaxSidePx) {
        throw InputError(fmt::format("an image would be {}x{} pixels, and the limit is {} a side",
                                     extent.width, extent.height, kMaxSidePx));
      }
    }
  }

  void resize_all() {
    for (ImageView& view : frame_.views) {
      for (uint32_t level = 0; chosen_[view.image] && level < view.mips.size(); ++level) {
        resample(view.mips[level], view, level, view.range.aspectMask);
      }
    }
    for (uint32_t index = 0; index < frame_.passes.size(); ++index) {
      Pass& pass = frame_.passes[index];
      if (!pass.attachments.empty() && chosen_[image_of(frame_, pass.attachments[0])]) {
        resize_render_pass(pass);
      }
      for (uint32_t i = 0; i < pass.dispatches.size(); ++i) {
        resize_dispatch(pass.dispatches[i], edit_.original.passes[index].dispatches[i]);
      }
      for (Transfer& transfer : pass.transfers) resize_transfer(transfer);
    }
  }

 private:
  Scale scale_of(ImageId image, uint32_t level) const {
    const VkExtent3D from = mip_extent(old_[image].extent, level);
    const VkExtent3D to = mip_extent(frame_.images[image].extent, level);
    return {double(to.width) / from.width, double(to.height) / from.height};
  }

  void resample(BlobId& blob, const ImageView& view, uint32_t level, VkImageAspectFlags aspect) {
    if (blob == kNoBlob) return;
    const VkExtent3D from = mip_extent(old_[view.image].extent, view.range.baseMipLevel + level);
    const auto [entry, is_new] = resampled_.try_emplace({blob, from.width}, kNoBlob);
    const size_t texel_bytes = aspect_block_bytes(old_[view.image].format, aspect);
    if (is_new && texel_bytes != 0) {
      const VkExtent3D to =
          mip_extent(frame_.images[view.image].extent, view.range.baseMipLevel + level);
      entry->second =
          edit_.blobs.add(nearest_texels(edit_.blobs.read_all(blob), texel_bytes, from, to));
    }
    blob = entry->second;
  }

  static std::vector<std::byte> nearest_texels(std::span<const std::byte> texels,
                                               size_t texel_bytes, VkExtent3D from, VkExtent3D to) {
    const size_t layers = texels.size() / (texel_bytes * from.width * from.height);
    std::vector<std::byte> result(layers * to.height * to.width * texel_bytes);
    std::byte* next = result.data();
    for (size_t y = 0; y < layers * to.height; ++y) {
      const std::byte* row = &texels[y * from.height / to.height * from.width * texel_bytes];
      for (size_t x = 0; x < to.width; ++x, next += texel_bytes) {
        std::memcpy(next, row + x * from.width / to.width * texel_bytes, texel_bytes);
      }
    }
    return result;
  }

  void resize_render_pass(Pass& pass) {
    const ImageView& first = frame_.views[pass.attachments[0].view];
    const Scale scale = scale_of(first.image, first.range.baseMipLevel);
    pass.area = scaled(pass.area, scale);
    for (AttachmentClear& clear : pass.clears) clear.rect.rect = scaled(clear.rect.rect, scale);
    for (Attachment& attachment : pass.attachments) {
      const ImageView& view = frame_.views[attachment.view];
      resample(attachment.loaded_depth, view, 0, VK_IMAGE_ASPECT_DEPTH_BIT);
      resample(attachment.loaded_stencil, view, 0, VK_IMAGE_ASPECT_STENCIL_BIT);
      attachment.after_pass = attachment.before_frame = kNoBlob;
    }
    StateChanger states(frame_.states, [&](DrawState& state) {
      state.viewport.x *= scale.x;
      state.viewport.width *= scale.x;
      state.viewport.y *= scale.y;
      state.viewport.height *= scale.y;
      state.scissor = scaled(state.scissor, scale);
    });
    for (Draw& draw : pass.draws) states.apply(draw.state);
  }

  void resize_dispatch(Dispatch& dispatch, const DispatchWork& work) const {
    const auto image =
        std::ranges::find_if(work.images_written, [&](ImageId id) -> bool { return chosen_[id]; });
    if (image == work.images_written.end()) return;
    const Scale scale = scale_of(*image, 0);
    const bool in_a_row = dispatch.groups[1] == 1;
    dispatch.groups[0] = scaled(dispatch.groups[0], in_a_row ? scale.x * scale.y : scale.x);
    if (!in_a_row) dispatch.groups[1] = scaled(dispatch.groups[1], scale.y);
  }

  void resize_transfer(Transfer& transfer) const {
    const auto is_chosen = [&](const TransferEnd& end) {
      return end.image != kNone && chosen_[end.image];
    };
    const TransferEnd lead = is_chosen(transfer.source) ? transfer.source : transfer.destination;
    if (!is_chosen(lead)) return;
    for (TransferEnd* end : {&transfer.source, &transfer.destination}) {
      // Only a blit can have ends of different sizes.
      if (!is_chosen(*end) && transfer.kind == TransferKind::kBlit) continue;
      const TransferEnd& sized = is_chosen(*end) ? *end : lead;
      const Scale scale = scale_of(sized.image, sized.subresource.mipLevel);
      end->extent.width = scaled(end->extent.width, scale.x);
      end->extent.height = scaled(end->extent.height, scale.y);
      end->size_bytes = std::llround(end->size_bytes * scale.x * scale.y);
    }
  }

  const FrameEdit& edit_;
  Frame& frame_;
  std::vector<bool> chosen_;
  std::vector<Image> old_;
  // By blob and width, because images of different shapes can share their bytes.
  std::map<std::pair<BlobId, uint32_t>, BlobId> resampled_;
};

}  // namespace

VkExtent2D screen_extent(const Workload& workload) {
  const std::vector<ImageId> shown = shown_images(workload);
  if (shown.empty()) return {};
  const VkExtent3D extent = workload.images[shown[0]].image.extent;
  return {extent.width, extent.height};
}

void scale_resolution(const FrameEdit& edit, Scale scale) { Resizer(edit, scale).resize_all(); }

}  // namespace tilecast::report
