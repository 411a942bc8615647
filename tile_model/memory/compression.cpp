#include "tile_model/memory/compression.h"

#include <algorithm>

#include "formats/format.h"

namespace tilecast {

CompressionLoss compression_loss(const Image& image, const FramebufferCompression& hardware) {
  constexpr VkImageCreateFlags kFixedLayout =
      VK_IMAGE_CREATE_SPARSE_RESIDENCY_BIT | VK_IMAGE_CREATE_ALIAS_BIT;
  if (!hardware.enabled) return CompressionLoss::kNoHardware;
  if (image.samples > 1 && !hardware.multisampled) return CompressionLoss::kMultisampled;
  const FormatInfo& format = format_info(image.format);
  const uint32_t pixel_bytes = format.has_depth()
                                   ? aspect_block_bytes(image.format, VK_IMAGE_ASPECT_DEPTH_BIT)
                                   : format.block_bytes;
  if (format.compressed() || format.aspects() == VK_IMAGE_ASPECT_STENCIL_BIT ||
      image.format == VK_FORMAT_E5B9G9R9_UFLOAT_PACK32 || pixel_bytes < hardware.min_pixel_bytes ||
      pixel_bytes > hardware.max_pixel_bytes) {
    return CompressionLoss::kFormat;
  }
  if ((image.usage & VK_IMAGE_USAGE_STORAGE_BIT) != 0 && !hardware.storage_images) {
    return CompressionLoss::kStorageUsage;
  }
  if (image.tiling == VK_IMAGE_TILING_LINEAR || image.type != VK_IMAGE_TYPE_2D ||
      (image.flags & kFixedLayout) != 0) {
    return CompressionLoss::kLayout;
  }
  const bool changeable = (image.flags & VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT) != 0 ||
                          (image.usage & VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT) != 0;
  return changeable && !hardware.mutable_formats ? CompressionLoss::kMutableOrTransient
                                                 : CompressionLoss::kNone;
}

double stored_share(CompressionLoss loss, double compressed_share,
                    const FramebufferCompression& hardware) {
  return loss == CompressionLoss::kNone ? std::max(compressed_share, hardware.min_share) : 1;
}

std::vector<float> stored_shares(const Workload& workload, const FramebufferCompression& hardware) {
  std::vector<float> shares(workload.images.size(), 1);
  for (size_t id = 0; id < shares.size(); ++id) {
    const ImageWork& image = workload.images[id];
    if (image.compressed_share == 1) continue;
    shares[id] = static_cast<float>(
        stored_share(compression_loss(image.image, hardware), image.compressed_share, hardware));
  }
  return shares;
}

}  // namespace tilecast
