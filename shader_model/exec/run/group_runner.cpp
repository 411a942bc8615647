#include "shader_model/exec/run/group_runner.h"

#include <algorithm>

namespace tilecast::shader {

GroupRunner::GroupRunner(const std::shared_ptr<const Program>& program, const Bindings& bindings,
                         GroupCounts groups)
    : bound_(shader::bind(program, bindings)),
      groups_(groups),
      size_(program->module->interface.workgroup_size),
      threads_(size_[0] * size_[1] * size_[2]),
      machines_((threads_ + kBatchLanes - 1) / kBatchLanes) {
  for (uint32_t thread = 0; thread < machines_.size() * kBatchLanes; ++thread) {
    local_ids_[0].push_back(thread % size_[0]);
    local_ids_[1].push_back(thread / size_[0] % size_[1]);
    local_ids_[2].push_back(thread / size_[0] / size_[1]);
  }
  surroundings_.resources.reset(*program->module, bindings);
  for (Machine& machine : machines_) machine.load(*bound_, surroundings_);
}

void GroupRunner::fill_inputs(Machine& machine, uint32_t first_thread, GroupCounts group) const {
  const Program& program = *machine.program;
  for (const uint32_t input : program.needed_inputs) {
    const Slot& slot = program.module->interface.inputs[input];
    const uint32_t axis = slot.component % size_.size();
    const auto value = [&](uint32_t thread) -> uint32_t {
      switch (slot.built_in) {
        case BuiltIn::kLocalInvocationIndex: return thread;
        case BuiltIn::kLocalInvocationId: return local_ids_[axis][thread];
        case BuiltIn::kGlobalInvocationId:
          return group[axis] * size_[axis] + local_ids_[axis][thread];
        case BuiltIn::kWorkgroupId: return group[axis];
        case BuiltIn::kNumWorkgroups: return groups_[axis];
        default: return 0;
      }
    };
    float* lanes = machine.file + program.input_offsets[input];
    for (uint32_t lane = 0; lane < machine.lanes; ++lane) {
      lanes[lane] = std::bit_cast<float>(value(first_thread + lane));
    }
  }
}

uint64_t GroupRunner::run(GroupCounts group) {
  surroundings_.shared.assign(bound_->program->module->interface.shared_bytes, {});
  surroundings_.work = 0;
  uint32_t first_thread = 0;
  for (Machine& machine : machines_) {
    machine.start(std::min(threads_ - first_thread, kBatchLanes), 0);
    fill_inputs(machine, first_thread, group);
    first_thread += kBatchLanes;
  }
  // The batches take turns at each trip of a loop, so that they reach memory in about the order in
  // which a GPU's warps would.
  std::vector<Pause> pauses(machines_.size(), Pause::kAtBackEdge);
  while (std::ranges::count(pauses, Pause::kFinished) < std::ssize(pauses)) {
    const bool all_arrived = std::ranges::count(pauses, Pause::kAtBackEdge) == 0;
    for (size_t index = 0; index < machines_.size(); ++index) {
      if (pauses[index] == (all_arrived ? Pause::kAtBarrier : Pause::kAtBackEdge)) {
        pauses[index] = machines_[index].resume();
      }
    }
  }
  return surroundings_.work;
}

Overlay run_dispatch(const std::shared_ptr<const Module>& module, const Bindings& bindings,
                     GroupCounts groups) {
  GroupRunner runner(compile(module, {.stores = true}), bindings, groups);
  for (uint32_t z = 0; z < groups[2]; ++z) {
    for (uint32_t y = 0; y < groups[1]; ++y) {
      for (uint32_t x = 0; x < groups[0]; ++x) runner.run({x, y, z});
    }
  }
  return std::move(runner.surroundings().overlay);
}

}  // namespace tilecast::shader
