// The devices behind the published glmark2 runs, and what is fitted to them.
#pragma once

#include <span>
#include <string_view>

namespace tilecast::bench {

struct Board {
  std::string_view run;
  std::string_view gpu;
  std::string_view settings;
  bool clock_is_stated = false;  // otherwise it is the chip's nominal one
  // Where its own times chose between two variants of the GPU: the one assumed without them.
  std::string_view blind_gpu;
};

// GPUs whose fitted values are shared.
struct FitGroup {
  std::string_view name;
  // The fitted keys, at the values assumed before any fit. Starting from the presets instead would
  // let the measurements that are left out back in.
  std::string_view starting_values;
  std::span<const Board> boards;
};

std::span<const FitGroup> fit_groups();

}  // namespace tilecast::bench
