// Draw commands.
#include "capture/layer/playback/command_hook.h"
#include "capture/layer/record/geometry.h"
#include "capture/layer/record/shader_data.h"

namespace tilecast::layer {
namespace {

struct DrawArguments {
  bool indexed = false;
  std::vector<DrawRange> ranges;
  // For arguments that the device reads: their buffer, and a step that turns them into ranges.
  BufferPart indirect;
  std::function<std::vector<DrawRange>(const FrameRecord&)> read_ranges;
};

SubpassShape subpass_shape(const Recorder& recorder, const OpenPass& open) {
  const Pass& pass = recorder.record.frame.passes[open.index];
  const Subpass& subpass = pass.subpasses.at(open.subpass);
  SubpassShape shape{subpass.colours.size()};
  if (subpass.depth_stencil != kNone) {
    shape.depth_stencil_aspects =
        format_info(open.views.at(subpass.depth_stencil)->description.format).aspects() &
        open.tested_aspects;
  }
  return shape;
}

StateId record_state(Recorder& recorder, const PipelineObject& pipeline, const OpenPass& open) {
  FrameTables& tables = recorder.record.tables;
  DrawState state = resolve_state(pipeline.fixed, pipeline.dynamic, recorder.bound.commanded,
                                  subpass_shape(recorder, open));
  state.pipeline_name = pipeline.name;
  for (const PipelineObject::Stage& stage : pipeline.stages) {
    if (stage.description.stage == VK_SHADER_STAGE_VERTEX_BIT) {
      state.vertex_shader = tables.shader(stage, pipeline.name);
    } else if (stage.description.stage == VK_SHADER_STAGE_FRAGMENT_BIT) {
      state.fragment_shader = tables.shader(stage, pipeline.name);
    }
  }
  return tables.state(std::move(state));
}

void record_draw(Recorder& recorder, DrawArguments arguments) {
  FrameRecord& record = recorder.record;
  const BoundState& bound = recorder.bound;
  if (!recorder.render_pass || !bound.graphics.pipeline) {
    throw std::runtime_error("a draw has no render pass or no pipeline");
  }
  const OpenPass& open = *recorder.render_pass;
  std::vector<Draw>& draws = record.frame.passes[open.index].draws;
  draws.push_back({.label = take_label(recorder),
                   .subpass = open.subpass,
                   .state = record_state(recorder, *bound.graphics.pipeline, open),
                   .index_size_bytes = arguments.indexed ? bound.index_size_bytes : 0,
                   .ranges = std::move(arguments.ranges),
                   .indirect_buffer = record.tables.buffer(arguments.indirect.buffer),
                   .occlusion_query = bound.occlusion_pool.has_value()});

  record.buffers.fetch(recorder.playback, arguments.indirect);
  recorder.playback.then([&record, pass = open.index, index = draws.size() - 1,
                          read_ranges = std::move(arguments.read_ranges),
                          predicate = fetch_predicate(recorder),
                          geometry = fetch_geometry(recorder, draws.back()),
                          data = fetch_shader_data(recorder, bound.graphics)] {
    Draw& draw = record.frame.passes[pass].draws[index];
    if (read_ranges) draw.ranges = read_ranges(record);
    if (!passes(record, predicate)) draw.ranges.clear();
    keep_geometry(record, geometry, draw);
    draw.data = keep_shader_data(record, data);
  });
}

DrawRange range_from(const VkDrawIndirectCommand& given) {
  return {given.firstVertex, given.vertexCount, 0, given.firstInstance, given.instanceCount};
}

DrawRange range_from(const VkDrawIndexedIndirectCommand& given) {
  return {given.firstIndex, given.indexCount, given.vertexOffset, given.firstInstance,
          given.instanceCount};
}

template <typename Command>
constexpr bool kIndexed = std::is_same_v<Command, VkDrawIndexedIndirectCommand>;

// A direct draw's arguments are in the order of the indirect command's members.
template <typename Command>
constexpr auto kDrawDirect = [](Recorder& recorder, auto... members) {
  record_draw(recorder, {kIndexed<Command>, {range_from(Command{members...})}});
};

template <typename Command>
void draw_indirect_count(Recorder& recorder, VkBuffer buffer, VkDeviceSize offset_bytes,
                         VkBuffer count_buffer, VkDeviceSize count_offset_bytes, uint32_t max_count,
                         uint32_t stride_bytes) {
  const uint64_t size_bytes =
      max_count == 0 ? 0 : uint64_t{max_count - 1} * stride_bytes + sizeof(Command);
  const BufferPart commands = buffer_part(recorder.device, {buffer, offset_bytes, size_bytes});
  const BufferPart counter =
      buffer_part(recorder.device, {count_buffer, count_offset_bytes, sizeof(uint32_t)});
  recorder.record.buffers.fetch(recorder.playback, counter);
  const auto read_ranges = [=](const FrameRecord& record) {
    const uint32_t count =
        counter.buffer ? std::min(read_fetched<uint32_t>(record, counter), max_count) : max_count;
    std::vector<DrawRange> ranges;
    for (uint64_t i = 0; i < count && i * stride_bytes < commands.bytes.size(); ++i) {
      ranges.push_back(range_from(read_fetched<Command>(record, commands, i * stride_bytes)));
    }
    return ranges;
  };
  record_draw(recorder, {kIndexed<Command>, {}, commands, read_ranges});
}

template <typename Command>
void draw_indirect(Recorder& recorder, VkBuffer buffer, VkDeviceSize offset_bytes, uint32_t count,
                   uint32_t stride_bytes) {
  draw_indirect_count<Command>(recorder, buffer, offset_bytes, VK_NULL_HANDLE, 0, count,
                               stride_bytes);
}

void draw_byte_count(Recorder& recorder, uint32_t instances, uint32_t first_instance,
                     VkBuffer buffer, VkDeviceSize offset_bytes, uint32_t skipped_bytes,
                     uint32_t stride_bytes) {
  const BufferPart counter = buffer_part(recorder.device, {buffer, offset_bytes, sizeof(uint32_t)});
  const auto read_ranges = [=](const FrameRecord& record) {
    const uint32_t bytes = std::max(read_fetched<uint32_t>(record, counter), skipped_bytes);
    const uint32_t vertices = (bytes - skipped_bytes) / std::max(stride_bytes, 1U);
    return std::vector<DrawRange>{{0, vertices, 0, first_instance, instances}};
  };
  record_draw(recorder, {false, {}, counter, read_ranges});
}

// The log holds the draws of a multi-draw tightly packed.
template <typename Info, typename... Offset>
auto copy_multi_draw(CommandLog& log, uint32_t count, const Info* infos, uint32_t instances,
                     uint32_t first_instance, uint32_t stride_bytes, Offset... vertex_offset) {
  const std::span<Info> packed = log.arena.make<Info>(count);
  // With one vertex offset for all, the program's last structure may lack its own.
  const size_t used_bytes =
      (... || (vertex_offset != nullptr)) ? sizeof(VkMultiDrawInfoEXT) : sizeof(Info);
  for (size_t i = 0; i < count; ++i) {
    std::memcpy(&packed[i], reinterpret_cast<const std::byte*>(infos) + i * stride_bytes,
                used_bytes);
  }
  return std::tuple<uint32_t, const Info*, uint32_t, uint32_t, uint32_t, Offset...>(
      count, packed.data(), instances, first_instance, sizeof(Info),
      log.arena.copy(vertex_offset)...);
}

void draw_multi(Recorder& recorder, uint32_t count, const VkMultiDrawInfoEXT* infos,
                uint32_t instances, uint32_t first_instance, uint32_t) {
  DrawArguments arguments;
  for (const auto& each : std::span(infos, count)) {
    arguments.ranges.push_back({each.firstVertex, each.vertexCount, 0, first_instance, instances});
  }
  record_draw(recorder, std::move(arguments));
}

void draw_multi_indexed(Recorder& recorder, uint32_t count, const VkMultiDrawIndexedInfoEXT* infos,
                        uint32_t instances, uint32_t first_instance, uint32_t,
                        const int32_t* vertex_offset) {
  DrawArguments arguments{.indexed = true};
  for (const auto& each : std::span(infos, count)) {
    arguments.ranges.push_back({each.firstIndex, each.indexCount,
                                vertex_offset != nullptr ? *vertex_offset : each.vertexOffset,
                                first_instance, instances});
  }
  record_draw(recorder, std::move(arguments));
}

}  // namespace

void add_draw_commands(HookTable& hooks) {
  using Plain = VkDrawIndirectCommand;
  using Indexed = VkDrawIndexedIndirectCommand;
  TILECAST_ACTION_COMMAND(hooks, vkCmdDraw, kDrawDirect<Plain>);
  TILECAST_ACTION_COMMAND(hooks, vkCmdDrawIndexed, kDrawDirect<Indexed>);
  TILECAST_ACTION_COMMAND(hooks, vkCmdDrawIndirect, draw_indirect<Plain>);
  TILECAST_ACTION_COMMAND(hooks, vkCmdDrawIndexedIndirect, draw_indirect<Indexed>);
  TILECAST_ACTION_COMMAND(hooks, vkCmdDrawIndirectCount, draw_indirect_count<Plain>);
  TILECAST_ACTION_COMMAND(hooks, vkCmdDrawIndexedIndirectCount, draw_indirect_count<Indexed>);
  TILECAST_ACTION_COMMAND(hooks, vkCmdDrawIndirectByteCountEXT, draw_byte_count);
  TILECAST_COMMAND(vkCmdDrawMultiEXT)::add(
      hooks, {.record = draw_multi, .copy = copy_multi_draw<VkMultiDrawInfoEXT>});
  TILECAST_COMMAND(vkCmdDrawMultiIndexedEXT)::add(
      hooks, {.record = draw_multi_indexed,
              .copy = copy_multi_draw<VkMultiDrawIndexedInfoEXT, const int32_t*>});

  // The state's `other_stages` tells what these are; they have no ranges.
  const auto draw_mesh = [](Recorder& recorder, auto...) { record_draw(recorder, {}); };
  TILECAST_ACTION_COMMAND(hooks, vkCmdDrawMeshTasksEXT, draw_mesh);
  TILECAST_ACTION_COMMAND(hooks, vkCmdDrawMeshTasksIndirectEXT, draw_mesh);
  TILECAST_ACTION_COMMAND(hooks, vkCmdDrawMeshTasksIndirectCountEXT, draw_mesh);
}

}  // namespace tilecast::layer
