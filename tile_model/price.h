// Workload and Gpu to Estimate. All of it may be called from several threads at once.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "frontend/workload/workload.h"
#include "gpu/gpu.h"
#include "tile_model/estimate.h"

namespace tilecast {

// Work that outlasts one pricing: lowered shaders and summaries of cell grids. It serves any GPU
// and any copy of a Workload, and keeps alive the modules, profiles and grids that it has seen.
class PricingCache {
 public:
  PricingCache();
  ~PricingCache();

  struct Contents;
  Contents& contents() const { return *contents_; }

 private:
  std::unique_ptr<Contents> contents_;
};

struct PricingOptions {
  bool detailed = false;  // step the resident warps event by event
};

Estimate price(const Workload& workload, const Gpu& gpu, PricingCache& cache,
               const PricingOptions& options = {});

// Brings `estimate` up to date after an edit that touched only these passes of its Workload.
void reprice(Estimate& estimate, std::span<const uint32_t> edited_passes, const Workload& workload,
             const Gpu& gpu, PricingCache& cache);

// What an estimate of this frame leaves out. If there is anything, its time is a lower bound.
std::vector<std::string> list_unmodelled(const Workload& workload);

}  // namespace tilecast
