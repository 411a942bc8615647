#include "frontend/analysis/fetch_traffic.h"

#include <algorithm>

#include "base/memory_line.h"
#include "formats/format.h"

namespace tilecast::frontend {
namespace {

// Attributes that share cache lines, whether or not they share a binding.
struct Stream {
  BufferId buffer = kNone;
  uint64_t offset_bytes = 0;
  uint64_t stride_bytes = 0;
  bool per_instance = false;
  uint64_t used_bytes = 0;
  uint64_t bound_bytes = 0;
  bool feeds_position = false;
  bool feeds_varyings = false;

  uint64_t element_bytes() const { return std::min(stride_bytes, used_bytes + kLineBytes); }
};

bool reads(const std::vector<AttributeInputs>& attributes, uint32_t location) {
  return std::ranges::count(attributes, location, &AttributeInputs::location) != 0;
}

std::vector<Stream> find_streams(const PreparedDraw& draw) {
  std::vector<Stream> streams;
  for (const VertexAttribute& attribute : draw.state.attributes) {
    const bool position = reads(draw.linkage->placement.attributes, attribute.location);
    const bool varyings = reads(draw.linkage->varying_attributes, attribute.location);
    if (!(position || varyings) || attribute.binding >= draw.draw.vertex_buffers.size()) continue;
    const BufferRange& range = draw.draw.vertex_buffers[attribute.binding];
    const uint64_t offset_bytes = range.offset_bytes + attribute.offset_bytes;
    auto stream = std::ranges::find_if(streams, [&](const Stream& other) {
      const auto [low, high] = std::minmax(other.offset_bytes, offset_bytes);
      return other.buffer == range.buffer && other.stride_bytes == attribute.stride_bytes &&
             other.per_instance == attribute.per_instance && high - low < other.stride_bytes;
    });
    if (stream == streams.end()) {
      stream = streams.insert(
          stream, {range.buffer, offset_bytes, attribute.stride_bytes, attribute.per_instance});
    }
    stream->used_bytes += format_info(attribute.format).block_bytes;
    stream->bound_bytes = std::max(stream->bound_bytes, range.size_bytes);
    stream->feeds_position |= position;
    stream->feeds_varyings |= varyings;
  }
  return streams;
}

}  // namespace

void add_fetch_traffic(const PreparedDraw& draw, uint64_t vertices, uint64_t instances,
                       GeometryCounts& counts) {
  counts.varying_bytes = draw.linkage->varying_bytes;
  for (const Stream& stream : find_streams(draw)) {
    const uint64_t elements = stream.per_instance ? instances : vertices;
    counts.distinct_fetch_bytes +=
        static_cast<double>(std::min(elements * stream.element_bytes(), stream.bound_bytes));
    if (stream.per_instance) continue;
    const auto bytes = static_cast<float>(stream.element_bytes());
    counts.all_fetch_bytes += bytes;
    if (stream.feeds_position) counts.position_fetch_bytes += bytes;
    if (stream.feeds_varyings) counts.varying_fetch_bytes += bytes;
  }
}

}  // namespace tilecast::frontend
