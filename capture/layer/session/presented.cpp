#include "capture/layer/session/presented.h"

#include <algorithm>

namespace tilecast::layer {

std::vector<ImageId> presented_images(const Device& device, const VkPresentInfoKHR& info,
                                      FrameTables& tables) {
  std::vector<ImageId> presented;
  for (uint32_t i = 0; i < info.swapchainCount; ++i) {
    const std::vector<VkImage>& images = device.swapchains.at(info.pSwapchains[i])->images;
    if (info.pImageIndices[i] >= images.size()) continue;
    presented.push_back(tables.image(device.images.at(images[info.pImageIndices[i]])));
  }
  return presented;
}

std::vector<ImageId> last_colour_written(const Frame& frame) {
  std::vector<ImageId> last;
  const auto written = [&](ImageId image) {
    if (image != kNone && frame.images[image].samples == 1) last = {image};
  };
  for (const Pass& pass : frame.passes) {
    for (const Subpass& subpass : pass.subpasses) {
      for (const auto* targets : {&subpass.colours, &subpass.resolves}) {
        if (targets->empty() || targets->front() == kNone) continue;
        const Attachment& attachment = pass.attachments[targets->front()];
        if (attachment.store != VK_ATTACHMENT_STORE_OP_STORE) continue;
        written(frame.views[attachment.view].image);
      }
    }
    for (const Transfer& transfer : pass.transfers) {
      const TransferEnd& end = transfer.destination;
      if (end.subresource.aspectMask == VK_IMAGE_ASPECT_COLOR_BIT) written(end.image);
    }
  }
  return last;
}

void drop_replayer_copies(Frame& frame) {
  while (!frame.passes.empty() && frame.passes.back().transfers.size() == 1) {
    const Transfer& copy = frame.passes.back().transfers.front();
    const auto shown = std::ranges::find(frame.presented, copy.destination.image);
    // Once an image has taken a real one's place, copies to it are the recording's own.
    if (shown == frame.presented.end() || copy.source.image == kNone ||
        !frame.images[*shown].swapchain) {
      break;
    }
    *shown = copy.source.image;
    frame.passes.pop_back();
  }
  for (const ImageId image : frame.presented) frame.images[image].swapchain = true;
}

}  // namespace tilecast::layer
