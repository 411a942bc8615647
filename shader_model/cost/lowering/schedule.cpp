#include <algorithm>
#include <cmath>
#include <numeric>

#include "shader_model/cost/lowering/selection.h"

namespace tilecast::shader::lowering {
namespace {

// A compiler does not know whether a load will hit, and plans for a miss.
constexpr uint32_t kPlannedMemoryCycles = 150;
constexpr uint32_t kPlannedOnChipCycles = 20;
// A result is costly to read until this many instructions have followed it.
constexpr float kDependenceWindow = 4;

uint32_t planned_latency(const MachineInstruction& instruction, const CoreRules& rules) {
  const auto arithmetic = static_cast<uint32_t>(std::lround(rules.scheduled_latency_cycles));
  if (!gives_result(instruction.role)) return 1;
  if (instruction.unit == Unit::kSpecial) return 2 * arithmetic;
  if (is_arithmetic(instruction.unit)) return arithmetic;
  const bool on_chip = instruction.unit == Unit::kVarying || instruction.unit == Unit::kShared;
  return on_chip ? kPlannedOnChipCycles : kPlannedMemoryCycles;
}

class Scheduler {
 public:
  Scheduler(MachineCode& code, const CoreRules& rules, uint32_t warp_width)
      : code_(code),
        rules_(rules),
        width_(warp_width),
        ready_(code.instructions.size()),
        new_index_(code.instructions.size()),
        cause_(code.instructions.size()) {
    ordered_.reserve(code.instructions.size());
  }

  void schedule() && {
    for (const MachineBlock& block : code_.blocks) order_by_earliest_start(block);
    code_.instructions = std::move(ordered_);
    for (ProfiledAccess& access : code_.accesses) {
      if (access.instruction != kNone) access.instruction = new_index_[access.instruction];
    }
    for (MachineBlock& block : code_.blocks) {
      sum_up(block);
      trace_critical_path(block);
    }
  }

 private:
  void order_by_earliest_start(const MachineBlock& block) {
    keys_.clear();
    loads_.clear();
    uint32_t after_barrier = 0;
    uint32_t all_done = 0;
    for (uint32_t index = block.begin; index < block.end; ++index) {
      MachineInstruction& instruction = code_.instructions[index];
      const uint32_t latency = planned_latency(instruction, rules_);
      if (latency == kPlannedMemoryCycles) {
        if (loads_.size() >= rules_.loads_in_flight) {
          instruction.waits_for.back() = loads_[loads_.size() - rules_.loads_in_flight];
        }
        loads_.push_back(index);
      }
      uint32_t start = instruction.role == Role::kBarrier ? all_done : after_barrier;
      for (const uint32_t producer : instruction.waits_for) {
        if (producer != kNone) start = std::max(start, ready_[producer]);
      }
      ready_[index] = start + latency;
      all_done = std::max(all_done, ready_[index]);
      if (instruction.role == Role::kBarrier) after_barrier = ready_[index];
      keys_.push_back(uint64_t{start} << 32 | index);
    }
    std::ranges::sort(keys_);
    for (const uint64_t key : keys_) {
      const auto index = static_cast<uint32_t>(key);
      new_index_[index] = ordered_.size();
      for (uint32_t& producer : ordered_.emplace_back(code_.instructions[index]).waits_for) {
        if (producer != kNone) producer = new_index_[producer];
      }
    }
  }

  void add_dependence_stall(uint32_t index) {
    MachineInstruction& instruction = code_.instructions[index];
    float distance = kDependenceWindow;
    for (const uint32_t producer : instruction.waits_for) {
      if (producer != kNone && is_arithmetic(code_.instructions[producer].unit)) {
        distance = std::min<float>(distance, index - producer);
      }
    }
    const float closeness = (kDependenceWindow - distance) / (kDependenceWindow - 1);
    instruction.issue += (rules_.dependent_slots - 1) * closeness * width_;
  }

  void sum_up(MachineBlock& block) {
    for (uint32_t index = block.begin; index < block.end; ++index) {
      const MachineInstruction& instruction = code_.instructions[index];
      if (rules_.dependent_slots > 1 && instruction.issue > 0) add_dependence_stall(index);
      block.work[instruction.unit] += instruction.work;
      block.work[Unit::kIssue] += instruction.issue;
      block.instructions[instruction.unit] += 1;
      if (instruction.unit == Unit::kSpecial && rules_.special_blocks_convert) {
        block.work[Unit::kConvert] += width_;
      }
      if (instruction.role == Role::kAttribute) block.attribute_lines += instruction.work;
      if (instruction.role == Role::kSpillLoad) block.spill_load_lines += instruction.work;
      if (instruction.role == Role::kSpillStore) block.spill_store_lines += instruction.work;
    }
  }

  // Runs one warp through the block in order, then walks back through what each instruction waited
  // for: the one before it, or a result.
  void trace_critical_path(MachineBlock& block) {
    uint32_t next_issue = 0;
    uint32_t last = kNone;  // to finish
    for (uint32_t index = block.begin; index < block.end; ++index) {
      const MachineInstruction& instruction = code_.instructions[index];
      uint32_t start = next_issue;
      cause_[index] = kNone;
      const auto wait_for = [&](uint32_t producer) {
        if (producer == kNone || ready_[producer] < start) return;
        start = ready_[producer];
        cause_[index] = producer;
      };
      for (const uint32_t producer : instruction.waits_for) wait_for(producer);
      if (instruction.role == Role::kBarrier) wait_for(last);
      ready_[index] = start + planned_latency(instruction, rules_);
      next_issue = start + 1;
      if (last == kNone || ready_[index] >= ready_[last]) last = index;
      block.path.barriers += instruction.role == Role::kBarrier;
    }
    for (uint32_t index = last; index != kNone;) {
      const MachineInstruction& awaited = code_.instructions[index];
      block.path.latencies[gives_result(awaited.role) ? awaited.unit : Unit::kIssue] += 1;
      for (; cause_[index] == kNone && index > block.begin; --index) {
        block.path.latencies[Unit::kIssue] += 1;
      }
      index = cause_[index];
    }
  }

  MachineCode& code_;
  const CoreRules& rules_;
  const float width_;
  std::vector<uint32_t> ready_;
  std::vector<uint32_t> new_index_;
  std::vector<uint32_t> cause_;
  std::vector<uint64_t> keys_;  // the start, then the index
  std::vector<uint32_t> loads_;
  std::vector<MachineInstruction> ordered_;
};

}  // namespace

void schedule(MachineCode& code, const CoreRules& rules, uint32_t warp_width) {
  Scheduler(code, rules, warp_width).schedule();
}

}  // namespace tilecast::shader::lowering
