// What the window shows at one moment. It never changes, so background jobs may hold on to it.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "gui/model/document.h"
#include "report/study/priced_frame.h"
#include "report/what_if/what_if.h"
#include "tile_model/price.h"

namespace tilecast::gui {

// One frame of a document, after some what-ifs.
struct Revision {
  std::shared_ptr<const Document> document;
  size_t frame_index = 0;
  std::vector<report::WhatIf> what_ifs;
  std::shared_ptr<const Frame> frame;
  // Passes keep their numbers: one that a what-if removed is blank.
  std::shared_ptr<const Workload> workload;
  std::shared_ptr<PricingCache> cache;

  const Workload& original() const { return *document->frames[frame_index]; }
};

// Slow, and safe on any thread. The cache is left warm for `gpu`. Throws InputError.
Revision revise(std::shared_ptr<const Document> document, size_t frame_index,
                std::vector<report::WhatIf> what_ifs, const Gpu& gpu);

struct Snapshot : Revision {
  Gpu gpu;
  Estimate estimate;

  // Each changes whenever the one before it does, which makes them keys for what is derived.
  uint64_t frame_serial = 0;
  uint64_t workload_serial = 0;
  uint64_t serial = 0;

  report::PricedFrame priced() const { return {*workload, gpu, estimate}; }
};

using SharedSnapshot = std::shared_ptr<const Snapshot>;

}  // namespace tilecast::gui
