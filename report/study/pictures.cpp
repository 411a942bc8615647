#include "report/study/pictures.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "formats/format.h"
#include "formats/picture.h"
#include "report/study/priced_frame.h"

namespace tilecast::report {
namespace {

constexpr uint8_t kOpaque = 255;
// So that a few outliers do not leave the rest of a heatmap dark.
constexpr double kHottestQuantile = 0.995;

Picture attachment_picture(const Frame& frame, const Attachment& attachment) {
  const ImageView& view = frame.views[attachment.view];
  const VkExtent3D extent = mip_extent(frame.images[view.image].extent, view.range.baseMipLevel);
  const VkImageAspectFlags aspects = format_info(view.format).aspects();
  const uint64_t bytes = level_bytes(view.format, aspects, {extent.width, extent.height, 1});
  if (bytes == 0 || frame.blobs->size_bytes(attachment.after_pass) < bytes) return {};
  Picture picture{extent.width, extent.height,
                  to_picture({frame.blobs->read(attachment.after_pass, 0, bytes),
                              aspect_format(view.format, aspects), extent.width, extent.height})};
  for (size_t alpha = 3; alpha < picture.rgba.size(); alpha += 4) picture.rgba[alpha] = kOpaque;
  return picture;
}

bool is_colour(const Frame& frame, const Attachment& attachment) {
  return format_info(frame.views[attachment.view].format).aspects() == VK_IMAGE_ASPECT_COLOR_BIT;
}

// The first captured contents of the attachment's image from that pass on; null if there are none.
const Attachment* next_stored(const Frame& frame, uint32_t first_pass, const Attachment& wanted) {
  const ImageView& view = frame.views[wanted.view];
  for (const Pass& pass : std::span(frame.passes).subspan(first_pass)) {
    for (const Attachment& attachment : pass.attachments) {
      const ImageView& other = frame.views[attachment.view];
      if (attachment.after_pass != kNoBlob && other.image == view.image &&
          other.range.baseMipLevel == view.range.baseMipLevel &&
          other.range.baseArrayLayer == view.range.baseArrayLayer) {
        return &attachment;
      }
    }
  }
  return nullptr;
}

Picture cell_picture(const Heatmap& map, const auto& colour_of) {
  Picture picture{map.columns, map.rows};
  for (const CellCost& cell : map.cells) {
    const uint32_t colour = colour_of(cell);
    picture.rgba.insert(picture.rgba.end(),
                        {uint8_t(colour >> 16), uint8_t(colour >> 8), uint8_t(colour), kOpaque});
  }
  return picture;
}

}  // namespace

Picture pass_picture(const Frame& frame, uint32_t pass) {
  for (const bool colour : {true, false}) {
    for (const Attachment& attachment : frame.passes[pass].attachments) {
      if (is_colour(frame, attachment) != colour) continue;
      if (const Attachment* stored = next_stored(frame, pass, attachment))
        return attachment_picture(frame, *stored);
    }
  }
  return {};
}

Picture frame_picture(const Frame& frame) {
  const Attachment* best = nullptr;
  bool best_is_presented = false;
  for (const Pass& pass : frame.passes) {
    for (const Attachment& attachment : pass.attachments) {
      if (attachment.after_pass == kNoBlob || !is_colour(frame, attachment)) continue;
      const bool presented =
          std::ranges::count(frame.presented, frame.views[attachment.view].image) > 0;
      if (!presented && best_is_presented) continue;
      best = &attachment;
      best_is_presented = presented;
    }
  }
  return best == nullptr ? Picture() : attachment_picture(frame, *best);
}

uint32_t heat_colour(double share) {
  constexpr std::array<uint32_t, 5> kStops = {0x10102A, 0x57186B, 0xBB3754, 0xF98C10, 0xFCF8A8};
  const double position = std::clamp(share, 0.0, 1.0) * (kStops.size() - 1);
  const size_t below = std::min<size_t>(position, kStops.size() - 2);
  uint32_t colour = 0;
  for (const int shift : {16, 8, 0}) {
    const double level = std::lerp(double(kStops[below] >> shift & 0xFF),
                                   double(kStops[below + 1] >> shift & 0xFF), position - below);
    colour |= static_cast<uint32_t>(std::lround(level)) << shift;
  }
  return colour;
}

HeatPicture heat_picture(const Heatmap& map, float CellCost::*measure) {
  std::vector<float> values;
  for (const CellCost& cell : map.cells) {
    if (cell.*measure > 0) values.push_back(cell.*measure);
  }
  std::ranges::sort(values);
  const float most =
      values.empty() ? 0 : values[static_cast<size_t>(values.size() * kHottestQuantile)];
  const auto colour_of = [&](const CellCost& cell) {
    return heat_colour(most > 0 ? cell.*measure / most : 0);
  };
  return {cell_picture(map, colour_of), most};
}

Picture bottleneck_picture(const Heatmap& map) {
  return cell_picture(map, [](const CellCost& cell) { return unit_colour(cell.bottleneck); });
}

}  // namespace tilecast::report
