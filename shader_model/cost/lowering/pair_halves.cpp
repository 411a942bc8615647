#include <algorithm>

#include "shader_model/cost/lowering/graph.h"

namespace tilecast::shader::lowering {
namespace {

// The components of one vector operation are close together, even when it is a whole built-in.
constexpr size_t kPairingWindow = 24;

bool can_pair(const Node& node) {
  if (!node.half || node.result_bytes == 0) return false;
  if (node.form == Form::kSecondSine) return false;
  return node.form != Form::kOperation || node.op < Op::kRcp || node.op > Op::kCos;
}

bool is_same_work(const Node& low, const Node& high) {
  return low.op == high.op && low.form == high.form && low.block == high.block &&
         low.component + 1 == high.component && low.operand_count == high.operand_count;
}

// How many operands are not yet side by side in a register, or kNone if `high` reads `low`.
uint32_t scattered_operands(const Graph& graph, NodeId low, NodeId high) {
  const auto lows = graph.operands_of(graph.nodes[low]);
  const auto highs = graph.operands_of(graph.nodes[high]);
  uint32_t scattered = 0;
  for (size_t index = 0; index < lows.size(); ++index) {
    if (highs[index] == low) return kNone;
    scattered += lows[index] != highs[index] &&
                 (lows[index] == kUniformOperand || highs[index] == kUniformOperand ||
                  graph.nodes[lows[index]].partner != highs[index]);
  }
  return scattered;
}

}  // namespace

void pair_halves(Graph& graph) {
  std::vector<NodeId> waiting;
  for (NodeId id = 0; id < graph.nodes.size(); ++id) {
    Node& node = graph.nodes[id];
    if (!node.live() || !can_pair(node)) continue;
    if (node.component % 2 == 0) {
      if (waiting.size() == kPairingWindow) waiting.erase(waiting.begin());
      waiting.push_back(id);
      continue;
    }
    auto best = waiting.end();
    uint32_t fewest = kNone;
    for (auto low = waiting.begin(); low != waiting.end(); ++low) {
      if (!is_same_work(graph.nodes[*low], node)) continue;
      const uint32_t scattered = scattered_operands(graph, *low, id);
      if (scattered != kNone && scattered <= fewest) {
        fewest = scattered;
        best = low;
      }
    }
    if (best == waiting.end()) continue;
    // Conversions pack as they go, and a phi's operands arrive in its register.
    const bool packs = node.form == Form::kOperation && node.op != Op::kPhi;
    if (packs && fewest > 1) continue;
    graph.nodes[*best].packs = packs ? fewest : 0;
    node.partner = *best;
    graph.nodes[*best].partner = id;
    waiting.erase(best);
  }
}

}  // namespace tilecast::shader::lowering
