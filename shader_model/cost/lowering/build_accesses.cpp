#include <algorithm>

#include "shader_model/cost/lowering/graph_builder.h"

namespace tilecast::shader::lowering {
namespace {

constexpr uint32_t kWidestAccessBytes = 16;
constexpr size_t kOpenAccesses = 8;  // how far back a compiler looks for a neighbour
constexpr size_t kAddressOperands = 2;

// Widens an access to cover another, if one instruction can. A load may read a gap between them.
bool absorb(Node& first, uint32_t& first_offset, const Node& second, uint32_t second_offset) {
  if (!first.is(second.op) || second.op == Op::kAtomic) return false;
  const int64_t distance = static_cast<int32_t>(second_offset - first_offset);
  const int64_t begin = std::min<int64_t>(distance, 0);
  const int64_t bytes = std::max<int64_t>(distance + second.data_bytes, first.data_bytes) - begin;
  const bool has_gap = bytes > first.data_bytes + second.data_bytes;
  if (bytes > kWidestAccessBytes || (has_gap && second.op == Op::kStore)) return false;
  first_offset += begin;
  first.data_bytes = bytes;
  return true;
}

}  // namespace

// Constant offsets go into the instruction, and a scale into the one that adds the buffer's base.
GraphBuilder::Address GraphBuilder::decompose(Value offset) const {
  Address address{.index = offset};
  while (true) {
    const Instruction& instruction = module_.instructions[address.index];
    if (instruction.op == Op::kConstant) {
      return {.offset_bytes = address.offset_bytes + instruction.immediate * address.scale};
    }
    const Op op = instruction.op;
    if (op != Op::kIAdd && op != Op::kISub && op != Op::kIMul && op != Op::kShiftLeft) break;
    const auto sources = module_.operands_of(instruction);
    const bool constant_first = module_.instructions[sources[0]].op == Op::kConstant &&
                                (op == Op::kIAdd || op == Op::kIMul);
    const Instruction& constant = module_.instructions[sources[constant_first ? 0 : 1]];
    if (constant.op != Op::kConstant) break;
    if (op == Op::kIAdd) address.offset_bytes += constant.immediate * address.scale;
    if (op == Op::kISub) address.offset_bytes -= constant.immediate * address.scale;
    if (op == Op::kIMul) address.scale *= constant.immediate;
    if (op == Op::kShiftLeft) address.scale <<= constant.immediate % 32;
    address.index = sources[constant_first ? 1 : 0];
  }
  return address;
}

void GraphBuilder::note_access(Value value, NodeId node) {
  const Instruction& instruction = module_.instructions[value];
  const Space space = is_memory_access(instruction.op)
                          ? module_.memory_accesses[instruction.immediate].space
                          : Space::kStorage;
  graph_.accesses.push_back(
      {.origin = value,
       .source_block = instruction.block,
       .block = block_,
       .instruction = node,
       .image = is_image_access(instruction.op),
       .writes = writes_memory(instruction.op),
       .constant = space == Space::kUniform || space == Space::kPushConstant});
}

NodeId GraphBuilder::translate_memory_access(Value value) {
  const Instruction& instruction = module_.instructions[value];
  const MemoryAccess& access = module_.memory_accesses[instruction.immediate];
  const auto sources = module_.operands_of(instruction);
  Address address = decompose(sources[1]);
  address.offset_bytes += access.offset_bytes;
  Node node = node_for(value);
  node.half = node.half && size_bytes(instruction.type) < kWordBytes;
  node.data_bytes = access.components * size_bytes(instruction.type);

  const bool may_merge = input_.rules.merges_accesses || access.space != Space::kStorage;
  NodeId address_node = kUniformOperand;
  NodeId neighbour = kNone;
  for (OpenAccess& open : open_accesses_) {
    if (open.access->space != access.space || open.access->resource != access.resource ||
        open.address.index != address.index || open.address.scale != address.scale) {
      continue;
    }
    address_node = open.address_node;
    if (may_merge && neighbour == kNone &&
        absorb(graph_.nodes[open.node], open.address.offset_bytes, node, address.offset_bytes)) {
      neighbour = open.node;
    }
  }
  if (address_node == kUniformOperand && address.index != kNone) {
    const NodeId index = operand(address.index);
    if (index != kUniformOperand) {
      address_node = add_hoisted({.form = Form::kAddress,
                                  .result_bytes = kWordBytes,
                                  .block = block_,
                                  .source = node.source,
                                  .origin = value},
                                 {index});
    }
  }

  if (neighbour != kNone) {
    note_access(value, kNone);
    if (instruction.op == Op::kLoad) return neighbour;
    node.data_bytes = 0;
  }
  std::vector<NodeId> operands{address_node, operand(sources[0])};
  for (const Value data : sources.subspan(kAddressOperands)) {
    operands.push_back(in_register(data, node.half, block_, operands.size() - kAddressOperands));
  }
  const NodeId id = graph_.add(node, operands);
  if (neighbour != kNone) return id;
  note_access(value, id);
  if (open_accesses_.size() == kOpenAccesses) open_accesses_.erase(open_accesses_.begin());
  open_accesses_.push_back({id, address_node, &access, address});
  return id;
}

NodeId GraphBuilder::translate_image_access(Value value) {
  const Instruction& instruction = module_.instructions[value];
  const ImageAccess& access = module_.image_accesses[instruction.immediate];
  const auto sources = module_.operands_of(instruction);
  const auto is_within = [](size_t index, OperandRange range) {
    return index >= range.first && index < range.first + range.count;
  };
  scratch_.clear();
  for (size_t index = 0; index < sources.size(); ++index) {
    // The pixel of an input attachment is implied.
    const bool is_coordinate = is_within(index, access.coordinates);
    if (is_coordinate && access.dimension == Dimension::kAttachment) continue;
    const bool staged = is_coordinate || is_within(index, access.bias);
    scratch_.push_back(staged ? in_register(sources[index], false, block_, 0)
                              : operand(sources[index]));
  }
  const NodeId id = graph_.add(node_for(value), scratch_);
  const bool is_query = instruction.op >= Op::kQuerySize && instruction.op <= Op::kQueryLod;
  if (!is_query && access.dimension != Dimension::kAttachment) note_access(value, id);
  return id;
}

}  // namespace tilecast::shader::lowering
