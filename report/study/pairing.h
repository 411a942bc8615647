// Which pass or draw of one frame is which of another.
#pragma once

#include <string>
#include <vector>

#include "frontend/workload/workload.h"

namespace tilecast::report {

// For each of the later frame, its index in the earlier one, or kNone. Draws and dispatches are
// counted through the whole frame.
struct Pairing {
  std::vector<uint32_t> passes;
  std::vector<uint32_t> draws;
};

// By ever looser likeness, starting from equal names, shaders and counts, so that order does not
// matter.
Pairing pair_frames(const Workload& before, const Workload& after);

// What likeness is judged by, in a form that means the same in any capture.
uint64_t hash_of(const Workload& workload, const ShaderWork& work);
std::string targets_of(const PassWork& pass);
std::string size_of(const PassWork& pass);

}  // namespace tilecast::report
