#include "frontend/input/assembly.h"

#include <algorithm>
#include <cstring>
#include <numeric>

#include "frontend/input/bindings.h"

namespace tilecast::frontend {
namespace {

template <typename Index>
uint32_t load_index(const std::byte* bytes, size_t element) {
  Index index;
  std::memcpy(&index, bytes + element * sizeof index, sizeof index);
  return index;
}

template <typename Index>
void load_indices(const std::byte* bytes, size_t first, uint32_t base, std::span<uint32_t> out) {
  for (size_t i = 0; i < out.size(); ++i) out[i] = base + load_index<Index>(bytes, first + i);
}

}  // namespace

Assembly::Rule Assembly::rule_for(const DrawState& state) {
  switch (state.topology) {
    case VK_PRIMITIVE_TOPOLOGY_LINE_LIST:
      return {2, 2, 2};
    case VK_PRIMITIVE_TOPOLOGY_LINE_STRIP:
      return {2, 1, 2};
    case VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST:
      return {3, 3, 3};
    case VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP:
      return {3, 1, 3, 0, 1, Order::kAlternating};
    case VK_PRIMITIVE_TOPOLOGY_TRIANGLE_FAN:
      return {3, 1, 3, 0, 1, Order::kFan};
    case VK_PRIMITIVE_TOPOLOGY_LINE_LIST_WITH_ADJACENCY:
      return {4, 4, 2, 1};
    case VK_PRIMITIVE_TOPOLOGY_LINE_STRIP_WITH_ADJACENCY:
      return {4, 1, 2, 1};
    case VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST_WITH_ADJACENCY:
      return {6, 6, 3, 0, 2};
    case VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP_WITH_ADJACENCY:
      return {6, 2, 3, 0, 2, Order::kAlternating};
    case VK_PRIMITIVE_TOPOLOGY_PATCH_LIST: {
      const uint32_t points = std::max(state.patch_control_points, 1U);
      return {points, points, 1};
    }
    default:
      return {};
  }
}

Assembly::Assembly(const Frame& frame, const Draw& draw, const DrawRange& range)
    : rule_(rule_for(frame.states[draw.state])),
      provoking_last_(frame.states[draw.state].raster.provoking_vertex_last),
      index_size_bytes_(draw.index_size_bytes),
      base_vertex_(index_size_bytes_ == 0 ? range.first : range.vertex_offset) {
  // The limit on a frame's vertices does not count these, so their indices must not be searched.
  if (range.instance_count == 0) return;
  if (index_size_bytes_ == 0) {
    add_run(0, range.count);
    return;
  }
  indices_ = read_range(*frame.blobs, draw.index_buffer, uint64_t{range.first} * index_size_bytes_,
                        uint64_t{range.count} * index_size_bytes_);
  uint32_t run_start = 0;
  if (frame.states[draw.state].primitive_restart) {
    const uint32_t restart = ~uint32_t{0} >> (32 - 8 * index_size_bytes_);
    const size_t stored_count = indices_.size() / index_size_bytes_;
    for (uint32_t element = 0; element < stored_count; ++element) {
      if (index_at(element) != restart) continue;
      add_run(run_start, element - run_start);
      run_start = element + 1;
    }
  }
  add_run(run_start, range.count - run_start);
}

void Assembly::add_run(uint32_t first_element, uint32_t element_count) {
  if (element_count < rule_.first_size) return;
  const uint32_t further = (element_count - rule_.first_size) / rule_.step;
  runs_.push_back({first_element, primitives_});
  primitives_ += 1 + further;
  vertices_ += rule_.first_size + uint64_t{further} * rule_.step;
}

uint32_t Assembly::index_at(uint32_t element) const {
  if (index_size_bytes_ == 0) return element;
  // Under robust access an index past the end of the buffer is zero.
  if ((uint64_t{element} + 1) * index_size_bytes_ > indices_.size()) return 0;
  if (index_size_bytes_ == 2) return load_index<uint16_t>(indices_.data(), element);
  if (index_size_bytes_ == 4) return load_index<uint32_t>(indices_.data(), element);
  return load_index<uint8_t>(indices_.data(), element);
}

void Assembly::gather_elements(Run run, uint32_t first, std::span<uint32_t> out) const {
  uint32_t primitive = first - run.first_primitive;
  uint32_t start = run.first_element + primitive * rule_.step;
  if (rule_.step == rule_.corners && rule_.first_size == rule_.corners) {
    const bool stored = (start + out.size()) * index_size_bytes_ <= indices_.size();
    if (index_size_bytes_ == 0) return std::iota(out.begin(), out.end(), base_vertex_ + start);
    if (stored && index_size_bytes_ == 2) {
      return load_indices<uint16_t>(indices_.data(), start, base_vertex_, out);
    }
    if (stored && index_size_bytes_ == 4) {
      return load_indices<uint32_t>(indices_.data(), start, base_vertex_, out);
    }
  }
  for (size_t i = 0; i < out.size(); i += rule_.corners, ++primitive, start += rule_.step) {
    const std::span corners = out.subspan(i, rule_.corners);
    for (uint32_t k = 0; k < rule_.corners; ++k) {
      corners[k] = start + rule_.first_corner + k * rule_.corner_step;
    }
    if (rule_.order == Order::kAlternating && primitive % 2 == 1) {
      std::swap(corners[1], corners[provoking_last_ ? 0 : 2]);
    } else if (rule_.order == Order::kFan) {
      corners[0] = run.first_element;
      if (!provoking_last_) std::rotate(corners.begin(), corners.begin() + 1, corners.end());
    }
    for (uint32_t& corner : corners) corner = base_vertex_ + index_at(corner);
  }
}

void Assembly::gather(uint32_t first, std::span<uint32_t> out) const {
  auto next = std::ranges::upper_bound(runs_, first, {}, &Run::first_primitive);
  for (; !out.empty(); ++next) {
    const uint32_t end = next == runs_.end() ? primitives_ : next->first_primitive;
    const size_t count = std::min(out.size(), size_t{end - first} * rule_.corners);
    gather_elements(next[-1], first, out.first(count));
    if (count == out.size()) return;
    out = out.subspan(count);
    first = end;
  }
}

}  // namespace tilecast::frontend
