// Frames priced on every combination of some values of a GPU description.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/workload/workload.h"
#include "gpu/schema.h"
#include "tile_model/estimate.h"

namespace tilecast::report {

struct Axis {
  KeyId key = 0;
  std::vector<double> values;  // rising
};

// "KEY=" and a list of values and ranges: "2,4,6", "2..8", "400..1000:200" or "128..2048:x2".
Axis parse_axis(std::string_view text);

// Part `index` of `count`, from 1. The parts in order make up the whole.
struct Shard {
  size_t index = 1;
  size_t count = 1;
};

Shard parse_shard(std::string_view text);

struct SweepRow {
  uint32_t input = 0;
  uint32_t gpu = 0;
  uint32_t point = 0;  // a combination of values, the last axis changing fastest
  uint32_t frames = 0;
  // Means over the frames, but for the two of the worst.
  double time_ms = 0;
  double dram_bytes = 0;
  double worst_ms = 0;
  Unit bottleneck = Unit::kFixedCost;
  bool lower_bound = false;  // something is not modelled
};

class Sweep {
 public:
  // Throws InputError for a key that is varied twice, and for more than ten million rows.
  Sweep(std::vector<std::string> inputs, std::vector<Gpu> gpus, std::vector<Axis> axes,
        Shard shard = {});

  // Prices a frame in all its rows, calling `on_priced` from any thread after each.
  void add_frame(uint32_t input, const Workload& workload,
                 const std::function<void()>& on_priced = {});

  const std::vector<std::string>& inputs() const { return inputs_; }
  const std::vector<Gpu>& gpus() const { return gpus_; }
  const std::vector<Axis>& axes() const { return axes_; }
  const std::vector<SweepRow>& rows() const { return rows_; }  // by input, GPU and point
  std::span<const SweepRow> rows_of(uint32_t input) const;
  bool is_whole() const { return is_whole_; }

  size_t point_count() const { return point_count_; }
  size_t stride(size_t axis) const;  // between points that are neighbours on it
  size_t position(size_t point, size_t axis) const;
  std::string value_text(size_t point, size_t axis) const;

 private:
  std::vector<std::string> inputs_;
  std::vector<Gpu> gpus_;
  std::vector<Axis> axes_;
  size_t point_count_ = 1;
  bool is_whole_;
  std::vector<SweepRow> rows_;
};

}  // namespace tilecast::report
