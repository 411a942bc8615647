#include "frontend/analysis/stored_pixels.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <tuple>

#include "formats/compressibility.h"
#include "formats/format.h"
#include "parallel/loops.h"

namespace tilecast::frontend {
namespace {

// Unpacking whole images would take longer than all else, so evenly spaced rows of cells stand in.
constexpr uint64_t kMaxBands = 5;
constexpr uint64_t kCellRowsPerBand = 8;

struct Band {
  const Attachment* attachment = nullptr;
  AttachmentWork* work = nullptr;
  Pixels pixels;  // its bytes are read later
  uint64_t offset_bytes = 0;
  float weight = 0;
  float compressed_share = 1;
  float unchanged_share = 0;
};

void append_bands(const Frame& frame, const Attachment& attachment, AttachmentWork& work,
                  std::vector<Band>& bands) {
  const ImageView& view = frame.views[attachment.view];
  const VkExtent3D extent = mip_extent(frame.images[view.image].extent, view.range.baseMipLevel);
  const VkFormat format = aspect_format(view.format, format_info(view.format).aspects());
  const uint64_t row_bytes = uint64_t{extent.width} * format_info(format).block_bytes;
  if (row_bytes == 0) return;
  const uint64_t rows = frame.blobs->size_bytes(attachment.after_pass) / row_bytes;
  if (rows == 0) return;
  const uint64_t cell_rows = std::max<uint64_t>(rows / kCellSidePx, 1);
  const uint64_t count = std::min(kMaxBands, (cell_rows + kCellRowsPerBand - 1) / kCellRowsPerBand);
  const auto height = static_cast<uint32_t>(std::min<uint64_t>(rows, kCellSidePx));
  for (uint64_t i = 0; i < count; ++i) {
    const uint64_t cell_row = (2 * i + 1) * cell_rows / (2 * count);
    bands.push_back({&attachment,
                     &work,
                     {{}, format, extent.width, height},
                     cell_row * kCellSidePx * row_bytes,
                     1 / static_cast<float>(count)});
  }
  work.compressed_share = 0;
}

float share_of_equal_cells(const Pixels& pixels, std::span<const std::byte> other) {
  if (other.size() != pixels.bytes.size()) return 0;
  const size_t row_bytes = other.size() / pixels.height;
  const size_t cell_bytes = size_t{kCellSidePx} * format_info(pixels.format).block_bytes;
  uint32_t cells = 0;
  uint32_t equal_cells = 0;
  for (size_t left = 0; left < row_bytes; left += cell_bytes, ++cells) {
    bool equal = true;
    for (size_t at = left; equal && at < other.size(); at += row_bytes) {
      equal =
          std::memcmp(&pixels.bytes[at], &other[at], std::min(cell_bytes, row_bytes - left)) == 0;
    }
    equal_cells += equal ? 1 : 0;
  }
  return static_cast<float>(equal_cells) / static_cast<float>(cells);
}

void measure_band(const BlobSource& blobs, Band& band) {
  Pixels& pixels = band.pixels;
  const uint64_t size_bytes =
      uint64_t{pixels.width} * pixels.height * format_info(pixels.format).block_bytes;
  pixels.bytes = blobs.read(band.attachment->after_pass, band.offset_bytes, size_bytes);
  band.compressed_share = compressed_share(pixels);
  band.unchanged_share = share_of_equal_cells(
      pixels, blobs.read(band.attachment->before_frame, band.offset_bytes, size_bytes));
}

// A pass whose pixels were not captured compresses like the next one that stored the same target.
void share_between_passes(const Frame& frame, Workload& workload) {
  std::map<std::tuple<ImageId, uint32_t, uint32_t>, float> next_share;
  for (size_t pass = frame.passes.size(); pass-- > 0;) {
    for (size_t i = 0; i < frame.passes[pass].attachments.size(); ++i) {
      AttachmentWork& work = workload.passes[pass].attachments[i];
      const std::tuple target(work.image, work.mip_level, work.base_layer);
      if (frame.passes[pass].attachments[i].after_pass == kNoBlob) {
        if (next_share.contains(target)) work.compressed_share = next_share[target];
        continue;
      }
      if (next_share.insert_or_assign(target, work.compressed_share).second &&
          work.mip_level == 0) {
        workload.images[work.image].compressed_share = work.compressed_share;
      }
    }
  }
}

}  // namespace

void measure_stored_pixels(const Frame& frame, Workload& workload) {
  std::vector<Band> bands;
  for (size_t pass = 0; pass < frame.passes.size(); ++pass) {
    for (size_t i = 0; i < frame.passes[pass].attachments.size(); ++i) {
      append_bands(frame, frame.passes[pass].attachments[i], workload.passes[pass].attachments[i],
                   bands);
    }
  }
  parallel_for(bands.size(), [&](size_t i) { measure_band(*frame.blobs, bands[i]); });
  for (const Band& band : bands) {
    band.work->compressed_share += band.weight * band.compressed_share;
    band.work->unchanged_share += band.weight * band.unchanged_share;
  }
  share_between_passes(frame, workload);
}

}  // namespace tilecast::frontend
