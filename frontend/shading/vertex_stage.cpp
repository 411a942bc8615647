#include "frontend/shading/vertex_stage.h"

#include <algorithm>

#include "formats/format.h"
#include "formats/vertex_fetch.h"

namespace tilecast::frontend {
namespace {

using shader::BuiltIn;
using shader::kBatchLanes;

// Reads only the stretch of the buffer that the elements span, so that the rest stays packed.
void fetch_elements(const PreparedDraw& draw, const VertexAttribute& attribute,
                    std::span<const uint32_t> elements, const std::array<float*, 4>& components) {
  uint32_t lowest = ~uint32_t{0};
  uint32_t highest = 0;
  for (const uint32_t element : elements) {
    lowest = std::min(lowest, element);
    highest = std::max(highest, element);
  }
  std::array<uint32_t, kBatchLanes> relative;
  for (size_t i = 0; i < elements.size(); ++i) relative[i] = elements[i] - lowest;
  const uint64_t stride_bytes = attribute.stride_bytes;
  const std::span<const std::byte> bytes =
      attribute.binding >= draw.draw.vertex_buffers.size()
          ? std::span<const std::byte>()
          : read_range(*draw.frame.blobs, draw.draw.vertex_buffers[attribute.binding],
                       attribute.offset_bytes + lowest * stride_bytes,
                       (highest - lowest) * stride_bytes +
                           format_info(attribute.format).block_bytes + kFetchSlackBytes);
  // The next batch most likely reads on from here. A prefetch past the end does no harm.
  constexpr size_t kHostLineBytes = 64;
  const size_t ahead_bytes = std::min<size_t>(bytes.size(), elements.size() * stride_bytes);
  for (size_t at = 0; at < ahead_bytes; at += kHostLineBytes) {
    __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<uintptr_t>(bytes.data()) +
                                                     bytes.size() + at));
  }
  fetch_attribute({bytes, attribute.format, attribute.stride_bytes},
                  std::span(relative).first(elements.size()), components);
}

void fill_attribute(shader::Executor& executor, const AttributeInputs& wanted, const Job& job,
                    const VertexBatch& batch) {
  std::array<float*, 4> components{};
  for (size_t i = 0; i < 4; ++i) {
    if (wanted.inputs[i] != kNone) components[i] = executor.input(wanted.inputs[i]);
  }
  const std::vector<VertexAttribute>& attributes = job.draw->state.attributes;
  const auto attribute = std::ranges::find(attributes, wanted.location, &VertexAttribute::location);
  if (attribute == attributes.end()) {
    return fetch_elements(*job.draw, {.binding = kNone, .format = VK_FORMAT_R32_SFLOAT},
                          batch.indices, components);
  }
  if (!attribute->per_instance) {
    return fetch_elements(*job.draw, *attribute, batch.indices, components);
  }
  std::array<uint32_t, kBatchLanes> elements;
  const uint32_t first_instance = job.draw->draw.ranges[job.range].first_instance;
  for (size_t i = 0; i < batch.instances.size(); ++i) {
    elements[i] =
        first_instance + (attribute->divisor == 0 ? 0 : batch.instances[i] / attribute->divisor);
  }
  fetch_elements(*job.draw, *attribute, std::span(elements).first(batch.instances.size()),
                 components);
}

void fill_vertex_built_in(std::span<float> lanes, BuiltIn built_in, const Job& job,
                          const VertexBatch& batch) {
  const Draw& draw = job.draw->draw;
  const DrawRange& range = draw.ranges[job.range];
  uint32_t value = 0;
  switch (built_in) {
    case BuiltIn::kVertexIndex:
      std::ranges::transform(batch.indices, lanes.begin(), as_lane);
      return;
    case BuiltIn::kInstanceIndex:
      std::ranges::transform(batch.instances, lanes.begin(), [&](uint32_t instance) {
        return as_lane(range.first_instance + instance);
      });
      return;
    case BuiltIn::kBaseVertex:
      value = draw.index_size_bytes == 0 ? range.first : range.vertex_offset;
      break;
    case BuiltIn::kBaseInstance:
      value = range.first_instance;
      break;
    case BuiltIn::kDrawIndex:
      value = job.range;
      break;
    case BuiltIn::kViewIndex:
      value = job.view;
      break;
    default:
      break;
  }
  std::ranges::fill(lanes, as_lane(value));
}

}  // namespace

void list_vertices(const Job& job, std::span<const uint32_t> mesh, size_t first,
                   std::span<uint32_t> indices, std::span<uint32_t> instances) {
  for (size_t lane = 0; lane < indices.size();) {
    const size_t vertex = (first + lane) % mesh.size();
    const size_t stretch = std::min(indices.size() - lane, mesh.size() - vertex);
    std::copy_n(&mesh[vertex], stretch, &indices[lane]);
    std::fill_n(&instances[lane], stretch, job.first_instance + (first + lane) / mesh.size());
    lane += stretch;
  }
}

void shade_vertices(shader::Executor& executor, const VertexSlice& slice, const Job& job,
                    const VertexBatch& batch) {
  for (const AttributeInputs& attribute : slice.attributes) {
    fill_attribute(executor, attribute, job, batch);
  }
  for (const BuiltInInput& wanted : slice.built_ins) {
    fill_vertex_built_in({executor.input(wanted.input), batch.indices.size()}, wanted.built_in, job,
                         batch);
  }
  executor.run({.lanes = static_cast<uint32_t>(batch.indices.size()), .recorder = batch.recorder});
}

const float* output_or_zeros(const shader::Executor& executor, uint32_t output) {
  alignas(64) static constexpr std::array<float, kBatchLanes> kZeros{};
  return output == kNone ? kZeros.data() : executor.output(output);
}

}  // namespace tilecast::frontend
