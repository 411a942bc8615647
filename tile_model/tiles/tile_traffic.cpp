#include "tile_model/tiles/tile_traffic.h"

#include <algorithm>

#include "formats/format.h"
#include "tile_model/memory/compression.h"
#include "tile_model/tiles/layout.h"

namespace tilecast {
namespace {

constexpr double kWordBytes = 4;  // what a core moves for one pixel in one step
constexpr uint32_t kCompressionBlockPixels = 16 * 16;

bool is_colour(const AttachmentWork& attachment) {
  return format_info(attachment.format).aspects() == VK_IMAGE_ASPECT_COLOR_BIT;
}

bool holds_whole_blocks(const TileLayout& layout) {
  return layout.mode != RenderMode::kTiles ||
         layout.width_px * layout.height_px >= kCompressionBlockPixels;
}

// How often an attachment goes through memory between subpasses that do not merge.
double round_trips(const PassWork& pass, uint32_t index, const TileLayout& layout) {
  if (layout.rounds == 1) return 0;
  const auto users = std::ranges::count_if(pass.subpasses, [&](const Subpass& subpass) {
    return renders_to(subpass, index) || reads_as_input(subpass, index);
  });
  return static_cast<double>(std::max<int64_t>(users - 1, 0));
}

bool can_skip_unchanged(const AttachmentWork& attachment, const TileLayout& layout,
                        const PricingContext& context) {
  if (!context.gpu.tiles.skips_unchanged || attachment.samples > 1 || !is_colour(attachment) ||
      !holds_whole_blocks(layout) || attachment.image >= context.workload.images.size()) {
    return false;
  }
  const Image& image = context.workload.images[attachment.image].image;
  return image.mip_levels == 1 && (image.usage & VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT) == 0;
}

double cleared_by_commands(const PassWork& pass) {
  double pixels = 0;
  for (const AttachmentClear& clear : pass.clears) {
    const VkExtent2D& size = clear.rect.rect.extent;
    pixels = std::max(pixels, static_cast<double>(size.width) * size.height * pass.layers);
  }
  return pixels;
}

}  // namespace

AttachmentBytes attachment_bytes(const PassWork& pass, uint32_t index, const TileHandling& tiles) {
  const AttachmentWork& attachment = pass.attachments[index];
  const double samples = hardware_samples(attachment.samples, tiles);
  const auto bytes_if = [&](auto main, auto stencil, auto wanted) {
    return samples * plane_bytes(attachment.format, main == wanted, stencil == wanted);
  };
  AttachmentBytes bytes;
  bool on_chip = false;
  for (const Subpass& subpass : pass.subpasses) {
    on_chip |= renders_to(subpass, index) || reads_as_input(subpass, index);
    if (!resolves_to(subpass, index)) continue;
    const auto slot = std::ranges::find(subpass.resolves, index) - subpass.resolves.begin();
    const uint32_t source =
        subpass.depth_stencil_resolve == index ? subpass.depth_stencil : subpass.colours[slot];
    if (source == kNone) continue;
    bytes.resolved_from = plane_bytes(attachment.format, true, true) *
                          hardware_samples(pass.attachments[source].samples, tiles);
  }
  if (on_chip && bytes.resolved_from == 0) {
    bytes.loaded = bytes_if(attachment.load, attachment.stencil_load, VK_ATTACHMENT_LOAD_OP_LOAD);
    bytes.cleared = bytes_if(attachment.load, attachment.stencil_load, VK_ATTACHMENT_LOAD_OP_CLEAR);
  }
  if (on_chip || bytes.resolved_from > 0) {
    bytes.stored =
        bytes_if(attachment.store, attachment.stencil_store, VK_ATTACHMENT_STORE_OP_STORE);
  }
  return bytes;
}

Traffic sample_traffic(const AttachmentWork& attachment, const DrawTraits& traits) {
  if (is_colour(attachment)) {
    const double bytes = traits.writes_colour ? plane_bytes(attachment.format, true, false) : 0;
    return {traits.blends ? bytes : 0, bytes};
  }
  const bool tests_stencil = traits.stencil_rejects || traits.writes_stencil;
  return {plane_bytes(attachment.format, traits.tests_depth, tests_stencil),
          plane_bytes(attachment.format, traits.writes_depth, traits.writes_stencil)};
}

double compress(const AttachmentWork& attachment, const TileLayout& layout,
                AttachmentEstimate& estimate, const PricingContext& context) {
  const FramebufferCompression& hardware = context.gpu.compression;
  estimate.uncompressed =
      attachment.image < context.workload.images.size()
          ? compression_loss(context.workload.images[attachment.image].image, hardware)
          : CompressionLoss::kLayout;
  if (estimate.uncompressed == CompressionLoss::kNone && !holds_whole_blocks(layout)) {
    estimate.uncompressed = CompressionLoss::kSmallTiles;
  }
  return stored_share(estimate.uncompressed, attachment.compressed_share, hardware);
}

TileTraffic tile_traffic(const PassWork& pass, const TileSummary& tiles, PassEstimate& estimate,
                         const PricingContext& context) {
  const TileHandling& handling = context.gpu.tiles;
  const TileLayout& layout = estimate.layout;
  const double pixels = area_pixels(pass);
  const double summary_tile_px = static_cast<double>(std::max(layout.width_px, kCellSidePx)) *
                                 std::max(layout.height_px, kCellSidePx);
  const double shaded_px = std::min(pixels, tiles.touched_tiles * summary_tile_px);
  const double touched_px =
      handling.skips_untouched ? std::min(pixels, shaded_px + cleared_by_commands(pass)) : pixels;

  TileTraffic traffic;
  double visited_px = touched_px;
  double loaded_words = 0;
  double stored_words = 0;
  for (uint32_t index = 0; index < pass.attachments.size(); ++index) {
    const AttachmentWork& work = pass.attachments[index];
    AttachmentEstimate& attachment = estimate.attachments[index];
    const AttachmentBytes bytes = attachment_bytes(pass, index, handling);
    const double share = compress(work, layout, attachment, context);
    const double between_subpasses = round_trips(pass, index, layout) * pixels *
                                     plane_bytes(work.format, true, true) *
                                     hardware_samples(work.samples, handling);
    const bool changes_all = bytes.cleared > 0 || bytes.resolved_from > 0;
    const double stored_px = changes_all ? pixels : touched_px;
    const double raw_loaded = bytes.loaded * stored_px + between_subpasses;
    const double raw_stored = bytes.stored * stored_px + between_subpasses;
    if (bytes.stored > 0) visited_px = std::max(visited_px, stored_px);
    if (can_skip_unchanged(work, layout, context)) {
      // The tiles that were never visited are among the unchanged ones.
      const double unchanged_px =
          std::max(0.0, work.unchanged_share * pixels - (pixels - stored_px));
      attachment.unchanged_bytes = bytes.stored * unchanged_px * share;
    }
    attachment.loaded_bytes = raw_loaded * share;
    attachment.stored_bytes = std::max(0.0, raw_stored * share - attachment.unchanged_bytes);
    traffic.loads.dram.read_bytes += attachment.loaded_bytes;
    traffic.stores.dram.write_bytes += attachment.stored_bytes;
    loaded_words += raw_loaded / kWordBytes;
    stored_words += raw_stored / kWordBytes;
  }
  const double spilled_bytes = layout.spilled_bytes_per_pixel * shaded_px;
  traffic.stores.dram += {spilled_bytes, spilled_bytes};

  const Rates& rates = context.rates;
  const double visited_tiles = layout.rounds * visited_px / (layout.width_px * layout.height_px);
  const double start_ms = visited_tiles * handling.start_cycles * tile_cycle_ms(context);
  traffic.loads.busy[Unit::kTileMemory] =
      loaded_words / handling.load_pixels_per_cycle * rates.core_cycle_ms;
  traffic.stores.busy[Unit::kTileMemory] =
      start_ms + stored_words / handling.write_pixels_per_cycle * rates.core_cycle_ms;
  traffic.busy_share = visited_px > 0 ? shaded_px / visited_px : 0;
  return traffic;
}

}  // namespace tilecast
