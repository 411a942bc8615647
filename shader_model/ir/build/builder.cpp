#include "shader_model/ir/build/builder.h"

#include <algorithm>
#include <string>

#include "base/error.h"
#include "shader_model/ir/evaluate.h"

namespace tilecast::shader {
namespace {

constexpr size_t kMaxInstructions = 1'000'000;

bool is_commutative(Op op) {
  switch (op) {
    case Op::kFAdd:
    case Op::kFMul:
    case Op::kFma:
    case Op::kFMin:
    case Op::kFMax:
    case Op::kFEqual:
    case Op::kFNotEqual:
    case Op::kIEqual:
    case Op::kINotEqual:
    case Op::kIAdd:
    case Op::kIMul:
    case Op::kAnd:
    case Op::kOr:
    case Op::kXor: return true;
    default: return false;
  }
}

uint32_t hash_of(Op op, std::span<const Value> operands, uint32_t immediate) {
  constexpr uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
  uint64_t hash = (uint64_t{immediate} << 8 | static_cast<uint8_t>(op)) * kGoldenRatio;
  for (const Value operand : operands) hash = (hash ^ hash >> 32 ^ operand) * kGoldenRatio;
  return hash >> 40;
}

}  // namespace

void malformed(std::string_view what) {
  throw InputError("malformed SPIR-V: " + std::string(what));
}

void unsupported(std::string_view what) {
  throw InputError("the shader uses " + std::string(what) + ", which is not supported");
}

bool can_hoist(const Module& module, const Instruction& instruction) {
  switch (instruction.op) {
    case Op::kConstant:
    case Op::kExtract:
    case Op::kWide:
    case Op::kBufferSize:
    case Op::kQuerySize:
    case Op::kQueryLevels:
    case Op::kQuerySamples: return true;
    case Op::kLoad: return module.memory_accesses[instruction.immediate].read_only;
    default: return is_arithmetic(instruction.op);
  }
}

Builder::Builder(Module& module) : module_(module), buckets_(kBuckets, kNone), dominators_{0} {
  constexpr size_t kTypicalInstructions = 1024;
  module_.instructions.reserve(kTypicalInstructions);
  module_.operands.reserve(2 * kTypicalInstructions);
  links_.reserve(kTypicalInstructions);
  module_.source_lines.emplace_back();
  module_.blocks.push_back({.exit = Exit::kJump, .successors = {1, kNone}});
  begin_block({0}, kNone);
}

void Builder::too_large() {
  throw InputError("the shader is too large once its functions are inlined");
}

Value Builder::constant(Type type, uint32_t bits) {
  return reusable(Op::kConstant, type, {}, bits);
}

std::optional<uint32_t> Builder::constant_bits(Value value) const {
  if (value >= links_.size() || (*this)[value].op != Op::kConstant) return std::nullopt;
  return (*this)[value].immediate;
}

Value Builder::arithmetic(Op op, Type type, Value a, Value b, Value c) {
  const size_t count = operand_count(op);
  const size_t known = links_.size();
  if (a >= known || (count > 1 && b >= known) || (count > 2 && c >= known)) {
    malformed("an instruction's operands do not match");
  }
  const std::optional<uint32_t> bits_a = constant_bits(a);
  const std::optional<uint32_t> bits_b = count > 1 ? constant_bits(b) : 0;
  const std::optional<uint32_t> bits_c = count > 2 ? constant_bits(c) : 0;
  if (bits_a && bits_b && bits_c) {
    return constant(type, evaluate(op, type, *bits_a, *bits_b, *bits_c));
  }
  if (is_commutative(op) && !bits_b && (bits_a || a > b)) std::swap(a, b);
  const Value simpler = simplify(*this, op, type, a, b, c);
  if (simpler != kNone) return simpler;
  const std::array operands{a, b, c};
  return reusable(op, type, std::span(operands).first(count));
}

Value Builder::extract(Type type, Value results, uint32_t index) {
  return reusable(Op::kExtract, type, {&results, 1}, index);
}

Value Builder::reusable(Op op, Type type, std::span<const Value> operands, uint32_t immediate) {
  // A bound on the search keeps many equal instructions in sibling branches from slowing it.
  constexpr int kMaxProbes = 64;
  const uint32_t hash = hash_of(op, operands, immediate);
  Value& head = buckets_[hash % kBuckets];
  const bool relaxed = origin_.relaxed && op != Op::kConstant;
  int probes = 0;
  for (Value value = head; value != kNone && probes++ < kMaxProbes; value = links_[value].next) {
    if (links_[value].hash != hash) continue;
    Instruction& other = module_.instructions[value];
    if (other.op == op && other.type == type && other.immediate == immediate &&
        other.relaxed == relaxed && std::ranges::equal(module_.operands_of(other), operands) &&
        (other.uniformity <= Uniformity::kDraw ||
         std::ranges::binary_search(dominators_, other.block))) {
      other.precise |= origin_.precise;
      return value;
    }
  }
  const Value value = append(op, type, operands, immediate);
  links_[value] = {hash, head};
  head = value;
  return value;
}

Value Builder::append(Op op, Type type, std::span<const Value> operands, uint32_t immediate) {
  const Value value = links_.size();
  charge(1 + operands.size());
  if (value >= kMaxInstructions || operands.size() > UINT16_MAX) too_large();
  Instruction instruction{.op = op,
                          .type = type,
                          .relaxed = origin_.relaxed && op != Op::kConstant,
                          .precise = origin_.precise,
                          .component = origin_.component,
                          .operand_count = static_cast<uint16_t>(operands.size()),
                          .first_operand = static_cast<uint32_t>(module_.operands.size()),
                          .immediate = immediate,
                          .block = block(),
                          .source = origin_.source};
  bool uniform = can_hoist(module_, instruction);
  for (const Value operand : operands) {
    if (operand >= value) malformed("an instruction's operands do not match");
    uniform &= (*this)[operand].uniformity <= Uniformity::kDraw;
    module_.operands.push_back(operand);
  }
  if (uniform) instruction.uniformity = Uniformity::kDraw;
  module_.instructions.push_back(instruction);
  links_.emplace_back();
  return value;
}

void Builder::begin_block(std::vector<uint32_t> predecessors, uint32_t loop) {
  uint32_t dominator = predecessors.front();
  for (uint32_t other : predecessors) {
    while (other != dominator) {
      uint32_t& later = other > dominator ? other : dominator;
      later = module_.blocks[later].dominator;
      charge(1);
    }
  }
  module_.blocks.push_back(
      {.predecessors = std::move(predecessors), .dominator = dominator, .loop = loop});
  mark_dominators(block());
}

void Builder::mark_dominators(uint32_t block) {
  std::vector<uint32_t>& path = dominators_;
  // Keeps the part of the old path that the new one shares, and appends the rest.
  size_t shared = path.size();
  const size_t old_size = shared;
  for (;; block = module_.blocks[block].dominator) {
    while (path[shared - 1] > block) --shared;
    if (path[shared - 1] == block) break;
    path.push_back(block);
    charge(1);
  }
  std::reverse(path.begin() + old_size, path.end());
  path.erase(path.begin() + shared, path.begin() + old_size);
}

Builder::Checkpoint Builder::checkpoint() const {
  return {links_.size(), module_.operands.size(), module_.blocks.size(), module_.loops.size()};
}

void Builder::roll_back(const Checkpoint& checkpoint) {
  for (size_t value = links_.size(); value-- > checkpoint.instructions;) {
    Value& head = buckets_[links_[value].hash % kBuckets];
    if (head == value) head = links_[value].next;
  }
  links_.resize(checkpoint.instructions);
  module_.instructions.resize(checkpoint.instructions);
  module_.operands.resize(checkpoint.operands);
  module_.blocks.resize(checkpoint.blocks);
  module_.loops.resize(checkpoint.loops);
  Block& last = module_.blocks.back();
  last.exit = Exit::kStop;
  last.condition = kNone;
  last.successors = {kNone, kNone};
  mark_dominators(block());
}

}  // namespace tilecast::shader
