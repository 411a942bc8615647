#pragma once

#include <vector>

#include "capture/frame/frame.h"

namespace tilecast::tcap {

// Every blob that the frame names, once and in rising order.
std::vector<BlobId> blob_ids(const Frame& frame);

}  // namespace tilecast::tcap
