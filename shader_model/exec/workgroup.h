// Runs a compute shader's workgroups, with barriers, shared memory and atomics.
#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "shader_model/exec/bindings.h"
#include "shader_model/exec/overlay.h"
#include "shader_model/ir/interface.h"
#include "shader_model/profile/shader_profile.h"

namespace tilecast::shader {

using GroupCounts = std::array<uint32_t, 3>;

// Runs every workgroup in turn, and returns all that they wrote. No bound data changes.
Overlay run_dispatch(const std::shared_ptr<const Module>& module, const Bindings& bindings,
                     GroupCounts groups);

struct DispatchSampling {
  uint64_t seed = 0;
  // The sample is at least one cluster, and otherwise within both of these. A step is an
  // addition over a batch of lanes; the default takes a few milliseconds.
  uint64_t budget_steps = 100'000;
  uint32_t max_threads = 4096;
  GroupCounts base_group{};  // as in vkCmdDispatchBase
};

// Runs a seeded, stratified sample of the workgroups, in clusters of neighbours. No bound data
// changes.
ShaderProfile profile_dispatch(const std::shared_ptr<const Module>& module,
                               const Bindings& bindings, GroupCounts groups,
                               const DispatchSampling& sampling = {});

}  // namespace tilecast::shader
