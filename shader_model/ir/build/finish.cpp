#include <algorithm>
#include <numeric>
#include <utility>

#include "shader_model/ir/build/builder.h"

namespace tilecast::shader {
namespace {

// The analyses below settle in about one pass for each level of loops, and are safe to cut short.
constexpr int kMaxPasses = 8;

template <class Visit>
void for_each_use(Module& module, Visit visit) {
  for (Value& operand : module.operands) visit(operand);
  for (Block& block : module.blocks) {
    if (block.exit == Exit::kBranch) visit(block.condition);
  }
}

// A loop gets a phi for all that it might change. Those that merge only one value are bypassed.
void bypass_trivial_phis(Module& module) {
  std::vector<Value> phis;
  for (Value value = 0; value < module.instructions.size(); ++value) {
    if (module.instructions[value].op == Op::kPhi) phis.push_back(value);
  }
  std::vector<Value> replacement(module.instructions.size());
  std::iota(replacement.begin(), replacement.end(), 0);
  const auto resolve = [&](Value value) {
    while (replacement[value] != value)
      value = replacement[value] = replacement[replacement[value]];
    return value;
  };
  const auto bypass = [&](Value phi) {
    const std::span<const Value> operands = module.operands_of(module.instructions[phi]);
    const Value first = resolve(operands.front());
    const bool trivial = std::ranges::all_of(operands, [&](Value operand) {
      return resolve(operand) == first || resolve(operand) == phi;
    });
    if (trivial) replacement[phi] = first;
    return trivial;
  };
  for (int pass = 0; pass < kMaxPasses && std::erase_if(phis, bypass) > 0; ++pass) {
  }
  for_each_use(module, [&](Value& use) { use = resolve(use); });
}

std::vector<uint8_t> find_live(const Module& module) {
  std::vector<uint8_t> live(module.instructions.size());
  std::vector<Value> stack;
  const auto mark = [&](Value value) {
    if (std::exchange(live[value], 1) == 0) stack.push_back(value);
  };
  for (Value value = 0; value < live.size(); ++value) {
    if (has_effect(module.instructions[value].op)) mark(value);
  }
  for (const Block& block : module.blocks) {
    if (block.exit == Exit::kBranch) mark(block.condition);
  }
  while (!stack.empty()) {
    const Instruction& instruction = module.instructions[stack.back()];
    stack.pop_back();
    for (const Value operand : module.operands_of(instruction)) mark(operand);
  }
  return live;
}

// The live instructions in their final order.
std::vector<Value> hoist_uniforms(Module& module, const std::vector<uint8_t>& live) {
  std::vector<Value> order;
  std::vector<Value> rest;
  for (Value value = 0; value < live.size(); ++value) {
    if (live[value] == 0) continue;
    Instruction& instruction = module.instructions[value];
    const bool uniform = can_hoist(module, instruction) &&
                         std::ranges::all_of(module.operands_of(instruction), [&](Value operand) {
                           return module.instructions[operand].block == 0;
                         });
    instruction.uniformity = uniform ? Uniformity::kDraw : Uniformity::kWarp;
    if (instruction.op == Op::kConstant) instruction.uniformity = Uniformity::kConstant;
    if (uniform) instruction.block = 0;
    (uniform ? order : rest).push_back(value);
  }
  order.insert(order.end(), rest.begin(), rest.end());
  return order;
}

void renumber(Module& module, const std::vector<Value>& order) {
  std::vector<Value> renamed(module.instructions.size(), kNone);
  std::vector<Instruction> instructions;
  std::vector<Value> operands;
  instructions.reserve(order.size());
  operands.reserve(2 * order.size());
  for (const Value value : order) {
    const Instruction& instruction = module.instructions[value];
    renamed[value] = instructions.size();
    instructions.emplace_back(instruction).first_operand = operands.size();
    for (const Value operand : module.operands_of(instruction)) operands.push_back(operand);
  }
  module.instructions = std::move(instructions);
  module.operands = std::move(operands);
  for_each_use(module, [&](Value& use) { use = renamed[use]; });

  Value next = 0;
  for (uint32_t index = 0; index < module.blocks.size(); ++index) {
    module.blocks[index].begin = next;
    while (next < order.size() && module.instructions[next].block == index) ++next;
    module.blocks[index].end = next;
  }
}

// A phi has no decorations of its own, so it takes after what it merges.
void describe_phi(const Module& module, Instruction& phi) {
  bool any = false;
  phi.relaxed = true;
  for (const Value operand : module.operands_of(phi)) {
    const Instruction& source = module.instructions[operand];
    if (source.op == Op::kConstant || source.op == Op::kPhi) {
      any |= source.op == Op::kPhi && source.relaxed;
      continue;
    }
    any = true;
    phi.relaxed &= source.relaxed;
    phi.type = source.type;
    phi.component = source.component;
  }
  phi.relaxed &= any;
}

bool differs_by_lane(const Module& module, const Instruction& instruction) {
  if (instruction.op == Op::kInput) {
    const BuiltIn built_in = module.interface.inputs[instruction.immediate].built_in;
    return built_in != BuiltIn::kWorkgroupId && built_in != BuiltIn::kNumWorkgroups &&
           (built_in < BuiltIn::kBaseVertex || built_in > BuiltIn::kViewIndex);
  }
  if (instruction.op == Op::kBallot) return false;
  if (instruction.op == Op::kReduce) {
    const Reduction& reduction = module.reductions[instruction.immediate];
    return reduction.scan != Scan::kAll || reduction.cluster_lanes < module.subgroup_lanes;
  }
  if (instruction.op == Op::kIsHelper || instruction.op == Op::kLaneIndex ||
      writes_memory(instruction.op) ||
      (instruction.op == Op::kLoad &&
       module.memory_accesses[instruction.immediate].space == Space::kScratch)) {
    return true;
  }
  const std::span<const Value> operands = module.operands_of(instruction);
  return std::ranges::any_of(
      operands.subspan(instruction.op == Op::kShuffle ? 1 : 0),
      [&](Value v) { return module.instructions[v].uniformity == Uniformity::kLane; });
}

// Returns whether anything changed.
bool spread_lane_differences(Module& module) {
  bool changed = false;
  uint32_t last_divergent_branch = 0;
  for (uint32_t index = 1; index < module.blocks.size(); ++index) {
    const Block& block = module.blocks[index];
    const bool merges_lanes = last_divergent_branch >= block.dominator;
    for (Value value = block.begin; value < block.end; ++value) {
      Instruction& instruction = module.instructions[value];
      if (instruction.op == Op::kPhi) describe_phi(module, instruction);
      if (instruction.uniformity == Uniformity::kLane) continue;
      if ((instruction.op == Op::kPhi && merges_lanes) || differs_by_lane(module, instruction)) {
        instruction.uniformity = Uniformity::kLane;
        changed = true;
      }
    }
    if (block.exit == Exit::kBranch &&
        module.instructions[block.condition].uniformity == Uniformity::kLane) {
      last_divergent_branch = index;
    }
  }
  return changed && !module.loops.empty();
}

void keep_read_inputs(Module& module) {
  std::vector<Slot>& inputs = module.interface.inputs;
  std::vector<uint32_t> renamed(inputs.size(), kNone);
  for (const Instruction& instruction : module.instructions) {
    if (instruction.op == Op::kInput) renamed[instruction.immediate] = 0;
  }
  uint32_t kept = 0;
  for (size_t index = 0; index < inputs.size(); ++index) {
    if (renamed[index] == kNone) continue;
    inputs[kept] = inputs[index];
    renamed[index] = kept++;
  }
  inputs.resize(kept);
  for (Instruction& instruction : module.instructions) {
    if (instruction.op == Op::kInput) instruction.immediate = renamed[instruction.immediate];
  }
}

// Zink declares a mediump varying in 32 bits and narrows it at once.
void mark_narrowed_varyings(Module& module) {
  std::vector<Slot>& inputs = module.interface.inputs;
  std::vector<uint8_t> used_whole(inputs.size());
  for (const Instruction& user : module.instructions) {
    for (const Value operand : module.operands_of(user)) {
      const Instruction& source = module.instructions[operand];
      if (source.op == Op::kInput && user.op != Op::kFToHalf) used_whole[source.immediate] = 1;
    }
  }
  for (size_t index = 0; index < inputs.size(); ++index) {
    inputs[index].half_precision |=
        used_whole[index] == 0 && inputs[index].built_in == BuiltIn::kNone;
  }
}

void summarise_interface(Module& module) {
  Interface& interface = module.interface;
  for (const Slot& slot : interface.inputs) {
    interface.reads_coverage |= slot.centroid || slot.built_in == BuiltIn::kSampleMask;
    interface.runs_per_sample |= slot.per_sample || slot.built_in == BuiltIn::kSampleId ||
                                 slot.built_in == BuiltIn::kSamplePosition;
  }
  for (const Slot& slot : interface.outputs) {
    interface.writes_depth |= slot.built_in == BuiltIn::kFragDepth;
    interface.writes_stencil |= slot.built_in == BuiltIn::kFragStencilRef;
    interface.writes_sample_mask |= slot.built_in == BuiltIn::kSampleMask;
  }
  for (const Instruction& instruction : module.instructions) {
    interface.discards |= instruction.op == Op::kDiscard;
    interface.reads_coverage |= instruction.op == Op::kIsHelper;
    if (is_image_access(instruction.op)) {
      interface.writes_memory |= writes_memory(instruction.op);
      interface.reads_input_attachments |=
          module.image_accesses[instruction.immediate].dimension == Dimension::kAttachment;
    } else if (writes_memory(instruction.op)) {
      interface.writes_memory |=
          module.memory_accesses[instruction.immediate].space < Space::kShared;
    }
  }
}

}  // namespace

void finish_module(Module& module) {
  if (module.blocks.size() > 2) bypass_trivial_phis(module);
  renumber(module, hoist_uniforms(module, find_live(module)));
  if (retype_half_phis(module)) renumber(module, hoist_uniforms(module, find_live(module)));
  keep_read_inputs(module);
  if (module.interface.stage == Stage::kFragment) mark_narrowed_varyings(module);
  for (int pass = 0; pass < kMaxPasses && spread_lane_differences(module); ++pass) {
  }
  find_rejoins(module.blocks);
  summarise_interface(module);
}

}  // namespace tilecast::shader
