#include "frontend/geometry/geometry_stage.h"

#include <algorithm>
#include <numeric>

#include "frontend/shading/vertex_stage.h"

namespace tilecast::frontend {
namespace {

template <typename Value>
void grow(std::vector<Value>& values, size_t size) {
  if (values.size() < size) values.resize(size);
}

}  // namespace

JobGeometry GeometryStage::run(const Job& job) {
  const Assembly& assembly = job.draw->assemblies[job.range];
  const size_t corner_count = size_t{job.primitives} * assembly.corners();
  grow(corners_, corner_count);
  const std::span corners(corners_.data(), corner_count);
  std::span<const uint32_t> indices;
  ReuseFactors reuse;
  if (assembly.is_sequence()) {
    grow(sequence_, corner_count);
    assembly.gather(job.first_primitive, {sequence_.data(), corner_count});
    indices = {sequence_.data(), corner_count};
    std::iota(corners.begin(), corners.end(), 0);
  } else {
    assembly.gather(job.first_primitive, corners);
    renumbering_.renumber(corners);
    indices = renumbering_.distinct();
    reuse = measure_reuse(corners, indices);
  }
  JobGeometry result{.distinct_indices = static_cast<uint32_t>(indices.size())};
  GeometryCounts& counts = result.counts;
  counts.distinct_vertices = static_cast<double>(indices.size()) * job.instances;
  counts.vertices_after_fifo32 = counts.distinct_vertices * reuse.fifo32;
  counts.vertices_in_groups_of_4 = counts.distinct_vertices * reuse.groups_of_4;
  if (job.draw->state.raster.discard || job.draw->state.other_stages != 0) {
    counts.outside_view = static_cast<double>(job.primitives) * job.instances;
    return result;
  }
  shade(job, indices);
  set_up_primitives(job, corners, result.distinct_indices, vertices_, binner_, counts);
  result.binned = binner_.take();
  return result;
}

void GeometryStage::shade(const Job& job, std::span<const uint32_t> indices) {
  const Linkage& linkage = *job.draw->linkage;
  const PlacementOutputs& outputs = linkage.placement_outputs;
  const size_t total = indices.size() * job.instances;
  const size_t room = total + shader::kBatchLanes;
  grow(vertices_.projected, room);
  grow(vertices_.snapped, room);
  vertices_.clip.resize(4 +
                        std::min<size_t>(outputs.clip_distances.size(), outcode::kMaxDistances));
  for (std::vector<float>& component : vertices_.clip) grow(component, room);
  if (outputs.point_size != kNone) grow(vertices_.point_sizes, room);
  if (outputs.layer != kNone) grow(vertices_.layers, room);

  const ClipVolume volume = clip_volume(job.draw->state);
  executor_.load(*job.draw->placement);
  std::array<uint32_t, shader::kBatchLanes> batch_indices;
  std::array<uint32_t, shader::kBatchLanes> batch_instances;
  for (size_t first = 0; first < total; first += shader::kBatchLanes) {
    const size_t count = std::min<size_t>(total - first, shader::kBatchLanes);
    list_vertices(job, indices, first, {batch_indices.data(), count}, batch_instances);
    shade_vertices(executor_, linkage.placement, job,
                   {{batch_indices.data(), count}, {batch_instances.data(), count}});
    store_batch(outputs, volume, first, count);
  }
}

void GeometryStage::store_batch(const PlacementOutputs& outputs, const ClipVolume& volume,
                                size_t first, size_t count) {
  const auto keep = [&](uint32_t output, std::vector<float>& values) {
    return std::copy_n(output_or_zeros(executor_, output), count, &values[first]) - count;
  };
  std::array<const float*, 4> position{};
  for (size_t i = 0; i < 4; ++i) position[i] = keep(outputs.position[i], vertices_.clip[i]);
  ProjectedVertex* projected = &vertices_.projected[first];
  project(volume, position, count, projected, &vertices_.snapped[first]);
  if (outputs.point_size != kNone) keep(outputs.point_size, vertices_.point_sizes);
  if (outputs.layer != kNone) keep(outputs.layer, vertices_.layers);

  const auto flag_negative = [&](const float* distances, uint32_t bit) {
    for (size_t i = 0; i < count; ++i) projected[i].outcode |= distances[i] >= 0 ? 0 : bit;
  };
  for (size_t i = 4; i < vertices_.clip.size(); ++i) {
    flag_negative(keep(outputs.clip_distances[i - 4], vertices_.clip[i]),
                  outcode::kFirstClipDistance << (i - 4));
  }
  for (size_t i = 0; i < outputs.cull_distances.size() && i < outcode::kMaxDistances; ++i) {
    flag_negative(executor_.output(outputs.cull_distances[i]), outcode::kFirstCullDistance << i);
  }
}

}  // namespace tilecast::frontend
