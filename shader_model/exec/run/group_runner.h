#pragma once

#include <array>
#include <memory>
#include <vector>

#include "shader_model/exec/run/machine.h"
#include "shader_model/exec/workgroup.h"

namespace tilecast::shader {

// Runs the workgroups of one dispatch, each as batches that wait for one another at barriers.
class GroupRunner {
 public:
  GroupRunner(const std::shared_ptr<const Program>& program, const Bindings& bindings,
              GroupCounts groups);

  Surroundings& surroundings() { return surroundings_; }
  uint32_t group_threads() const { return threads_; }

  // Returns its Surroundings::work.
  uint64_t run(GroupCounts group);

 private:
  void fill_inputs(Machine& machine, uint32_t first_thread, GroupCounts group) const;

  std::shared_ptr<const BoundProgram> bound_;
  GroupCounts groups_;
  GroupCounts size_;
  uint32_t threads_;
  Surroundings surroundings_;
  std::vector<Machine> machines_;
  std::array<std::vector<uint32_t>, 3> local_ids_;  // by axis and thread
};

}  // namespace tilecast::shader
