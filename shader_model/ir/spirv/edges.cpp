#include "shader_model/ir/spirv/edges.h"

#include <algorithm>
#include <utility>

namespace tilecast::shader {

Edge jump_from_here(Translation& t) {
  t.module.blocks.back().exit = Exit::kJump;
  return {t.builder.block(), 0, std::move(t.state)};
}

void begin_merged_block(Translation& t, std::span<Edge> edges) {
  std::vector<Value>& state = edges.front().state;
  std::vector<uint32_t> predecessors;
  for (const Edge& edge : edges) {
    if (edge.state.size() != state.size()) malformed("paths disagree on variables");
    t.builder.charge(1 + state.size() / kWordsPerUnitOfWork);
    t.module.blocks[edge.block].successors[edge.successor] = t.module.blocks.size();
    predecessors.push_back(edge.block);
  }
  t.builder.begin_block(std::move(predecessors), t.loop);
  std::vector<Value> operands;
  for (size_t index = 0; edges.size() > 1 && index < state.size(); ++index) {
    const auto agrees = [&](const Edge& edge) { return edge.state[index] == state[index]; };
    if (std::ranges::all_of(edges.subspan(1), agrees)) continue;
    operands.clear();
    for (const Edge& edge : edges) operands.push_back(edge.state[index]);
    state[index] = t.builder.append(Op::kPhi, t.builder[state[index]].type, operands);
  }
  t.state = std::move(state);
}

void resume(Translation& t, std::span<Edge> edges) {
  Block& last = t.module.blocks.back();
  if (edges.size() > 1 || edges[0].block != t.builder.block() || last.exit != Exit::kJump ||
      last.loop != t.loop) {
    return begin_merged_block(t, edges);
  }
  last.exit = Exit::kStop;
  t.state = std::move(edges[0].state);
}

}  // namespace tilecast::shader
