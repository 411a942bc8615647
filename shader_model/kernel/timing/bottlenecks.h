// What a dispatch's time depends on, found by changing one rate or latency at a time.
#pragma once

#include <string>
#include <vector>

#include "shader_model/kernel/timing/dispatch_time.h"

namespace tilecast::kernel {

struct Bottleneck {
  Part part = Part::kLaunch;
  std::string resource;    // such as "shared throughput" or "DRAM latency"
  double saved_share = 0;  // of the time, if the resource were 10% better
  double lost_share = 0;   // added to it by as large a change for the worse
};

// The most important first. It is empty only if the dispatch takes no time.
std::vector<Bottleneck> rank_bottlenecks(const Dispatch& dispatch, const Gpu& gpu);

// The part whose resources together move the time most.
Part main_part(const std::vector<Bottleneck>& bottlenecks);

}  // namespace tilecast::kernel
