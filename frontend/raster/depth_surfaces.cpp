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
  DepthSurface& surface = surfaces
                              .try_emplace({image_id, level}, image.format,
                                           std::clamp(image.samples, 1U, kMaxPatternSamples),
                                           mip_extent(image.extent, level))
                              .first->second;
  if ((event.aspects & VK_IMAGE_ASPECT_DEPTH_BIT) != 0) surface.depth_events.push_back(event);
  if ((event.aspects & VK_IMAGE_ASPECT_STENCIL_BIT) != 0) surface.stencil_events.push_back(event);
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

// Sets each sample in `area`, which is on the screen, to value_at(x, y).
template <typename Value, typename ValueAt>
void set_area(std::vector<Value>& values, const PixelRect& area, ValueAt value_at) {
  for (size_t sample_start = 0; sample_start < values.size(); sample_start += kBinPixels) {
    for (auto y = static_cast<uint32_t>(area.top); y <= static_cast<uint32_t>(area.bottom); ++y) {
      Value* row =
          &values[sample_start + y % kBinSidePx / kBlockSidePx * kBinSideBlocks * kBlockPixels +
                  y % kBlockSidePx * kBlockSidePx];
      for (auto x = static_cast<uint32_t>(area.left); x <= static_cast<uint32_t>(area.right); ++x) {
        row[x % kBinSidePx / kBlockSidePx * kBlockPixels + x % kBlockSidePx] = value_at(x, y);
      }
    }
  }
}

// Depth is kept as floats and stencil as integers.
template <typename Value>
Value clear_value(const VkClearDepthStencilValue& clear, float depth_steps) {
  if constexpr (std::is_integral_v<Value>) return clear.stencil & 0xFF;
  const float depth = std::abs(clear.depth);
  return depth_steps == 0 ? depth : std::nearbyint(depth * depth_steps);
}

template <typename Value>
Value loaded_value(std::span<const std::byte> rows, size_t texel, size_t texel_bytes,
                   float depth_steps) {
  uint32_t bits = 0;
  if ((texel + 1) * texel_bytes <= rows.size())
    std::memcpy(&bits, &rows[texel * texel_bytes], texel_bytes);
  if constexpr (std::is_integral_v<Value>) return bits & 0xFF;
  return depth_steps == 0 ? std::abs(std::bit_cast<float>(bits))
                          : bits & static_cast<uint32_t>(depth_steps);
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
  const FormatInfo& format = format_info(live.surface->format);
  if (format.has_depth() && (tests.depth_test || tests.depth_bounds_test)) {
    const size_t events_before = live.next_depth_event;
    catch_up(draw, live, live.surface->depth_events, live.next_depth_event, live.bin.depth);
    if (live.next_depth_event != events_before) live.bin.changed_blocks = kWholeBlock;
  }
  if (format.has_stencil() && tests.stencil_test) {
    catch_up(draw, live, live.surface->stencil_events, live.next_stencil_event, live.bin.stencil);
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
  live.area = intersect({left_px_, top_px_, left_px_ + kBinSidePx - 1, top_px_ + kBinSidePx - 1},
                        to_pixel_rect({{}, {surface.extent.width, surface.extent.height}}));
  live.next_depth_event = live.next_stencil_event = 0;
  const uint32_t depth_bits = format_info(surface.format).depth_bits;
  live.bin.samples = surface.samples;
  live.bin.depth_steps = depth_bits >= 32 ? 0 : static_cast<float>((1U << depth_bits) - 1);
  live.bin.depth.clear();
  live.bin.stencil.clear();
  live.bin.changed_blocks = kWholeBlock;
  return live;
}

template <typename Value>
void BinSurfaces::catch_up(const PreparedDraw& draw, const Live& live,
                           std::span<const DepthEvent> events, size_t& next_event,
                           std::vector<Value>& values) {
  const auto area_of = [&](const DepthEvent& event) {
    return live.layer - event.first_layer < event.layers ? intersect(live.area, event.area)
                                                         : PixelRect{};
  };
  // What comes before an event that replaces the whole bin need not be unpacked.
  size_t first = next_event;
  for (; next_event < events.size(); ++next_event) {
    const DepthEvent& event = events[next_event];
    if (std::pair(event.pass, event.before_draw) > std::pair(draw.pass_index, draw.index_in_pass))
      break;
    if (area_of(event) == live.area) first = next_event;
  }
  const DepthSurface& surface = *live.surface;
  const float steps = live.bin.depth_steps;
  values.resize(size_t{kBinPixels} * surface.samples);
  for (const DepthEvent& event : events.subspan(first, next_event - first)) {
    const PixelRect area = area_of(event);
    if (area.empty()) continue;
    if (event.loaded != kNoBlob) {
      const size_t texel_bytes = aspect_block_bytes(surface.format, event.aspects);
      const uint64_t width = surface.extent.width;
      const uint64_t first_row =
          uint64_t{live.layer - event.first_layer} * surface.extent.height + area.top;
      const std::span rows = draw.frame.blobs->read(event.loaded, first_row * width * texel_bytes,
                                                    area.height() * width * texel_bytes);
      set_area(values, area, [&](uint32_t x, uint32_t y) {
        return loaded_value<Value>(rows, width * (y - area.top) + x, texel_bytes, steps);
      });
    } else if (const auto value = clear_value<Value>(event.clear, steps); area == live.area) {
      std::fill(values.begin(), values.end(), value);
    } else {
      set_area(values, area, [&](uint32_t /*x*/, uint32_t /*y*/) { return value; });
    }
  }
}

}  // namespace tilecast::frontend
