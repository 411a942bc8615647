#include "shader_model/cost/lowering/graph.h"

#include <algorithm>
#include <numeric>

namespace tilecast::shader::lowering {

NodeId Graph::add(Node node, std::span<const NodeId> node_operands) {
  node.first_operand = operands.size();
  node.operand_count = node_operands.size();
  for (const NodeId operand : node_operands) {
    operands.push_back(operand);
    use(operand);
  }
  nodes.push_back(node);
  return nodes.size() - 1;
}

void Graph::use(NodeId id) {
  if (id != kUniformOperand) ++nodes[id].uses;
}

void Graph::release(NodeId id) {
  if (id == kUniformOperand) return;
  --nodes[id].uses;
  if (!nodes[id].live()) unused.push_back(id);
}

void Graph::set_operands(NodeId id, std::initializer_list<NodeId> node_operands) {
  for (const NodeId operand : node_operands) use(operand);
  for (const NodeId operand : operands_of(nodes[id])) release(operand);
  nodes[id].first_operand = operands.size();
  nodes[id].operand_count = node_operands.size();
  operands.insert(operands.end(), node_operands);
  drop_unused();
}

void Graph::drop_unused() {
  while (!unused.empty()) {
    Node& node = nodes[unused.back()];
    unused.pop_back();
    for (const NodeId operand : operands_of(node)) release(operand);
    node.operand_count = 0;
  }
}

void order_nodes(Graph& graph, uint32_t block_count) {
  std::vector<uint32_t>& starts = graph.block_starts;
  starts.assign(block_count + 2, 0);
  for (const Node& node : graph.nodes) starts[node.block + 2] += node.live();
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  graph.order.resize(starts.back());
  for (NodeId id = 0; id < graph.nodes.size(); ++id) {
    if (graph.nodes[id].live()) graph.order[starts[graph.nodes[id].block + 1]++] = id;
  }
}

}  // namespace tilecast::shader::lowering
