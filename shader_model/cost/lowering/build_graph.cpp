#include <algorithm>
#include <bit>

#include "shader_model/cost/lowering/graph_builder.h"

namespace tilecast::shader::lowering {
namespace {

constexpr uint32_t kUniformLoadBytes = 16;

// These leave the bits as they are, or become a flag on the instruction that reads them.
bool leaves_no_instruction(const Instruction& instruction) {
  const Op op = instruction.op;
  return op == Op::kFNeg || op == Op::kHalfToF || op == Op::kZeroExtend || op == Op::kSignExtend ||
         (op == Op::kNot && instruction.type == Type::kBool);
}

bool takes_floats(Op op) { return op >= Op::kFAdd && op <= Op::kFNotEqual; }

}  // namespace

GraphBuilder::GraphBuilder(const LoweringInput& input)
    : input_(input),
      module_(input.module),
      node_of_(module_.instructions.size(), kNone),
      reciprocals_(module_.instructions.size(), kNone),
      counted_(module_.instructions.size()) {
  const size_t live = std::ranges::count(input.slice.values, Need::kLive);
  graph_.nodes.reserve(2 * live);
  graph_.operands.reserve(6 * live);
}

Graph GraphBuilder::build() && {
  group_inputs();
  for (uint32_t index = 0; index < module_.blocks.size(); ++index) {
    const Block& block = module_.blocks[index];
    if (block_ != input_.flow.block_of[index]) open_accesses_.clear();
    block_ = input_.flow.block_of[index];
    for (Value value = block.begin; value < block.end; ++value) {
      if (input_.slice.live(value)) translate(value);
    }
    if (!outputs_.empty()) translate_outputs();
    translate_exit(index);
  }
  for (const Value phi : loop_phis_) finish_phi(phi);
  for (NodeId id = 0; id < graph_.nodes.size(); ++id) {
    if (!graph_.nodes[id].live()) graph_.unused.push_back(id);
  }
  graph_.drop_unused();
  graph_.uniform_words = (uniform_bytes_ + kWordBytes - 1) / kWordBytes;
  return std::move(graph_);
}

void GraphBuilder::translate(Value value) {
  const Op op = module_.instructions[value].op;
  if (op == Op::kInput) return;  // loaded where it is first used
  if (op == Op::kBarrier) open_accesses_.clear();
  if (op == Op::kOutput) {
    outputs_.push_back(value);
  } else if (op == Op::kPhi) {
    translate_phi(value);
  } else if (is_arithmetic(op)) {
    node_of_[value] = translate_arithmetic(value);
  } else if (is_memory_access(op)) {
    node_of_[value] = translate_memory_access(value);
  } else if (is_image_access(op)) {
    node_of_[value] = translate_image_access(value);
  } else {
    node_of_[value] = translate_generic(value);
  }
}

Node GraphBuilder::node_for(Value value) const {
  const Instruction& instruction = module_.instructions[value];
  const bool half = input_.half[value];
  const bool holds_register =
      instruction.type != Type::kVoid && !has_several_results(instruction.op);
  return {.op = instruction.op,
          .half = half,
          .precise = instruction.precise,
          .component = instruction.component,
          .result_bytes = static_cast<uint8_t>(holds_register ? (half ? 2 : kWordBytes) : 0),
          .block = block_,
          .source = instruction.source,
          .origin = value};
}

// Work that is the same in every round of a loop moves in front of it.
NodeId GraphBuilder::add_hoisted(Node node, std::initializer_list<NodeId> operands) {
  uint32_t latest = 0;
  for (const NodeId id : operands) {
    if (id != kUniformOperand) latest = std::max(latest, graph_.nodes[id].block);
  }
  const std::vector<uint32_t>& loop_of = input_.flow.loop_of;
  while (loop_of[node.block] != kNone && loop_of[node.block] > latest) {
    node.block = loop_of[node.block] - 1;
  }
  return graph_.add(node, operands);
}

void GraphBuilder::count_uniform(Value value) {
  if (counted_[value]) return;
  counted_[value] = true;
  const Instruction& instruction = module_.instructions[value];
  if (instruction.op == Op::kConstant) return;
  const uint32_t loads_before = uniform_bytes_ / kUniformLoadBytes;
  uniform_bytes_ += is_half_precision(instruction) ? 2 : kWordBytes;
  if (uniform_bytes_ > input_.rules.uniform_registers * kWordBytes &&
      uniform_bytes_ / kUniformLoadBytes > loads_before) {
    graph_.add({.form = Form::kUniformLoad, .block = block_, .source = instruction.source}, {});
  }
}

NodeId GraphBuilder::operand(Value value) {
  if (input_.slice.uniform(value)) {
    count_uniform(value);
    return kUniformOperand;
  }
  const Instruction& instruction = module_.instructions[value];
  if (instruction.op == Op::kInput && node_of_[value] == kNone) {
    load_inputs(input_groups_[group_of_[instruction.immediate]]);
  }
  return node_of_[value];
}

NodeId GraphBuilder::operand(Value value, bool half, bool widens_free) {
  const NodeId id = operand(value);
  if (id == kUniformOperand || !is_float(module_.instructions[value].type)) return id;
  const Node source = graph_.nodes[id];
  if (source.half == half || (widens_free && !half)) return id;
  // It is converted once, where it is made, unless that is in a loop that has ended.
  const uint32_t loop = input_.flow.loop_of[source.block];
  const uint32_t block =
      loop != kNone && block_ >= input_.flow.blocks[loop].loop_end ? block_ : source.block;
  resized_.resize(graph_.nodes.size(), kNone);
  if (resized_[id] == kNone || graph_.nodes[resized_[id]].block != block) {
    resized_[id] = graph_.add({.form = Form::kResize,
                               .half = half,
                               .component = source.component,
                               .result_bytes = static_cast<uint8_t>(half ? 2 : kWordBytes),
                               .block = block,
                               .source = source.source},
                              {id});
  }
  return resized_[id];
}

// For users that cannot read a uniform: phis, stores and samples.
NodeId GraphBuilder::in_register(Value value, bool half, uint32_t block, uint8_t component) {
  const NodeId id = operand(value, half);
  if (id != kUniformOperand) return id;
  return graph_.add({.form = Form::kMove,
                     .half = half,
                     .component = component,
                     .result_bytes = static_cast<uint8_t>(half ? 2 : kWordBytes),
                     .block = block,
                     .source = module_.instructions[value].source},
                    {});
}

NodeId GraphBuilder::translate_arithmetic(Value value) {
  const Instruction& instruction = module_.instructions[value];
  const auto sources = module_.operands_of(instruction);
  const Op op = instruction.op;
  if (leaves_no_instruction(instruction)) return operand(sources[0]);
  if (op == Op::kFToHalf) return operand(sources[0], input_.half[value]);
  if (op == Op::kFDiv) return translate_division(value);
  if (op >= Op::kIMul && op <= Op::kSRem && module_.instructions[sources[1]].op == Op::kConstant) {
    const NodeId cheaper = translate_by_constant(value, module_.instructions[sources[1]].immediate);
    if (cheaper != kNone) return cheaper;
  }

  Node node = node_for(value);
  if (op == Op::kFSub) node.op = Op::kFAdd;
  if (op == Op::kFAbs) node.form = Form::kFree;
  const bool widens_free = input_.rules.half_arithmetic == HalfArithmetic::kPaired;
  const auto source = [&](size_t index) {
    const bool is_data = takes_floats(op) || (op == Op::kSelect && index > 0);
    return is_data ? operand(sources[index], node.half, widens_free && op != Op::kSelect)
                   : operand(sources[index]);
  };
  if (sources.size() == 1) return add_hoisted(node, {source(0)});
  if (sources.size() == 2) return add_hoisted(node, {source(0), source(1)});
  return add_hoisted(node, {source(0), source(1), source(2)});
}

// A division is a multiplication by a reciprocal, which all divisions by that value share.
NodeId GraphBuilder::translate_division(Value value) {
  const auto sources = module_.operands_of(module_.instructions[value]);
  Node node = node_for(value);
  NodeId factor = operand(sources[1], node.half);
  if (factor != kUniformOperand) {
    NodeId& reciprocal = reciprocals_[sources[1]];
    if (reciprocal == kNone || graph_.nodes[reciprocal].block != block_) {
      node.op = Op::kRcp;
      reciprocal = add_hoisted(node, {factor});
    }
    factor = reciprocal;
  }
  node.op = Op::kFMul;
  return add_hoisted(node, {operand(sources[0], node.half), factor});
}

// Integer multiplications and divisions by a constant. Returns kNone if there is no cheaper form.
NodeId GraphBuilder::translate_by_constant(Value value, uint32_t constant) {
  const Instruction& instruction = module_.instructions[value];
  const Op op = instruction.op;
  const NodeId source = operand(module_.operands_of(instruction)[0]);
  const auto step = [&](Op step_op, NodeId from) {
    Node node = node_for(value);
    node.op = step_op;
    return add_hoisted(node, {from, kUniformOperand});
  };
  const bool is_remainder = op == Op::kURem || op == Op::kSRem;
  if (op == Op::kUMulHigh || op == Op::kSMulHigh) return kNone;
  if (std::has_single_bit(constant)) return step(is_remainder ? Op::kAnd : Op::kShiftLeft, source);
  if (op == Op::kIMul) return kNone;
  const NodeId quotient = step(Op::kShiftRight, step(Op::kUMulHigh, source));
  return is_remainder ? step(Op::kISub, step(Op::kIMul, quotient)) : quotient;
}

NodeId GraphBuilder::translate_generic(Value value) {
  const Instruction& instruction = module_.instructions[value];
  Node node = node_for(value);
  if (instruction.op == Op::kExtract) {
    node.form = Form::kFree;
    node.component = instruction.immediate;
  }
  scratch_.clear();
  for (const Value source : module_.operands_of(instruction)) scratch_.push_back(operand(source));
  return graph_.add(node, scratch_);
}

Graph build_graph(const LoweringInput& input) { return GraphBuilder(input).build(); }

}  // namespace tilecast::shader::lowering
