// Decides the fate of each primitive of a job, and turns those that survive into triangles.
#pragma once

#include <span>
#include <vector>

#include "frontend/geometry/binner.h"
#include "frontend/geometry/projection.h"
#include "frontend/workload/geometry.h"

namespace tilecast::frontend {

// A job's shaded vertices: those of its first instance, then of the next.
struct JobVertices {
  std::vector<ProjectedVertex> projected;
  std::vector<SubpixelPoint> snapped;
  std::vector<std::vector<float>> clip;  // x, y, z, w and each clip distance
  std::vector<float> point_sizes;        // filled only if the shader writes them, like the layers
  std::vector<float> layers;
  std::vector<uint8_t> survives;
};

// `corners` index the vertices of one instance. Adds to the counts of fates, extents and survivors.
void set_up_primitives(const Job& job, std::span<const uint32_t> corners,
                       uint32_t instance_vertices, JobVertices& vertices, Binner& binner,
                       GeometryCounts& counts);

}  // namespace tilecast::frontend
