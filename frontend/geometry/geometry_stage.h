// Takes a job from its indices to binned triangles.
#pragma once

#include <vector>

#include "frontend/geometry/primitive_setup.h"
#include "frontend/geometry/vertex_reuse.h"

namespace tilecast::frontend {

struct JobGeometry {
  BinnedTriangles binned;
  GeometryCounts counts;  // of fates, extents and vertex shader runs
  uint32_t distinct_indices = 0;
};

// One for each thread.
class GeometryStage {
 public:
  JobGeometry run(const Job& job);

 private:
  void shade(const Job& job, std::span<const uint32_t> indices);
  void store_batch(const PlacementOutputs& outputs, const ClipVolume& volume, size_t first,
                   size_t count);

  shader::Executor executor_;
  Renumbering renumbering_;
  std::vector<uint32_t> corners_;
  std::vector<uint32_t> sequence_;
  JobVertices vertices_;
  Binner binner_;
};

}  // namespace tilecast::frontend
