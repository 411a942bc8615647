#include "capture/layer/session/frame_marker.h"

namespace tilecast::layer {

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

}  // namespace tilecast::layer
