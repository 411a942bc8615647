#include "scenes/render/draw_list.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"

namespace tilecast::scenes {
namespace {

struct RankedInstance {
  float rank;
  const Instance* instance;
};

struct RankedDraw {
  bool blended;
  uint32_t draw;
  std::vector<RankedInstance> instances;  // sorted, and never empty
};

// The Batch of shaders/cull.comp.
struct alignas(16) CulledBatch {
  vec4 bounds;
  uint32_t first_instance;
  uint32_t instance_count;
};

bool belongs_in(const View& view, const Draw& draw, const Material& material) {
  if (view.kind == ViewKind::kSun) return draw.casts_shadow && material.alpha != AlphaMode::kBlend;
  return view.kind == ViewKind::kCamera || (draw.reflected && !material.mirror);
}

std::vector<RankedDraw> rank_draws(const Recording& recording, const View& view, bool cull) {
  const std::array<vec4, 6> planes = frustum_planes(view);
  std::vector<RankedDraw> ranked;
  for (uint32_t index = 0; index < recording.scene.draws.size(); ++index) {
    const Draw& draw = recording.scene.draws[index];
    const Material& material = recording.scene.materials[draw.material];
    if (!belongs_in(view, draw, material)) continue;
    RankedDraw entry{material.alpha == AlphaMode::kBlend, index};
    const DrawOrder order = entry.blended ? DrawOrder::kBackToFront : recording.options.order;
    for (const Instance& instance : draw.instances) {
      const Sphere sphere = transformed(recording.bounds[index], instance.transform);
      const auto outside = [&](vec4 plane) {
        return glm::dot(plane, vec4(sphere.center, 1)) < -sphere.radius;
      };
      const float distance = glm::distance(view.eye, sphere.center);
      if (!std::isfinite(distance) || (cull && std::ranges::any_of(planes, outside))) continue;
      const float rank = order == DrawOrder::kFrontToBack ? distance : -distance;
      entry.instances.push_back({order == DrawOrder::kAsGiven ? 0 : rank, &instance});
    }
    std::ranges::stable_sort(entry.instances, {}, &RankedInstance::rank);
    if (!entry.instances.empty()) ranked.push_back(std::move(entry));
  }
  std::ranges::stable_sort(ranked, {}, [](const RankedDraw& draw) {
    return std::pair(draw.blended, draw.instances.front().rank);
  });
  return ranked;
}

void record_culling(Recording& recording, const View& view, DrawList& list) {
  if (list.batches.size() > recording.device.properties().limits.maxComputeWorkGroupCount[0]) {
    throw InputError("the scene has too many draws for --gpu-culling");
  }
  std::vector<CulledBatch> batches;
  std::vector<VkDrawIndexedIndirectCommand> arguments;
  for (const Batch& batch : list.batches) {
    const Sphere& bounds = recording.bounds[batch.draw];
    batches.push_back({{bounds.center, bounds.radius}, batch.first_instance, batch.instance_count});
    arguments.push_back(recording.gpu.draw_arguments(recording.scene.draws[batch.draw].mesh));
  }
  const auto storage = [&](const char* name, VkBufferUsageFlags usage,
                           std::span<const std::byte> contents) {
    return &recording.make<device::Buffer>(device::BufferDescription{
        name, usage | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, contents, 0, false});
  };
  const device::Buffer* candidates = list.instance_buffer;
  list.instance_buffer =
      storage("visible instances", VK_BUFFER_USAGE_VERTEX_BUFFER_BIT, candidates->bytes());
  list.indirect_commands =
      storage("draw arguments", VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT, device::bytes_of(arguments));
  const device::DescriptorSet& set = recording.make_set(
      {device::storage_buffer(0, *storage("draw bounds", 0, device::bytes_of(batches))),
       device::storage_buffer(1, *candidates), device::storage_buffer(2, *list.instance_buffer),
       device::storage_buffer(3, *list.indirect_commands)});
  const auto& pipeline = recording.make<device::Pipeline>(
      device::ComputeDescription{"frustum culling", bundled_shader("cull.comp"), {set.layout()}});

  const device::Commands& commands = recording.commands;
  commands.begin_label("frustum culling");
  commands.bind(pipeline, {set.handle()});
  commands.push(pipeline, device::bytes_of_value(frustum_planes(view)));
  vkCmdDispatch(commands.handle(), batches.size(), 1, 1);
  commands.end_label();
  commands.barrier(VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                   VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT | VK_PIPELINE_STAGE_VERTEX_INPUT_BIT);
}

}  // namespace

DrawList make_draw_list(Recording& recording, const View& view) {
  const bool on_gpu = recording.options.gpu_culling && view.kind == ViewKind::kCamera;
  DrawList list;
  for (const RankedDraw& draw : rank_draws(recording, view, !on_gpu)) {
    list.batches.push_back({draw.draw, static_cast<uint32_t>(list.instances.size()),
                            static_cast<uint32_t>(draw.instances.size())});
    for (const RankedInstance& ranked : draw.instances) {
      list.instances.push_back(to_gpu(*ranked.instance));
    }
  }
  list.instance_buffer = &recording.make<device::Buffer>(device::BufferDescription{
      "instances", VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT,
      device::bytes_of(list.instances)});
  if (on_gpu && !list.batches.empty()) record_culling(recording, view, list);
  return list;
}

}  // namespace tilecast::scenes
