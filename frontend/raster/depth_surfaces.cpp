#include "frontend/raster/depth_surfaces.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "formats/format.h"

namespace tilecast::frontend {
namespace {

constexpr VkImageAspectFlags kDepthAndStencil =
    VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT;
constexpr PixelRect kEverywhere{0, 0, kMaxSidePx - 1, kMaxSidePx - 1};

void add_event(DepthSurfaces& surfaces, const Frame& frame, ImageId image_id, uint32_t level,
               const DepthEvent& event) {
  const Image& image = frame.images[image_id];
  if ((format_info(image.format).aspects() & kDepthAndStencil) == 0) return;
  DepthSurface& surface =
      surfaces
          .try_emplace({image_id, level}, image.format, std::clamp(image.samples, 1U, 16U),
                       mip_extent(image.extent, level))
          .first->second;
  if ((event.aspects & kDepthAndStencil) != 0) surface.events.push_back(event);
}

void add_render_events(DepthSurfaces& surfaces, const Frame& frame, uint32_t pass_index) {
  const Pass& pass = frame.passes[pass_index];
  const auto add = [&](const Attachment& attachment, DepthEvent event) {
    const ImageView& view = frame.views[attachment.view];
    event.pass = pass_index;
    event.first_layer += view.range.baseArrayLayer;
    event.layers = std::min(event.layers, view.range.layerCount);
    add_event(surfaces, frame, view.image, view.range.baseMipLevel, event);
  };
  for (const Attachment& attachment : pass.attachments) {
    const auto add_aspect = [&](VkImageAspectFlags aspect, VkAttachmentLoadOp op, BlobId loaded) {
      const bool clears = op == VK_ATTACHMENT_LOAD_OP_CLEAR;
      add(attachment, {.layers = VK_REMAINING_ARRAY_LAYERS,
                       .area = clears ? to_pixel_rect(pass.area) : kEverywhere,
                       .aspects = clears || loaded != kNoBlob ? aspect : 0,
                       .clear = attachment.clear.depthStencil,
                       .loaded = clears ? kNoBlob : loaded});
    };
    add_aspect(VK_IMAGE_ASPECT_DEPTH_BIT, attachment.load, attachment.loaded_depth);
    add_aspect(VK_IMAGE_ASPECT_STENCIL_BIT, attachment.stencil_load, attachment.loaded_stencil);
  }
  for (const AttachmentClear& clear : pass.clears) {
    const bool every_view = pass.subpasses[clear.subpass].view_mask != 0;
    add(pass.attachments[clear.attachment],
        {.before_draw = clear.before_draw,
         .first_layer = clear.rect.baseArrayLayer,
         .layers = every_view ? VK_REMAINING_ARRAY_LAYERS : clear.rect.layerCount,
         .area = to_pixel_rect(clear.rect.rect),
         .aspects = clear.aspects,
         .clear = clear.value.depthStencil});
  }
}

// Calls visit(index in the bin, x, y) for each sample in `area`, which is on the screen.
template <typename Visit>
void for_each_sample(const PixelRect& area, uint32_t samples, Visit visit) {
  for (uint32_t sample = 0; sample < samples; ++sample) {
    for (int32_t y = area.top; y <= area.bottom; ++y) {
      for (int32_t x = area.left; x <= area.right; ++x) {
        const int32_t block =
            y % kBinSidePx / kBlockSidePx * kBinSideBlocks + x % kBinSidePx / kBlockSidePx;
        visit(sample * kBinPixels + block * kBlockPixels + y % kBlockSidePx * kBlockSidePx +
                  x % kBlockSidePx,
              x, y);
      }
    }
  }
}

template <typename Value>
void clear_area(std::vector<Value>& values, const PixelRect& area, bool whole_bin, Value value) {
  if (whole_bin) return static_cast<void>(std::ranges::fill(values, value));
  for_each_sample(area, values.size() / kBinPixels,
                  [&](size_t at, int32_t /*x*/, int32_t /*y*/) { values[at] = value; });
}

void load_area(const DepthEvent& event, const DepthSurface& surface,
               std::span<const std::byte> rows, const PixelRect& area, DepthBin& bin) {
  const size_t texel_bytes = aspect_block_bytes(surface.format, event.aspects);
  const bool depth = event.aspects == VK_IMAGE_ASPECT_DEPTH_BIT;
  if (depth ? bin.depth.empty() : bin.stencil.empty()) return;
  for_each_sample(area, bin.samples, [&](size_t at, int32_t x, int32_t y) {
    const size_t offset = (size_t{surface.extent.width} * (y - area.top) + x) * texel_bytes;
    uint32_t bits = 0;
    if (offset + texel_bytes <= rows.size()) std::memcpy(&bits, &rows[offset], texel_bytes);
    if (!depth) {
      bin.stencil[at] = static_cast<int32_t>(bits);
    } else if (bin.depth_steps == 0) {
      bin.depth[at] = std::bit_cast<float>(bits);
    } else {
      bin.depth[at] = static_cast<float>(bits & static_cast<uint32_t>(bin.depth_steps));
    }
  });
}

}  // namespace

DepthSurfaces find_depth_surfaces(const Frame& frame) {
  DepthSurfaces surfaces;
  for (uint32_t pass = 0; pass < frame.passes.size(); ++pass) {
    add_render_events(surfaces, frame, pass);
    for (const Transfer& transfer : frame.passes[pass].transfers) {
      const TransferEnd& target = transfer.destination;
      if (transfer.kind != TransferKind::kClear || target.image == kNone) continue;
      add_event(surfaces, frame, target.image, target.subresource.mipLevel,
                {pass, 0, target.subresource.baseArrayLayer, target.subresource.layerCount,
                 kEverywhere, target.subresource.aspectMask, transfer.clear.depthStencil});
    }
  }
  return surfaces;
}

void BinSurfaces::begin_bin(int32_t left_px, int32_t top_px) {
  left_px_ = left_px;
  top_px_ = top_px;
  live_count_ = 0;
}

DepthBin* BinSurfaces::for_draw(const DepthSurfaces& surfaces, const PreparedDraw& draw,
                                uint32_t layer) {
  const uint32_t attachment = draw.pass.subpasses[draw.draw.subpass].depth_stencil;
  const DepthStencilState& tests = draw.state.depth_stencil;
  if (attachment == kNone || !(tests.depth_test || tests.stencil_test || tests.depth_bounds_test)) {
    return nullptr;
  }
  const ImageView& view = draw.frame.views[draw.pass.attachments[attachment].view];
  const auto found = surfaces.find({view.image, view.range.baseMipLevel});
  if (found == surfaces.end()) return nullptr;
  Live& live = find(found->second, view.range.baseArrayLayer + layer);
  const std::vector<DepthEvent>& events = found->second.events;
  for (; live.next_event < events.size(); ++live.next_event) {
    const DepthEvent& event = events[live.next_event];
    if (std::pair(event.pass, event.before_draw) > std::pair(draw.pass_index, draw.index_in_pass))
      break;
    if (live.layer - event.first_layer < event.layers) apply(event, *draw.frame.blobs, live);
  }
  return &live.bin;
}

BinSurfaces::Live& BinSurfaces::find(const DepthSurface& surface, uint32_t layer) {
  for (size_t i = live_count_; i-- > 0;) {
    if (live_[i].surface == &surface && live_[i].layer == layer) return live_[i];
  }
  if (live_count_ == live_.size()) live_.emplace_back();
  Live& live = live_[live_count_++];
  live.surface = &surface;
  live.layer = layer;
  live.next_event = 0;
  const FormatInfo& format = format_info(surface.format);
  DepthBin& bin = live.bin;
  bin.samples = surface.samples;
  bin.depth_steps = format.depth_bits >= 32 ? 0 : static_cast<float>((1U << format.depth_bits) - 1);
  const size_t size = size_t{kBinPixels} * surface.samples;
  bin.depth.assign(format.has_depth() ? size : 0, 0);
  bin.stencil.assign(format.has_stencil() ? size : 0, 0);
  return live;
}

void BinSurfaces::apply(const DepthEvent& event, const BlobSource& blobs, Live& live) const {
  const DepthSurface& surface = *live.surface;
  const PixelRect bin_area =
      intersect({left_px_, top_px_, left_px_ + kBinSidePx - 1, top_px_ + kBinSidePx - 1},
                to_pixel_rect({{}, {surface.extent.width, surface.extent.height}}));
  const PixelRect area = intersect(bin_area, event.area);
  if (area.empty()) return;
  DepthBin& bin = live.bin;
  if (event.loaded != kNoBlob) {
    const uint64_t row_bytes =
        uint64_t{surface.extent.width} * aspect_block_bytes(surface.format, event.aspects);
    const uint64_t first_row =
        uint64_t{live.layer - event.first_layer} * surface.extent.height + area.top;
    return load_area(event, surface,
                     blobs.read(event.loaded, first_row * row_bytes, area.height() * row_bytes),
                     area, bin);
  }
  const bool whole_bin = area.width() == bin_area.width() && area.height() == bin_area.height();
  if ((event.aspects & VK_IMAGE_ASPECT_DEPTH_BIT) != 0) {
    const float depth = event.clear.depth;
    clear_area(bin.depth, area, whole_bin,
               bin.depth_steps == 0 ? depth : std::nearbyint(depth * bin.depth_steps));
  }
  if ((event.aspects & VK_IMAGE_ASPECT_STENCIL_BIT) != 0) {
    clear_area(bin.stencil, area, whole_bin, static_cast<int32_t>(event.clear.stencil & 0xFF));
  }
}

}  // namespace tilecast::frontend
