// What a skeleton would take on a GPU, in the best layouts that a search finds.
//
// Each layout is written as GLSL and estimated as any kernel is. The search starts with layouts
// taken at random, goes on with those nearest to the best so far, and ends by estimating the best
// again with their serial loops at full length.
#pragma once

#include <string>
#include <vector>

#include "gpu/gpu.h"
#include "shader_model/skeleton/emit/layout.h"

namespace tilecast::skeleton {

struct ScoredLayout {
  Layout layout;
  EmittedKernel kernel;
  double time_ms = 0;  // of one dispatch
  std::string bottleneck;
  uint32_t registers = 0;
  double occupancy = 0;
};

struct NestProjection {
  size_t scored = 0;
  std::vector<ScoredLayout> best;  // the fastest first; never empty
};

struct Projection {
  std::vector<NestProjection> nests;
  std::vector<ArrayTransfer> transfers;
  double kernel_ms = 0;  // of all nests in their best layouts, as often as they repeat
  double transfer_ms = 0;
  double launch_ms = 0;

  double total_ms() const { return kernel_ms + transfer_ms + launch_ms; }
};

struct SearchOptions {
  uint32_t layouts = 512;  // to score for each nest, if it has so many
  uint32_t listed = 10;
};

// The same for any number of threads. Throws InputError.
Projection project(const Skeleton& skeleton, const Gpu& gpu, const SearchOptions& options = {});

}  // namespace tilecast::skeleton
