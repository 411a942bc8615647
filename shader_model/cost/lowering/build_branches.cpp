#include "shader_model/cost/lowering/graph_builder.h"

namespace tilecast::shader::lowering {

void GraphBuilder::translate_exit(uint32_t source_block) {
  const Block& block = module_.blocks[source_block];
  const Node branch{.form = Form::kBranch, .block = block_, .source = block.source};
  if (input_.flow.keeps_branch[source_block]) {
    graph_.add(branch, {operand(block.condition)});
    return;
  }
  // A jump costs nothing where it falls through.
  const bool ends_block =
      source_block + 1 == module_.blocks.size() || input_.flow.block_of[source_block + 1] != block_;
  const uint32_t target = input_.flow.blocks[block_].successors[0];
  if (ends_block && target != kNone && target != block_ + 1) graph_.add(branch, {});
}

// One value for each machine block that leads to a phi. Edges that come from the same one lost
// their branch, so selects choose between them.
std::vector<std::pair<uint32_t, NodeId>> GraphBuilder::merge_edges(Value phi) {
  const Instruction& instruction = module_.instructions[phi];
  const Block& block = module_.blocks[instruction.block];
  const auto sources = module_.operands_of(instruction);
  Node select = node_for(phi);
  select.op = Op::kSelect;
  std::vector<std::pair<uint32_t, NodeId>> edges;
  Value previous = kNone;
  for (size_t edge = 0; edge < sources.size(); ++edge) {
    const uint32_t predecessor = block.predecessors[edge];
    const uint32_t from = block_ = input_.flow.block_of[predecessor];
    if (edges.empty() || edges.back().first != from) {
      edges.emplace_back(from, operand(sources[edge], select.half));
    } else if (sources[edge] != previous) {
      uint32_t decider = module_.blocks[predecessor].dominator;
      while (decider != kNone && module_.blocks[decider].exit != Exit::kBranch) {
        decider = module_.blocks[decider].dominator;
      }
      const NodeId condition =
          decider == kNone ? kUniformOperand : operand(module_.blocks[decider].condition);
      select.block = from;
      edges.back().second =
          graph_.add(select, {condition, edges.back().second, operand(sources[edge], select.half)});
    }
    previous = sources[edge];
  }
  block_ = input_.flow.block_of[instruction.block];
  return edges;
}

void GraphBuilder::translate_phi(Value value) {
  const uint32_t source_block = module_.instructions[value].block;
  if (input_.flow.blocks[block_].first_source_block != source_block) {
    node_of_[value] = merge_edges(value).back().second;
    return;
  }
  node_of_[value] = graph_.add(node_for(value), {});
  if (input_.flow.blocks[block_].loop_end == 0) {
    finish_phi(value);
  } else {
    loop_phis_.push_back(value);
  }
}

// A uniform has to be moved into the phi's register.
void GraphBuilder::finish_phi(Value value) {
  std::vector<std::pair<uint32_t, NodeId>> edges = merge_edges(value);
  Node move = node_for(value);
  move.form = Form::kMove;
  for (auto& [from, id] : edges) {
    move.block = from;
    if (id == kUniformOperand) id = graph_.add(move, {});
  }
  Node& phi = graph_.nodes[node_of_[value]];
  phi.first_operand = graph_.operands.size();
  phi.operand_count = edges.size();
  for (const auto& [from, id] : edges) {
    graph_.operands.push_back(id);
    graph_.use(id);
  }
}

}  // namespace tilecast::shader::lowering
