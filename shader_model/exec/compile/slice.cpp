#include "shader_model/exec/compile/slice.h"

#include <algorithm>
#include <array>
#include <utility>

namespace tilecast::shader {
namespace {

// Memories that cannot alias.
enum class Memory : uint8_t { kBuffers, kImages, kShared, kScratch };

Memory memory_of(const Module& module, const Instruction& instruction) {
  if (is_image_access(instruction.op)) return Memory::kImages;
  const Space space = module.memory_accesses[instruction.immediate].space;
  if (space == Space::kShared) return Memory::kShared;
  return space == Space::kScratch ? Memory::kScratch : Memory::kBuffers;
}

bool sees_writes(const Module& module, const Instruction& instruction) {
  switch (instruction.op) {
    case Op::kLoad: return !module.memory_accesses[instruction.immediate].read_only;
    case Op::kImageRead:
      return module.image_accesses[instruction.immediate].dimension != Dimension::kAttachment;
    default: return instruction.op == Op::kAtomic || instruction.op == Op::kImageAtomic;
  }
}

bool is_profiled(const Module& module, const Instruction& instruction) {
  if (instruction.block == 0) return false;
  if (is_image_access(instruction.op)) {
    return instruction.op < Op::kQuerySize || instruction.op > Op::kQueryLod;
  }
  return is_memory_access(instruction.op) &&
         module.memory_accesses[instruction.immediate].space < Space::kScratch;
}

class Slicer {
 public:
  explicit Slicer(const Module& module)
      : module_(module),
        slice_{std::vector<Need>(module.instructions.size()),
               std::vector<uint8_t>(module.blocks.size())},
        reached_(module.blocks.size()) {}

  Slice run(const Demand& demand) {
    std::vector<uint8_t> outputs(module_.interface.outputs.size());
    for (const uint32_t output : demand.outputs) outputs.at(output) = 1;
    for (Value value = module_.blocks[0].end; value < module_.instructions.size(); ++value) {
      const Instruction& instruction = module_.instructions[value];
      if (instruction.op == Op::kOutput && outputs[instruction.immediate] != 0) need(value);
      if (instruction.op == Op::kBarrier && demand.profile) need(value);
      if (demand.profile && is_profiled(module_, instruction)) need(value, Need::kAddress);
    }
    if (demand.discards) need_discards();
    if (demand.stores) {
      need_writes(Memory::kBuffers);
      need_writes(Memory::kImages);
    }
    for (uint32_t block = 0; demand.profile && block < module_.blocks.size(); ++block) {
      need_branch(block);
    }
    do {
      follow_operands();
    } while (follow_control());
    return std::move(slice_);
  }

 private:
  void need(Value value, Need level = Need::kAll) {
    if (slice_.instructions[value] >= level) return;
    slice_.instructions[value] = level;
    reached_[module_.instructions[value].block] = 1;
    work_.push_back(value);
  }

  void need_branch(uint32_t block) {
    reached_[block] = 1;
    if (module_.blocks[block].exit != Exit::kBranch) return;
    slice_.branches[block] = 1;
    need(module_.blocks[block].condition);
  }

  template <class Wanted>
  void need_all(Wanted wanted) {
    for (Value value = 0; value < module_.instructions.size(); ++value) {
      if (wanted(module_.instructions[value])) need(value);
    }
  }

  void need_discards() {
    if (!module_.interface.discards || std::exchange(discards_, true)) return;
    need_all([](const Instruction& instruction) { return instruction.op == Op::kDiscard; });
  }

  void need_writes(Memory memory) {
    if (std::exchange(writes_[static_cast<size_t>(memory)], true)) return;
    if (memory != Memory::kScratch) need_discards();
    need_all([&](const Instruction& instruction) {
      if (instruction.op == Op::kBarrier) return memory != Memory::kScratch;
      return writes_memory(instruction.op) && memory_of(module_, instruction) == memory;
    });
  }

  void follow_operands() {
    while (!work_.empty()) {
      const Value value = work_.back();
      work_.pop_back();
      const Instruction& instruction = module_.instructions[value];
      if (slice_.instructions[value] == Need::kAddress) {
        for (const Value operand : address_operands(module_, instruction)) need(operand);
        continue;
      }
      for (const Value operand : module_.operands_of(instruction)) need(operand);
      if (sees_writes(module_, instruction)) need_writes(memory_of(module_, instruction));
      if (instruction.op == Op::kIsHelper) need_discards();
      if (instruction.op == Op::kPhi) {
        for (const uint32_t from : module_.blocks[instruction.block].predecessors)
          need_branch(from);
      }
    }
  }

  // Whether some lanes may reach a needed block, before they rejoin, because of this branch.
  bool decides_needed_block(const Block& block) const {
    for (uint32_t at : block.successors) {
      for (; at != block.rejoin && at != kNone; at = module_.blocks[at].rejoin) {
        if (reached_[at] != 0) return true;
      }
    }
    return false;
  }

  // Returns whether more branches were found to be needed.
  bool follow_control() {
    bool found = false;
    for (uint32_t index = module_.blocks.size(); index-- > 0;) {
      const Block& block = module_.blocks[index];
      if (block.exit != Exit::kBranch || slice_.branches[index] != 0) continue;
      if (!decides_needed_block(block)) continue;
      need_branch(index);
      follow_operands();
      found = true;
    }
    return found;
  }

  const Module& module_;
  Slice slice_;
  std::vector<uint8_t> reached_;  // blocks whose running matters
  std::vector<Value> work_;
  std::array<bool, 4> writes_{};  // by Memory
  bool discards_ = false;
};

}  // namespace

std::span<const Value> address_operands(const Module& module, const Instruction& instruction) {
  const std::span<const Value> operands = module.operands_of(instruction);
  if (is_memory_access(instruction.op)) return operands.first(2);
  return operands.first(operands.size() - module.image_accesses[instruction.immediate].data.count);
}

Slice slice(const Module& module, const Demand& demand) { return Slicer(module).run(demand); }

}  // namespace tilecast::shader
