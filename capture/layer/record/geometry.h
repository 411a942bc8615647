// The indices and vertices that a draw can reach.
#pragma once

#include "capture/layer/record/recorder.h"

namespace tilecast::layer {

struct BoundGeometry {
  BufferPart indices;
  std::vector<BufferPart> vertices;  // by binding; nothing for those that no attribute uses
};

// Which vertices the indices name is known only when they have arrived, so all are fetched. So are
// all indices, if the draw has no ranges yet.
BoundGeometry fetch_geometry(Recorder& recorder, const Draw& draw);

// In a step of the playback, once the draw has its ranges: gives it its buffers.
void keep_geometry(FrameRecord& record, const BoundGeometry& geometry, Draw& draw);

}  // namespace tilecast::layer
