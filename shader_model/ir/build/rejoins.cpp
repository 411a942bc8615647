// Post-dominators, by the method of Cooper, Harvey and Kennedy, "A Simple, Fast Dominance
// Algorithm", with one imagined block after all those that stop.

#include <utility>

#include "shader_model/ir/build/builder.h"

namespace tilecast::shader {
namespace {

// The blocks from which the end can be reached, each after all that it was first to lead back to.
std::vector<uint32_t> order_from_the_end(const std::vector<Block>& blocks) {
  std::vector<uint32_t> order;
  std::vector<bool> seen(blocks.size());
  std::vector<std::pair<uint32_t, uint32_t>> stack;  // a block and its next predecessor
  for (uint32_t last = 0; last < blocks.size(); ++last) {
    if (blocks[last].exit != Exit::kStop) continue;
    stack.emplace_back(last, 0);
    while (!stack.empty()) {
      auto& [block, next] = stack.back();
      if (next == blocks[block].predecessors.size()) {
        order.push_back(block);
        stack.pop_back();
      } else if (const uint32_t before = blocks[block].predecessors[next++]; !seen[before]) {
        seen[before] = true;
        stack.emplace_back(before, 0);
      }
    }
  }
  return order;
}

}  // namespace

void find_rejoins(std::vector<Block>& blocks) {
  const std::vector<uint32_t> order = order_from_the_end(blocks);
  const uint32_t end = order.size();
  std::vector<uint32_t> rank(blocks.size(), kNone);
  for (uint32_t index = 0; index < end; ++index) rank[order[index]] = index;

  std::vector<uint32_t> rejoin(end + 1, kNone);  // by rank
  rejoin[end] = end;
  const auto meet = [&](uint32_t a, uint32_t b) {
    while (a != b) {
      uint32_t& lower = a < b ? a : b;
      lower = rejoin[lower];
    }
    return a;
  };
  for (bool changed = true; changed;) {
    changed = false;
    for (uint32_t index = end; index-- > 0;) {
      const Block& block = blocks[order[index]];
      uint32_t nearest = block.exit == Exit::kStop ? end : kNone;
      for (const uint32_t successor : block.successors) {
        if (successor == kNone || rank[successor] == kNone) continue;
        if (rejoin[rank[successor]] == kNone) continue;
        nearest = nearest == kNone ? rank[successor] : meet(nearest, rank[successor]);
      }
      changed |= std::exchange(rejoin[index], nearest) != nearest;
    }
  }
  for (uint32_t index = 0; index < end; ++index) {
    blocks[order[index]].rejoin = rejoin[index] == end ? kNone : order[rejoin[index]];
  }
}

}  // namespace tilecast::shader
