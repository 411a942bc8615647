// How a layout deals out the iterations of a nest's parallel loops.
#pragma once

#include <vector>

#include "shader_model/skeleton/emit/values.h"

namespace tilecast::skeleton {

// Each workgroup has a tile of iterations. In it a thread has runs of as many as a vector holds,
// and its neighbours have the runs between them.
class Grid {
 public:
  // Declares the counters of workgroups and threads.
  Grid(const EmitRequest& request, Counters& counters, Code& code);

  const shader::GroupCounts& groups() const { return groups_; }
  double tile_iterations() const;

  const std::vector<Iteration>& thread_iterations() const { return iterations_; }
  // The parallel loops' variables over a whole tile, by new counters.
  AffineNames tile_names(Counters& counters) const;

 private:
  struct Axis {
    std::string variable;
    Affine tile_start;
    int64_t tile = 1;
  };

  std::vector<Axis> axes_;
  shader::GroupCounts groups_{1, 1, 1};
  std::vector<Iteration> iterations_{1};
};

}  // namespace tilecast::skeleton
