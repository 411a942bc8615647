#include "gui/model/pass_graph.h"

#include <algorithm>
#include <map>
#include <utility>

#include "report/edits/removal.h"

namespace tilecast::gui {
namespace {

struct PassImages {
  std::vector<ImageId> read;
  std::vector<ImageId> written;
};

PassImages images_of(const PassWork& pass) {
  PassImages images;
  const auto append = [](std::vector<ImageId>& list, const std::vector<ImageId>& more) {
    list.insert(list.end(), more.begin(), more.end());
  };
  for (const DrawWork& draw : pass.draws) append(images.read, draw.images_read);
  for (const DispatchWork& dispatch : pass.dispatches) {
    append(images.read, dispatch.images_read);
    append(images.written, dispatch.images_written);
  }
  for (const Transfer& transfer : pass.transfers) {
    if (transfer.source.image != kNone) images.read.push_back(transfer.source.image);
    if (transfer.destination.image != kNone) images.written.push_back(transfer.destination.image);
  }
  report::sort_distinct(images.written);
  for (const AttachmentWork& attachment : pass.attachments) {
    if (attachment.load == VK_ATTACHMENT_LOAD_OP_LOAD) images.read.push_back(attachment.image);
    images.written.push_back(attachment.image);
  }
  report::sort_distinct(images.read);
  return images;
}

void assign_tracks(PassGraph& graph) {
  std::vector<uint32_t> track_ends;  // the last node that each has reached
  for (GraphEdge& edge : graph.edges) {
    const auto unused =
        std::ranges::find_if(track_ends, [&](uint32_t end) { return end <= edge.node; });
    edge.track = unused - track_ends.begin();
    track_ends.resize(std::max<size_t>(track_ends.size(), edge.track + 1));
    track_ends[edge.track] = edge.readers.back();
  }
  graph.tracks = track_ends.size();
}

}  // namespace

PassGraph build_pass_graph(const Workload& workload) {
  PassGraph graph;
  std::map<ImageId, size_t> latest_edges;
  for (uint32_t pass = 0; pass < workload.passes.size(); ++pass) {
    const PassWork& work = workload.passes[pass];
    PassImages images = images_of(work);
    const bool only_buffers =
        work.kind == PassKind::kTransfer && images.read.empty() && images.written.empty();
    if (only_buffers || report::is_blank(work)) continue;
    const uint32_t node = graph.nodes.size();
    for (const ImageId image : images.read) {
      const auto edge = latest_edges.find(image);
      if (edge != latest_edges.end()) graph.edges[edge->second].readers.push_back(node);
    }
    for (uint32_t i = 0; i < images.written.size(); ++i) {
      latest_edges[images.written[i]] = graph.edges.size();
      graph.edges.push_back({node, i});
    }
    graph.nodes.push_back({pass, std::move(images.written)});
  }
  std::erase_if(graph.edges, [](const GraphEdge& edge) { return edge.readers.empty(); });
  assign_tracks(graph);
  return graph;
}

}  // namespace tilecast::gui
