#include "capture/layer/record/geometry.h"

#include <algorithm>
#include <cstring>
#include <limits>

namespace tilecast::layer {
namespace {

// Offsets from the start of a part, as bytes of its buffer.
Interval inside(const BufferPart& part, Interval relative) {
  const Interval clipped = relative.within({0, part.bytes.size()});
  if (clipped.empty()) return {};
  return {part.bytes.begin + clipped.begin, part.bytes.begin + clipped.end};
}

Interval index_bytes(const BufferPart& indices, const Draw& draw, const DrawRange& range) {
  const uint64_t size = draw.index_size_bytes;
  return inside(indices, {range.first * size, (uint64_t{range.first} + range.count) * size});
}

// From the least index to one past the greatest.
template <typename Index>
Interval index_span(std::span<const std::byte> bytes, bool restart) {
  Interval span{std::numeric_limits<uint64_t>::max(), 0};
  for (size_t at = 0; at + sizeof(Index) <= bytes.size(); at += sizeof(Index)) {
    Index index;
    std::memcpy(&index, bytes.data() + at, sizeof index);
    if (restart && index == std::numeric_limits<Index>::max()) continue;
    span = {std::min<uint64_t>(span.begin, index), std::max(span.end, uint64_t{index} + 1)};
  }
  return span;
}

Interval vertex_span(const FrameRecord& record, const BufferPart& indices, const Draw& draw,
                     const DrawRange& range) {
  if (draw.index_size_bytes == 0) return {range.first, uint64_t{range.first} + range.count};
  const auto bytes = record.buffers.bytes({indices.buffer, index_bytes(indices, draw, range)});
  const bool restart = record.frame.states[draw.state].primitive_restart;
  const Interval span = draw.index_size_bytes == 4   ? index_span<uint32_t>(bytes, restart)
                        : draw.index_size_bytes == 2 ? index_span<uint16_t>(bytes, restart)
                                                     : index_span<uint8_t>(bytes, restart);
  if (span.empty()) return {};
  const auto shifted = [&](uint64_t index) {
    return static_cast<uint64_t>(std::max<int64_t>(0, int64_t(index) + range.vertex_offset));
  };
  return {shifted(span.begin), shifted(span.end)};
}

Interval attribute_bytes(const VertexAttribute& attribute, const DrawRange& range,
                         Interval vertices) {
  Interval elements = vertices;
  if (attribute.per_instance) {
    const uint64_t steps =
        attribute.divisor == 0 ? 0 : (range.instance_count - 1) / attribute.divisor;
    elements = {range.first_instance, range.first_instance + steps + 1};
  }
  if (elements.empty()) return {};
  return {elements.begin * attribute.stride_bytes + attribute.offset_bytes,
          (elements.end - 1) * attribute.stride_bytes + attribute.offset_bytes +
              format_info(attribute.format).block_bytes};
}

// The range ends with the last byte that is reached.
BufferRange keep_reached(FrameRecord& record, BufferPart part, std::span<const Interval> reached) {
  part.bytes.end = part.bytes.begin;
  for (const Interval each : reached) part.bytes.end = std::max(part.bytes.end, each.end);
  BufferRange range = record.buffers.keep(part, reached);
  range.buffer = record.tables.buffer(part.buffer);
  return range;
}

}  // namespace

BoundGeometry fetch_geometry(Recorder& recorder, const Draw& draw) {
  FrameRecord& record = recorder.record;
  BoundGeometry geometry;
  for (const VertexAttribute& attribute : record.frame.states[draw.state].attributes) {
    geometry.vertices.resize(std::max<size_t>(geometry.vertices.size(), attribute.binding + 1));
    geometry.vertices[attribute.binding] = recorder.bound.vertex_buffers[attribute.binding];
  }
  for (const BufferPart& part : geometry.vertices) record.buffers.fetch(recorder.playback, part);
  if (draw.index_size_bytes == 0) return geometry;

  geometry.indices = recorder.bound.index_buffer;
  Interval wanted = draw.ranges.empty() ? geometry.indices.bytes : Interval{};
  for (const DrawRange& range : draw.ranges) {
    wanted = wanted.hull(index_bytes(geometry.indices, draw, range));
  }
  record.buffers.fetch(recorder.playback, {geometry.indices.buffer, wanted});
  return geometry;
}

void keep_geometry(FrameRecord& record, const BoundGeometry& geometry, Draw& draw) {
  std::vector<Interval> indices;
  std::vector<std::vector<Interval>> vertices(geometry.vertices.size());
  for (const DrawRange& range : draw.ranges) {
    if (range.count == 0 || range.instance_count == 0) continue;
    indices.push_back(index_bytes(geometry.indices, draw, range));
    const Interval span = vertex_span(record, geometry.indices, draw, range);
    for (const VertexAttribute& attribute : record.frame.states[draw.state].attributes) {
      vertices[attribute.binding].push_back(
          inside(geometry.vertices[attribute.binding], attribute_bytes(attribute, range, span)));
    }
  }
  draw.index_buffer = keep_reached(record, geometry.indices, indices);
  for (size_t binding = 0; binding < vertices.size(); ++binding) {
    draw.vertex_buffers.push_back(
        keep_reached(record, geometry.vertices[binding], vertices[binding]));
  }
}

}  // namespace tilecast::layer
