#pragma once

#include "frontend/input/prepared_draw.h"
#include "frontend/workload/geometry.h"

namespace tilecast::frontend {

// Fills in the bytes of attributes and varyings, for a draw of so many vertices and instances.
void add_fetch_traffic(const PreparedDraw& draw, uint64_t vertices, uint64_t instances,
                       GeometryCounts& counts);

}  // namespace tilecast::frontend
