// Which pass uses what another has written, in a frame that repeats for ever.
#pragma once

#include <span>
#include <vector>

#include "frontend/workload/workload.h"

namespace tilecast::report {

// An attachment has a load and a store operation for each of these.
enum class Plane : uint8_t { kColourOrDepth, kStencil };

// The planes that a format has.
std::span<const Plane> planes_of(VkFormat format);

VkImageAspectFlags aspect_of(VkFormat format, Plane plane);

inline bool has_plane(VkImageAspectFlags aspects, Plane plane) {
  const VkImageAspectFlags stencil = VK_IMAGE_ASPECT_STENCIL_BIT;
  return (aspects & (plane == Plane::kStencil ? stencil : ~stencil)) != 0;
}

// For an Attachment or an AttachmentWork, constant or not.
auto& load_op(auto& attachment, Plane plane) {
  return plane == Plane::kStencil ? attachment.stencil_load : attachment.load;
}
auto& store_op(auto& attachment, Plane plane) {
  return plane == Plane::kStencil ? attachment.stencil_store : attachment.store;
}

// The presented images, or else the colours of the last render pass.
std::vector<ImageId> shown_images(const Workload& workload);

bool covers(const VkRect2D& outer, const VkRect2D& inner);

// A part of an image.
struct ImageRegion {
  ImageId image = kNone;
  uint32_t mip_level = 0;
  uint32_t base_layer = 0;
  uint32_t layers = 1;
  VkRect2D area{};
  Plane plane = Plane::kColourOrDepth;
};

ImageRegion region_of(const PassWork& pass, const AttachmentWork& attachment, Plane plane);
// One for each plane; none for a buffer.
std::vector<ImageRegion> regions_of(const Workload& workload, const TransferEnd& end);

class ImageFlow {
 public:
  explicit ImageFlow(const Workload& workload);

  // Whether anything reads the region after `pass` before it is overwritten, in this frame or the
  // next. Presenting an image reads it.
  bool is_read_after(uint32_t pass, const ImageRegion& region) const;

  // The next pass of this frame that uses the region in any way, or kNone.
  uint32_t next_user(uint32_t pass, const ImageRegion& region) const;

  // Whether the frame reads the image before it writes it, and so needs an earlier frame's pixels.
  bool is_inherited(ImageId image) const;

  // Whether it is an attachment, a storage image that is written, or an end of a transfer.
  bool is_written(ImageId image) const;

 private:
  enum class Access : uint8_t { kReadAnywhere, kRead, kOverwrite, kUpdate };
  struct Use {
    uint32_t pass = 0;
    Access access = Access::kRead;
    ImageRegion region;
  };

  void add_uses(const Workload& workload, uint32_t pass_index);
  void read_anywhere(uint32_t pass, ImageId image);
  static bool touches(const Use& use, const ImageRegion& region);

  std::vector<std::vector<Use>> uses_;  // by image, in order; a pass's reads precede its writes
};

}  // namespace tilecast::report
