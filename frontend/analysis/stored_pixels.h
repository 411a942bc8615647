// What the captured pixels say about the cost of storing them.
#pragma once

#include "capture/frame/frame.h"
#include "frontend/workload/workload.h"

namespace tilecast::frontend {

// Sets the compressed and unchanged shares of the workload's attachments and images.
void measure_stored_pixels(const Frame& frame, Workload& workload);

}  // namespace tilecast::frontend
