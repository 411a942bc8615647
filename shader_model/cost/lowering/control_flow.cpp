#include "shader_model/cost/lowering/control_flow.h"

#include <algorithm>

namespace tilecast::shader::lowering {
namespace {

// A special function runs at a quarter of the rate, so a branch around it pays sooner.
constexpr uint32_t kSpecialWeight = 4;

uint32_t speculation_cost(Op op) {
  if (op == Op::kFNeg || op == Op::kFAbs || op == Op::kSaturate) return 0;
  return op >= Op::kSqrt && op <= Op::kCos ? kSpecialWeight : 1;
}

bool is_cheap_region(const Module& module, const Slice& slice, const ControlFlow& flow,
                     uint32_t head, uint32_t limit) {
  uint32_t cost = 0;
  for (uint32_t index = head + 1; index < module.blocks[head].rejoin; ++index) {
    if (flow.keeps_branch[index]) return false;
    for (Value value = module.blocks[index].begin; value < module.blocks[index].end; ++value) {
      if (!slice.live(value)) continue;
      const Op op = module.instructions[value].op;
      if (!is_arithmetic(op) && op != Op::kPhi && op != Op::kInput) return false;
      cost += speculation_cost(op);
      if (cost > limit) return false;
    }
  }
  return true;
}

// Where a branch leads if it is removed, or kNone if it stays. One in a dead loop leaves the loop.
uint32_t shortcut_of(const Module& module, const Slice& slice, const ControlFlow& flow,
                     uint32_t head, const CoreRules& rules) {
  uint32_t target = module.blocks[head].rejoin;
  if (slice.live_branches[head]) {
    const bool becomes_selects = target != kNone &&
                                 is_cheap_region(module, slice, flow, head, rules.select_limit) &&
                                 is_closed_region(module, head);
    return becomes_selects ? target : kNone;
  }
  uint32_t end = head + 1;
  for (uint32_t loop = module.blocks[head].loop; loop != kNone && !slice.live_loops[loop];
       loop = module.loops[loop].parent) {
    end = module.loops[loop].end;
  }
  for (uint32_t steps = 0; target < end && steps < module.blocks.size(); ++steps) {
    target = module.blocks[target].rejoin;
  }
  return target < end ? kNone : target;
}

void form_blocks(const Module& module, const std::vector<uint32_t>& shortcuts, ControlFlow& flow) {
  uint32_t index = 0;
  // The back edge of a loop that has lost all its branches is never taken.
  const auto is_inside = [&](uint32_t source) {
    if (source < index) return flow.block_of[source] + 1 == flow.blocks.size();
    const auto branches = std::span(flow.keeps_branch).subspan(index, source + 1 - index);
    return std::ranges::count(branches, 1) == 0;
  };
  while (index < module.blocks.size()) {
    const uint32_t current = flow.blocks.size();
    MachineBlock& block = flow.blocks.emplace_back();
    block.first_source_block = index;
    do {
      const uint32_t shortcut = shortcuts[index];
      block.successors =
          shortcut == kNone ? module.blocks[index].successors : std::array{shortcut, kNone};
      const uint32_t end = shortcut == kNone ? index + 1 : shortcut;
      std::fill(flow.block_of.begin() + index, flow.block_of.begin() + end, current);
      index = end;
    } while (block.successors == std::array{index, kNone} &&
             std::ranges::all_of(module.blocks[index].predecessors, is_inside));
  }
}

}  // namespace

ControlFlow plan_control_flow(const Module& module, const Slice& slice, const CoreRules& rules) {
  ControlFlow flow;
  flow.block_of.assign(module.blocks.size(), kNone);
  flow.keeps_branch.assign(module.blocks.size(), false);
  std::vector<uint32_t> shortcuts(module.blocks.size(), kNone);
  for (uint32_t index = module.blocks.size(); index-- > 0;) {
    if (module.blocks[index].exit != Exit::kBranch) continue;
    shortcuts[index] = shortcut_of(module, slice, flow, index, rules);
    flow.keeps_branch[index] = shortcuts[index] == kNone;
  }
  form_blocks(module, shortcuts, flow);
  for (uint32_t index = 0; index < flow.blocks.size(); ++index) {
    for (uint32_t& successor : flow.blocks[index].successors) {
      if (successor == kNone) continue;
      successor = flow.block_of[successor];
      if (successor <= index) flow.blocks[successor].loop_end = index + 1;
    }
  }
  flow.loop_of.assign(flow.blocks.size(), kNone);
  for (uint32_t header = 0; header < flow.blocks.size(); ++header) {
    const uint32_t end = flow.blocks[header].loop_end;
    if (end != 0) std::fill(flow.loop_of.begin() + header, flow.loop_of.begin() + end, header);
  }
  return flow;
}

}  // namespace tilecast::shader::lowering
