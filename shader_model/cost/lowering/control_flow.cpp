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

// Whether the blocks between a branch and its rejoin are entered only by it, and left only there.
bool is_closed_region(const Module& module, uint32_t head) {
  const uint32_t rejoin = module.blocks[head].rejoin;
  for (uint32_t index = head; index < rejoin; ++index) {
    const Block& block = module.blocks[index];
    if (index > head && block.dominator < head) return false;
    for (const uint32_t successor : block.successors) {
      if (successor != kNone && (successor <= head || successor > rejoin)) return false;
    }
  }
  return true;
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

// Where each block of the Module leads once the removed branches are gone.
std::array<uint32_t, 2> exits_of(const Module& module, const ControlFlow& flow, uint32_t index) {
  const Block& block = module.blocks[index];
  if (block.exit == Exit::kBranch && !flow.keeps_branch[index]) return {block.rejoin, kNone};
  return block.successors;
}

void form_blocks(const Module& module, ControlFlow& flow) {
  uint32_t index = 0;
  while (index < module.blocks.size()) {
    const uint32_t current = flow.blocks.size();
    MachineBlock& block = flow.blocks.emplace_back();
    block.first_source_block = index;
    // The back edge of a loop that has lost all its branches is never taken.
    const auto is_inside = [&](uint32_t source) {
      if (source < index) return flow.block_of[source] == current;
      const auto branches = std::span(flow.keeps_branch).subspan(index, source + 1 - index);
      return std::ranges::count(branches, 1) == 0;
    };
    do {
      block.successors = exits_of(module, flow, index);
      const bool flattened =
          module.blocks[index].exit == Exit::kBranch && !flow.keeps_branch[index];
      const uint32_t end = flattened ? module.blocks[index].rejoin : index + 1;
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
  for (uint32_t index = module.blocks.size(); index-- > 0;) {
    if (module.blocks[index].exit != Exit::kBranch) continue;
    const uint32_t rejoin = module.blocks[index].rejoin;
    if (rejoin == kNone || rejoin <= index) {
      flow.keeps_branch[index] = true;
    } else if (slice.live_branches[index]) {
      flow.keeps_branch[index] = !is_cheap_region(module, slice, flow, index, rules.select_limit) ||
                                 !is_closed_region(module, index);
    }
  }
  form_blocks(module, flow);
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
