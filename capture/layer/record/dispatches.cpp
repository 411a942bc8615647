// Compute and ray-tracing commands.
#include "capture/layer/playback/command_hook.h"
#include "capture/layer/record/shader_data.h"

namespace tilecast::layer {
namespace {

using Groups = std::array<uint32_t, 3>;

void record_dispatch(Recorder& recorder, Groups base, Groups groups, const BufferPart& indirect) {
  FrameRecord& record = recorder.record;
  const BindPoint& point = recorder.bound.compute;
  if (!point.pipeline) throw std::runtime_error("a dispatch has no pipeline");
  const uint32_t pass = join_pass(recorder, PassKind::kCompute);
  std::vector<Dispatch>& dispatches = record.frame.passes[pass].dispatches;
  dispatches.push_back(
      {.label = take_label(recorder),
       .shader = record.tables.shader(point.pipeline->stages.front(), point.pipeline->name),
       .base_group = base,
       .groups = groups,
       .indirect_buffer = record.tables.buffer(indirect.buffer)});

  record.buffers.fetch(recorder.playback, indirect);
  recorder.playback.then([&record, pass, index = dispatches.size() - 1, indirect,
                          predicate = fetch_predicate(recorder),
                          data = fetch_shader_data(recorder, point)] {
    Dispatch& dispatch = record.frame.passes[pass].dispatches[index];
    if (indirect.buffer) dispatch.groups = read_fetched<Groups>(record, indirect);
    if (!passes(record, predicate)) dispatch.groups = {};
    dispatch.data = keep_shader_data(record, data);
  });
}

void dispatch_direct(Recorder& recorder, uint32_t x, uint32_t y, uint32_t z) {
  record_dispatch(recorder, {}, {x, y, z}, {});
}

void dispatch_base(Recorder& recorder, uint32_t base_x, uint32_t base_y, uint32_t base_z,
                   uint32_t x, uint32_t y, uint32_t z) {
  record_dispatch(recorder, {base_x, base_y, base_z}, {x, y, z}, {});
}

void dispatch_indirect(Recorder& recorder, VkBuffer buffer, VkDeviceSize offset_bytes) {
  record_dispatch(recorder, {}, {},
                  buffer_part(recorder.device, {buffer, offset_bytes, sizeof(Groups)}));
}

void list_unmodelled(Recorder& recorder, std::string what) {
  FrameRecord& record = recorder.record;
  if (const LabelId label = take_label(recorder); label != kNone) {
    what += " in " + record.frame.labels[label];
  }
  record.tables.note_unmodelled(what);
  record.targets.fetch_stores(recorder.playback);
  will_write_anything(recorder);
}

using BuildInfo = VkAccelerationStructureBuildGeometryInfoKHR;

// For an array that has, for each build, one element for each of its geometries.
template <typename Element>
const Element* const* copy_per_geometry(CommandLog& log, std::span<const BuildInfo> builds,
                                        const Element* const* arrays) {
  const std::span<const Element*> copies = log.arena.make<const Element*>(builds.size());
  for (size_t i = 0; i < builds.size(); ++i) {
    copies[i] = log.arena.copy(arrays[i], builds[i].geometryCount);
  }
  return copies.data();
}

auto copy_builds(CommandLog& log, uint32_t count, const BuildInfo* builds,
                 const VkAccelerationStructureBuildRangeInfoKHR* const* ranges) {
  return std::tuple(count, copy_array(log, builds, count),
                    copy_per_geometry(log, {builds, count}, ranges));
}

auto copy_indirect_builds(CommandLog& log, uint32_t count, const BuildInfo* builds,
                          const VkDeviceAddress* addresses, const uint32_t* strides,
                          const uint32_t* const* primitives) {
  return std::tuple(count, copy_array(log, builds, count), copy_array(log, addresses, count),
                    copy_array(log, strides, count),
                    copy_per_geometry(log, {builds, count}, primitives));
}

}  // namespace

void add_dispatch_commands(HookTable& hooks) {
  TILECAST_ACTION_COMMAND(hooks, vkCmdDispatch, dispatch_direct);
  TILECAST_ACTION_COMMAND(hooks, vkCmdDispatchBase, dispatch_base);
  TILECAST_ACTION_COMMAND(hooks, vkCmdDispatchIndirect, dispatch_indirect);

  const auto trace = [](Recorder& recorder, auto...) { list_unmodelled(recorder, "ray tracing"); };
  TILECAST_ACTION_COMMAND(hooks, vkCmdTraceRaysKHR, trace);
  TILECAST_ACTION_COMMAND(hooks, vkCmdTraceRaysIndirectKHR, trace);
  TILECAST_ACTION_COMMAND(hooks, vkCmdTraceRaysIndirect2KHR, trace);

  const auto build = [](Recorder& recorder, auto...) {
    list_unmodelled(recorder, "building acceleration structures for ray tracing");
  };
  TILECAST_COMMAND(vkCmdBuildAccelerationStructuresKHR)::add(
      hooks, {.record = build, .copy = copy_builds});
  TILECAST_COMMAND(vkCmdBuildAccelerationStructuresIndirectKHR)::add(
      hooks, {.record = build, .copy = copy_indirect_builds});
  TILECAST_ACTION_COMMAND(hooks, vkCmdCopyAccelerationStructureKHR, build);
  TILECAST_ACTION_COMMAND(hooks, vkCmdCopyAccelerationStructureToMemoryKHR, build);
  TILECAST_ACTION_COMMAND(hooks, vkCmdCopyMemoryToAccelerationStructureKHR, build);
  TILECAST_ACTION_COMMAND(hooks, vkCmdWriteAccelerationStructuresPropertiesKHR, nullptr);
}

}  // namespace tilecast::layer
