// A frame while it is being captured.
#pragma once

#include <map>

#include "capture/layer/contents/buffer_contents.h"
#include "capture/layer/contents/target_history.h"
#include "capture/layer/record/frame_tables.h"

namespace tilecast::layer {

// Where one queue stands in the frame.
struct QueueProgress {
  uint32_t number = 0;
  uint32_t last_pass = kNone;
  bool last_pass_open = false;           // more dispatches or transfers may join it
  std::vector<Dependency> dependencies;  // for its next pass
  std::vector<std::string> labels;       // that its command buffers have opened
  std::string unused_label;              // the latest of them, until it names a pass
  std::string inserted_label;            // for the next command only
};

struct FrameRecord {
  FrameRecord(BlobStore& store, ImageContents& all_images)
      : tables(frame, store), buffers(store), images(all_images), targets(all_images) {}

  QueueProgress& progress(const Queue& queue) {
    const QueueProgress first_use{static_cast<uint32_t>(queues.size())};
    return queues.try_emplace(&queue, first_use).first->second;
  }

  // The frame so far. Recording may go on afterwards.
  Frame settled() {
    targets.confirm_stores();
    targets.settle(frame);
    Frame result = frame;
    buffers.settle(result);
    return result;
  }

  Frame frame;
  FrameTables tables;
  BufferContents buffers;
  ImageContents& images;  // these outlast a frame
  TargetHistory targets;
  std::map<const Queue*, QueueProgress> queues;
  std::map<VkEvent, uint32_t> event_passes;  // the last pass before each was set
  uint32_t submit = 0;
};

}  // namespace tilecast::layer
