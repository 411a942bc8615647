#include "capture/layer/contents/target_history.h"

#include <utility>

#include "capture/layer/objects/layouts.h"

namespace tilecast::layer {

std::vector<TargetHistory::LayerKey> TargetHistory::layer_keys(const ImageRef& image,
                                                               const VkImageSubresourceRange& range,
                                                               VkImageAspectFlags aspect) {
  std::vector<LayerKey> keys(size_t{range.levelCount} * range.layerCount);
  for (uint32_t i = 0; i < keys.size(); ++i) {
    keys[i] = {image, aspect, range.baseMipLevel + i / range.layerCount,
               range.baseArrayLayer + i % range.layerCount};
  }
  return keys;
}

void TargetHistory::fetch_store(Playback& playback, Store& store) {
  if (std::exchange(store.fetched, true)) return;
  store.pixels = images_.fetch(playback, store.target.image, store.target.part);
}

// A later pass may render to one of these layers or to all of them, so both are held.
void TargetHistory::preserve_before_frame(Playback& playback, const ImageRef& image,
                                          const VkImageSubresourceRange& range) {
  const auto hold = [&](const ImagePart& part) {
    before_frame_[{image, part}] = images_.fetch(playback, image, part);
  };
  for (uint32_t mip = range.baseMipLevel; mip < range.baseMipLevel + range.levelCount; ++mip) {
    uint32_t untouched = 0;
    for (uint32_t i = 0; i < range.layerCount; ++i) {
      const uint32_t layer = range.baseArrayLayer + i;
      if (!touched_.insert({image, range.aspectMask, mip, layer}).second) continue;
      hold({range.aspectMask, mip, layer, 1});
      ++untouched;
    }
    if (untouched == range.layerCount)
      hold({range.aspectMask, mip, range.baseArrayLayer, untouched});
  }
}

void TargetHistory::preserve(Playback& playback, const ImageRef& image,
                             const VkImageSubresourceRange& range) {
  for (Store& store : latest_) {
    const ImageObject& stored = *store.target.image;
    // Another image in the same allocation may be an alias.
    const bool at_risk = &stored == image.get()
                             ? overlap(store.target.part.range(), range)
                             : stored.binding && image->binding &&
                                   stored.binding->shares_memory_with(*image->binding);
    if (at_risk) fetch_store(playback, store);
  }
  const Image& description = image->description;
  const VkImageUsageFlags usage = description.usage & (VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT |
                                                       VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT);
  if (usage == VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT && description.samples == 1 &&
      description.type != VK_IMAGE_TYPE_3D) {
    preserve_before_frame(playback, image, range);
  }
}

void TargetHistory::note_discard(const ImageRef& image, const VkImageSubresourceRange& range) {
  for (const LayerKey& key : layer_keys(image, range, range.aspectMask)) touched_.insert(key);
}

void TargetHistory::set_carried(const ImageRef& image, const VkImageSubresourceRange& range,
                                bool carried) {
  for (const VkImageAspectFlags aspect : {VK_IMAGE_ASPECT_DEPTH_BIT, VK_IMAGE_ASPECT_STENCIL_BIT}) {
    if ((range.aspectMask & aspect) == 0) continue;
    for (const LayerKey& key : layer_keys(image, range, aspect)) {
      if (carried) {
        carried_.insert(key);
      } else {
        carried_.erase(key);
      }
    }
  }
}

bool TargetHistory::is_carried(const TargetUse& target) const {
  const ImagePart& part = target.part;
  for (uint32_t layer = part.first_layer; layer < part.first_layer + part.layers; ++layer) {
    if (!carried_.contains({target.image, part.aspect, part.mip, layer})) return false;
  }
  return true;
}

void TargetHistory::note_store(uint32_t pass, uint32_t attachment, const TargetUse& target) {
  latest_.push_back({pass, attachment, target});
}

void TargetHistory::note_load(const TargetUse& target) {
  std::erase_if(latest_, [&](const Store& store) { return store.target == target; });
}

void TargetHistory::fetch_stores(Playback& playback) {
  for (Store& store : latest_) fetch_store(playback, store);
}

void TargetHistory::confirm_stores() {
  confirmed_.insert(confirmed_.end(), latest_.begin(), latest_.end());
  latest_.clear();
}

void TargetHistory::settle(Frame& frame) {
  for (const Store& store : std::exchange(confirmed_, {})) {
    Attachment& attachment = frame.passes[store.pass].attachments[store.attachment];
    attachment.after_pass = images_.keep(store.pixels);
    if (auto before = before_frame_.extract(store.target)) {
      attachment.before_frame = images_.keep(before.mapped());
    }
  }
}

}  // namespace tilecast::layer
