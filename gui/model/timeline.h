// A frame's schedule as slices on lanes, and the part of it that is in view.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "tile_model/estimate.h"

namespace tilecast::gui {

struct TimeRange {
  double start_ms = 0;
  double end_ms = 0;

  double length_ms() const { return end_ms - start_ms; }
};

struct Slice : TimeRange {
  uint32_t pass = 0;
  uint32_t item = 0;
  Unit unit = Unit::kFixedCost;
};

// Each list is in order of time.
struct Lane {
  std::vector<Slice> passes;
  // A pass's draws run tile by tile, not one after another: these only share out its slice.
  std::vector<Slice> items;
};

struct TrafficStep : TimeRange {
  double read_gb_per_s = 0;
  double write_gb_per_s = 0;
};

struct Timeline {
  std::array<Lane, kQueueCount> lanes;
  std::vector<TrafficStep> traffic;  // with each phase's bytes spread evenly over it
  double most_gb_per_s = 0;
};

Timeline build_timeline(const Estimate& estimate);

struct FoldedSlices : TimeRange {
  const Slice* longest = nullptr;
  uint32_t count = 1;
};

// The slices in view. Runs of those shorter than `least_ms` are joined into pieces of about that
// length, so that the result is bounded by the width of the screen.
std::vector<FoldedSlices> fold(std::span<const Slice> slices, TimeRange view, double least_ms);

// Both keep the view inside a frame of `whole_ms`. Zooming holds `pivot_ms` in its place.
TimeRange zoomed(TimeRange view, double factor, double pivot_ms, double whole_ms);
TimeRange panned(TimeRange view, double shift_ms, double whole_ms);

// The least of 1, 2 or 5 times a power of ten that is no less than `least`.
double round_step(double least);

}  // namespace tilecast::gui
