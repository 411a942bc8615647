#pragma once

#include "capture/layer/record/frame_record.h"

namespace tilecast::layer {

struct PlayOutcome {
  VkResult result = VK_SUCCESS;  // for the program
  std::exception_ptr failure;    // of the capture
};

// Runs a submission from its logs and waits for it, entering it in the frame unless that is null.
// Its semaphores must be certain to be signalled. It runs even if the capture fails.
PlayOutcome play(Queue& queue, const Submission& submission, FrameRecord* record);

}  // namespace tilecast::layer
