// A frame with its cost on one GPU, and the ways in which reports refer to its parts.
#pragma once

#include <string>
#include <vector>

#include "gpu/gpu.h"
#include "report/edits/selection.h"
#include "tile_model/estimate.h"

namespace tilecast::report {

struct PricedFrame {
  const Workload& workload;
  const Gpu& gpu;
  const Estimate& estimate;
};

const Cost& cost_of(const Estimate& estimate, DrawRef ref);

Cost& operator+=(Cost& sum, const Cost& more);

// Draws and dispatches, costliest first.
std::vector<DrawRef> costliest_items(const PricedFrame& frame, size_t most);

// In the order of the frame.
std::vector<uint32_t> costliest_passes(const Estimate& estimate, size_t most);

// The units that set some of the time, the one that set most first.
std::vector<Unit> units_by_time(const UnitTimes& times);

// "3.17", which is also a what-if's target.
std::string number_of(DrawRef ref);

// Its name, less the label that it shares with its pass.
std::string_view short_name(const Workload& workload, DrawRef ref);

// Its debug name, or else its size and format.
std::string image_name(const Workload& workload, ImageId image);

// The same, but always with the number that `@image:N` takes.
std::string numbered_image_name(const Workload& workload, ImageId image);

std::string_view kind_name(PassKind kind);

// As 0xRRGGBB. The colours stay apart for colour-blind eyes, and on light and dark ground.
uint32_t unit_colour(Unit unit);

// Why the draw loses early depth tests or hidden-surface removal, the worst loss first.
struct DepthNote {
  std::string_view key;
  std::string_view effect;
  DepthLoss cause = DepthLoss::kNone;
};
std::vector<DepthNote> depth_notes(const DrawEstimate& draw);

}  // namespace tilecast::report
