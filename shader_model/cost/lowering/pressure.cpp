#include <algorithm>

#include "shader_model/cost/lowering/graph.h"

namespace tilecast::shader::lowering {
namespace {

// A value that enters a loop stays in its register until the loop ends.
uint32_t end_of_use(const Graph& graph, const ControlFlow& flow, uint32_t defining_block,
                    uint32_t using_block, uint32_t position) {
  for (uint32_t header = flow.loop_of[using_block]; header != kNone && header > defining_block;
       header = flow.loop_of[header - 1]) {
    position = std::max(position, graph.block_starts[flow.blocks[header].loop_end]);
  }
  return position;
}

}  // namespace

// Each value is live from its definition to its last use, with the blocks laid end to end.
std::vector<uint32_t> register_pressure(const Graph& graph, const ControlFlow& flow) {
  std::vector<uint32_t> last_use(graph.nodes.size());
  std::vector<uint32_t> last_use_behind_loop(graph.nodes.size());
  std::vector<int32_t> change(graph.order.size() + 1);
  for (uint32_t position = graph.order.size(); position-- > 0;) {
    const NodeId id = graph.order[position];
    const Node& node = graph.nodes[id];
    for (const NodeId source : graph.operands_of(node)) {
      if (source == kUniformOperand) continue;
      const uint32_t defining_block = graph.nodes[source].block;
      // Only one side of a branch runs, so a phi's operands do not overlap the other side.
      const uint32_t end = node.is(Op::kPhi)
                               ? graph.block_starts[defining_block + 1]
                               : end_of_use(graph, flow, defining_block, node.block, position);
      // Within its loop, a phi's register passes to the value for the next round.
      const uint32_t loop_end = flow.blocks[defining_block].loop_end;
      const bool behind_loop =
          graph.nodes[source].is(Op::kPhi) && loop_end != 0 && node.block >= loop_end;
      uint32_t& last = behind_loop ? last_use_behind_loop[source] : last_use[source];
      last = std::max(last, end);
    }
  }
  for (uint32_t position = 0; position < graph.order.size(); ++position) {
    const NodeId id = graph.order[position];
    const Node& node = graph.nodes[id];
    const auto hold = [&](uint32_t from, uint32_t until) {
      change[from] += node.result_bytes;
      change[std::max(from, until)] -= node.result_bytes;
    };
    hold(position, last_use[id]);
    hold(graph.block_starts[flow.blocks[node.block].loop_end], last_use_behind_loop[id]);
  }

  std::vector<uint32_t> pressure(flow.blocks.size());
  int32_t live_bytes = 0;
  for (uint32_t position = 0; position < graph.order.size(); ++position) {
    live_bytes += change[position];
    uint32_t& most = pressure[graph.nodes[graph.order[position]].block];
    most = std::max<uint32_t>(most, live_bytes);
  }
  return pressure;
}

}  // namespace tilecast::shader::lowering
