#include "tile_model/tiles/attachments.h"

#include <algorithm>
#include <span>

#include "formats/format.h"

namespace tilecast {
namespace {

constexpr uint32_t kMinColourBytes = 4;
constexpr uint32_t kPackedDepthBits = 24;

bool contains(const std::vector<uint32_t>& attachments, uint32_t attachment) {
  return std::ranges::find(attachments, attachment) != attachments.end();
}

bool is_on_chip(std::span<const Subpass> subpasses, uint32_t attachment) {
  return std::ranges::any_of(subpasses, [&](const Subpass& subpass) {
    return renders_to(subpass, attachment) || reads_as_input(subpass, attachment);
  });
}

PixelBytes bytes_of_subpasses(const PassWork& pass, std::span<const Subpass> subpasses,
                              const TileHandling& tiles) {
  PixelBytes bytes;
  for (uint32_t index = 0; index < pass.attachments.size(); ++index) {
    if (!is_on_chip(subpasses, index)) continue;
    const AttachmentWork& attachment = pass.attachments[index];
    const FormatInfo& format = format_info(attachment.format);
    const double samples = hardware_samples(attachment.samples, tiles);
    if (format.has_depth() || format.has_stencil()) {
      // A tile buffer has a store of its own for stencil.
      bytes.depth_stencil +=
          samples * plane_bytes(attachment.format, true, tiles.sizing == TileSizing::kBins);
    } else {
      bytes.colour += samples * std::max(format.block_bytes, kMinColourBytes);
    }
  }
  return bytes;
}

}  // namespace

uint32_t hardware_samples(uint32_t samples, const TileHandling& tiles) {
  return samples > 1 ? std::max(samples, tiles.min_multisamples) : 1;
}

double plane_bytes(VkFormat format, bool depth_or_colour, bool stencil) {
  const FormatInfo& info = format_info(format);
  if (!info.has_stencil()) return depth_or_colour ? info.block_bytes : 0;
  if (info.depth_bits == kPackedDepthBits) return depth_or_colour || stencil ? 4 : 0;
  return ((depth_or_colour ? info.depth_bits : 0) + (stencil ? info.stencil_bits : 0)) / 8.0;
}

bool renders_to(const Subpass& subpass, uint32_t attachment) {
  return subpass.depth_stencil == attachment || contains(subpass.colours, attachment);
}

bool reads_as_input(const Subpass& subpass, uint32_t attachment) {
  return contains(subpass.inputs, attachment);
}

bool resolves_to(const Subpass& subpass, uint32_t attachment) {
  return subpass.depth_stencil_resolve == attachment || contains(subpass.resolves, attachment);
}

bool subpasses_merge(const PassWork& pass, const TileHandling& tiles) {
  if (pass.subpasses.size() <= 1) return true;
  uint32_t colours = 0;
  uint32_t depths = 0;
  uint32_t sample_counts = 0;  // a bit for each
  bool share_data = false;
  for (uint32_t index = 0; index < pass.attachments.size(); ++index) {
    const auto users = std::ranges::count_if(pass.subpasses, [&](const Subpass& subpass) {
      return is_on_chip({&subpass, 1}, index);
    });
    if (users == 0) continue;
    const AttachmentWork& attachment = pass.attachments[index];
    ++(format_info(attachment.format).aspects() == VK_IMAGE_ASPECT_COLOR_BIT ? colours : depths);
    sample_counts |= attachment.samples;
    share_data |= users > 1;
  }
  const bool one_sample_count = (sample_counts & (sample_counts - 1)) == 0;
  return share_data && depths <= 1 && one_sample_count && colours <= tiles.max_merged_attachments;
}

PixelBytes tile_memory_bytes(const PassWork& pass, bool merged, const TileHandling& tiles) {
  if (merged) return bytes_of_subpasses(pass, pass.subpasses, tiles);
  PixelBytes most;
  for (const Subpass& subpass : pass.subpasses) {
    const PixelBytes bytes = bytes_of_subpasses(pass, {&subpass, 1}, tiles);
    most = {std::max(most.colour, bytes.colour), std::max(most.depth_stencil, bytes.depth_stencil)};
  }
  return most;
}

}  // namespace tilecast
