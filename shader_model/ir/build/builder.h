// Appends instructions to a Module, folding constants and reusing equal instructions as it goes.
#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "shader_model/ir/module.h"

namespace tilecast::shader {

// Both throw InputError.
[[noreturn]] void malformed(std::string_view what);
[[noreturn]] void unsupported(std::string_view what);

class Builder {
 public:
  // What new instructions take from the source instruction that is being translated.
  struct Origin {
    bool relaxed = false;
    bool precise = false;
    uint8_t component = 0;
    uint32_t source = 0;
  };

  struct Checkpoint {
    size_t instructions = 0;
    size_t operands = 0;
    size_t blocks = 0;
    size_t loops = 0;
  };

  // Starts in block 1. Until finish_module, block 0 is empty and no block has its range.
  explicit Builder(Module& module);

  Module& module() { return module_; }
  Origin& origin() { return origin_; }
  const Instruction& operator[](Value value) const { return module_.instructions[value]; }

  Value constant(Type type, uint32_t bits);
  Value integer(uint32_t value) { return constant(Type::kInt32, value); }
  std::optional<uint32_t> constant_bits(Value value) const;

  // An instruction for which is_arithmetic holds, or a simpler equivalent.
  Value arithmetic(Op op, Type type, Value a, Value b = kNone, Value c = kNone);
  Value extract(Type type, Value results, uint32_t index);

  // An instruction that may be replaced by an equal one on every path to here.
  Value reusable(Op op, Type type, std::span<const Value> operands, uint32_t immediate = 0);
  Value append(Op op, Type type, std::span<const Value> operands, uint32_t immediate = 0);

  uint32_t block() const { return module_.blocks.size() - 1; }
  void begin_block(std::vector<uint32_t> predecessors, uint32_t loop);

  Checkpoint checkpoint() const;
  void roll_back(const Checkpoint& checkpoint);

  // Counts work against the limit that keeps a small module from expanding without end.
  void charge(uint64_t work) {
    work_ += work;
    if (work_ > kMaxWork) too_large();
  }

 private:
  static constexpr uint64_t kMaxWork = 20'000'000;
  static constexpr size_t kBuckets = 2048;

  struct Link {
    uint32_t hash = 0;
    Value next = kNone;  // in its bucket
  };

  [[noreturn]] static void too_large();
  void mark_dominators(uint32_t block);

  Module& module_;
  Origin origin_;
  uint64_t work_ = 0;
  std::vector<Value> buckets_;
  std::vector<Link> links_;           // of each instruction
  std::vector<uint32_t> dominators_;  // of the current block, itself included, ascending
};

// A value equal to the arithmetic instruction that needs less work, or kNone. Not all operands are
// constant, and a commutative instruction has any constant second.
Value simplify(Builder& builder, Op op, Type type, Value a, Value b, Value c);

// Removes what is dead, moves what is uniform to block 0 and fills in all that Builder leaves out.
void finish_module(Module& module);

// Returns whether it changed any, which leaves dead casts and misplaced constants behind.
bool retype_half_phis(Module& module);

// Fills in Block::rejoin.
void find_rejoins(std::vector<Block>& blocks);

// Whether equal operands give the same result anywhere in a draw.
bool can_hoist(const Module& module, const Instruction& instruction);

}  // namespace tilecast::shader
