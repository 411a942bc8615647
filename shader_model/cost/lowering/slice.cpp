#include "shader_model/cost/lowering/slice.h"

#include <algorithm>

namespace tilecast::shader::lowering {
namespace {

// The Module leaves a phi where it stands even if uniforms alone decide it. A compiler moves such
// control flow into the code that it runs once for the draw.
void mark_uniform_values(const Module& module, Slice& slice) {
  std::fill_n(slice.values.begin(), module.blocks[0].end, Need::kUniform);
  const auto is_uniform = [&](Value value) { return slice.uniform(value); };
  uint32_t last_varying_branch = 0;
  for (uint32_t index = 0; index < module.blocks.size(); ++index) {
    const Block& block = module.blocks[index];
    const bool uniform_entry = last_varying_branch <= block.dominator;
    for (Value value = index == 0 ? block.end : block.begin; value < block.end; ++value) {
      const Instruction& instruction = module.instructions[value];
      const bool movable = instruction.op == Op::kPhi ? uniform_entry && block.loop == kNone
                                                      : is_arithmetic(instruction.op);
      if (movable && std::ranges::all_of(module.operands_of(instruction), is_uniform)) {
        slice.values[value] = Need::kUniform;
      }
    }
    if (block.exit == Exit::kBranch && !slice.uniform(block.condition)) {
      last_varying_branch = index + 1;
    }
  }
}

bool is_root(const Module& module, const Instruction& instruction, VariantKind kind,
             const LoweringOptions& options) {
  if (!has_effect(instruction.op)) return false;
  if (instruction.op != Op::kOutput) return kind != VariantKind::kVarying;
  const Slot& output = module.interface.outputs[instruction.immediate];
  if (output.built_in != BuiltIn::kNone) return kind != VariantKind::kVarying;
  if (module.interface.stage == Stage::kFragment) return output.location < options.colour_targets;
  return kind != VariantKind::kPosition &&
         (options.consumer == nullptr || reader_of(output, *options.consumer) != nullptr);
}

// Follows operands, and the branches that decide whether a live instruction runs.
class LivenessMarker {
 public:
  LivenessMarker(const Module& module, Slice& slice)
      : module_(module),
        slice_(slice),
        has_code_(module.blocks.size()),
        has_phi_(module.blocks.size()) {}

  void mark(Value root) {
    visit(root);
    while (!pending_.empty()) {
      const Instruction& instruction = module_.instructions[pending_.back()];
      pending_.pop_back();
      note_block(instruction.block, instruction.op == Op::kPhi ? has_phi_ : has_code_);
      for (const Value operand : module_.operands_of(instruction)) visit(operand);
    }
  }

  // Returns whether it found any.
  bool mark_branches() {
    bool found = false;
    uint32_t next_code = kNone;
    uint32_t next_phi = kNone;
    for (uint32_t index = module_.blocks.size(); index-- > 0;) {
      const Block& block = module_.blocks[index];
      if (block.exit == Exit::kBranch && !slice_.live_branches[index] &&
          (next_code < block.rejoin || (next_phi != kNone && next_phi <= block.rejoin) ||
           steers_live_loop(index))) {
        slice_.live_branches[index] = found = true;
        note_block(index, has_code_);
        mark(block.condition);
      }
      if (has_code_[index]) next_code = index;
      if (has_phi_[index]) next_phi = index;
    }
    return found;
  }

 private:
  void visit(Value value) {
    if (slice_.values[value] != Need::kDead) return;
    slice_.values[value] = Need::kLive;
    pending_.push_back(value);
  }

  void note_block(uint32_t block, std::vector<uint8_t>& flags) {
    flags[block] = true;
    for (uint32_t loop = module_.blocks[block].loop; loop != kNone && !slice_.live_loops[loop];
         loop = module_.loops[loop].parent) {
      slice_.live_loops[loop] = true;
    }
  }

  // Whether it may decide that a round ends, or which one is the last.
  bool steers_live_loop(uint32_t index) const {
    const uint32_t loop = module_.blocks[index].loop;
    return loop != kNone && slice_.live_loops[loop] &&
           (module_.blocks[index].rejoin >= module_.loops[loop].end ||
            !is_closed_region(module_, index));
  }

  const Module& module_;
  Slice& slice_;
  std::vector<uint8_t> has_code_;
  std::vector<uint8_t> has_phi_;
  std::vector<Value> pending_;
};

}  // namespace

bool is_closed_region(const Module& module, uint32_t head) {
  const uint32_t rejoin = module.blocks[head].rejoin;
  if (rejoin == kNone || rejoin <= head) return false;
  for (uint32_t index = head; index < rejoin; ++index) {
    const Block& block = module.blocks[index];
    if (index > head && block.dominator < head) return false;
    for (const uint32_t successor : block.successors) {
      if (successor != kNone && (successor <= head || successor > rejoin)) return false;
    }
  }
  return true;
}

const Slot* reader_of(const Slot& output, const Interface& consumer) {
  const auto reader = std::ranges::find_if(consumer.inputs, [&](const Slot& input) {
    return input.built_in == BuiltIn::kNone && input.location == output.location &&
           input.component == output.component;
  });
  return reader == consumer.inputs.end() ? nullptr : &*reader;
}

Slice slice_of(const Module& module, VariantKind kind, const LoweringOptions& options) {
  Slice slice{std::vector<Need>(module.instructions.size()),
              std::vector<uint8_t>(module.blocks.size()),
              std::vector<uint8_t>(module.loops.size())};
  mark_uniform_values(module, slice);
  LivenessMarker marker(module, slice);
  for (Value value = 0; value < module.instructions.size(); ++value) {
    if (is_root(module, module.instructions[value], kind, options)) marker.mark(value);
  }
  while (marker.mark_branches()) {
  }
  return slice;
}

}  // namespace tilecast::shader::lowering
