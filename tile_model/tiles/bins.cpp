// Adreno: the fewest bins that fit GMEM, unless rendering straight to memory moves fewer bytes.
// The rules are those of Mesa's Turnip.
#include <algorithm>
#include <cstdlib>
#include <tuple>

#include "tile_model/tiles/layout.h"
#include "tile_model/tiles/tile_traffic.h"

namespace tilecast {
namespace {

// What the driver charges binned rendering, for each byte that it loads or stores and for each
// byte that its draws would have moved in memory.
constexpr double kBinTransferWeight = 1.1;
constexpr double kBinDrawWeight = 0.1;

// With no columns if not even the smallest bin fits.
TileLayout fewest_bins(VkExtent2D area, double capacity_px, const BinMemory& bins) {
  const auto rank = [](const TileLayout& layout) {
    return std::tuple(uint64_t{layout.columns} * layout.rows,
                      std::abs(int64_t{layout.width_px} - layout.height_px));
  };
  TileLayout best = {.mode = RenderMode::kBins};
  const uint32_t step_x = bins.align_width_px;
  const uint32_t step_y = bins.align_height_px;
  for (uint32_t width = step_x; width <= bins.max_side_px && width - step_x < area.width;
       width += step_x) {
    const auto tallest =
        static_cast<uint32_t>(std::min<double>(capacity_px / width, bins.max_side_px));
    if (tallest < step_y) break;
    const uint32_t rows = divide_up(area.height, tallest / step_y * step_y);
    const TileLayout layout = {
        .mode = RenderMode::kBins,
        .width_px = width,
        .height_px = divide_up(area.height, uint64_t{rows} * step_y) * step_y,
        .columns = divide_up(area.width, width),
        .rows = rows};
    if (best.columns == 0 || rank(layout) < rank(best)) best = layout;
  }
  return best;
}

bool direct_is_cheaper(const PassWork& pass, const PricingContext& context) {
  double draw_bytes = 0;
  for (const DrawWork& draw : pass.draws) {
    for_each_target(pass, draw, [&](uint32_t index) {
      draw_bytes +=
          static_cast<double>(draw.fragments.samples_passed) *
          sample_traffic(pass.attachments[index], context.traits[draw.state]).total_bytes();
    });
  }
  double direct_pixel_bytes = 0;
  double binned_pixel_bytes = 0;
  for (uint32_t index = 0; index < pass.attachments.size(); ++index) {
    const AttachmentBytes bytes = attachment_bytes(pass, index, context.gpu.tiles);
    direct_pixel_bytes +=
        bytes.cleared + bytes.resolved_from + (bytes.resolved_from > 0 ? bytes.stored : 0);
    binned_pixel_bytes += bytes.loaded + bytes.stored;
  }
  const double pixels = area_pixels(pass);
  return pixels * direct_pixel_bytes + draw_bytes <=
         kBinTransferWeight * pixels * binned_pixel_bytes + kBinDrawWeight * draw_bytes;
}

}  // namespace

TileLayout fit_bins(const PassWork& pass, const PixelBytes& bytes, const PricingContext& context) {
  const BinMemory& bins = context.gpu.bins;
  const VkExtent2D area = {std::max(pass.area.extent.width, 1U),
                           std::max(pass.area.extent.height, 1U)};
  const TileLayout direct = {.mode = RenderMode::kDirect,
                             .width_px = area.width,
                             .height_px = area.height,
                             .columns = 1,
                             .rows = 1,
                             .sorts_primitives = false};
  uint64_t draws = 0;
  for (const DrawWork& draw : pass.draws) {
    if ((context.workload.states[draw.state].other_stages &
         VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT) != 0) {
      return direct;
    }
    // Qualcomm's driver bins a single draw of many instances.
    draws += std::max(draw.sub_draws, draw.instances);
  }
  if (draws < bins.min_draws || direct_is_cheaper(pass, context)) return direct;
  const double pixel_bytes = std::max(1.0, (bytes.colour + bytes.depth_stencil) * pass.layers);
  TileLayout binned = fewest_bins(area, bins.memory_kib * kBytesPerKib / pixel_bytes, bins);
  binned.sorts_primitives = uint64_t{binned.columns} * binned.rows > bins.max_unsorted;
  return binned.columns == 0 ? direct : binned;
}

}  // namespace tilecast
