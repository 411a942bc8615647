// Passes in their order, joined by the images that one writes and another reads.
#pragma once

#include <vector>

#include "frontend/workload/workload.h"

namespace tilecast::gui {

struct GraphNode {
  uint32_t pass = 0;
  std::vector<ImageId> written;  // its attachments in their order, or else what it writes
};

// From one written image to the later nodes that read or load it before it is written again.
struct GraphEdge {
  uint32_t node = 0;
  uint32_t written = 0;           // index into GraphNode::written
  std::vector<uint32_t> readers;  // nodes, in order; never empty
  uint32_t track = 0;             // edges on one track do not overlap
};

struct PassGraph {
  std::vector<GraphNode> nodes;  // transfers between buffers are left out
  std::vector<GraphEdge> edges;
  uint32_t tracks = 0;
};

PassGraph build_pass_graph(const Workload& workload);

}  // namespace tilecast::gui
