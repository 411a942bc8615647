#pragma once

#include <string>

#include "report/study/priced_frame.h"

namespace tilecast::report {

// The queues and DRAM traffic of one frame on an idle GPU, in the Trace Event format that Perfetto
// opens. A tiler runs a pass's draws tile by tile, so within a pass they are laid end to end, each
// as long as its share of the work.
std::string trace_json(const PricedFrame& frame);

}  // namespace tilecast::report
