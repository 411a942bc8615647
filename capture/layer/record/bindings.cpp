// Commands that bind pipelines, descriptors, push constants and buffers.
#include "capture/layer/objects/descriptors.h"
#include "capture/layer/playback/command_hook.h"
#include "capture/layer/record/recorder.h"

namespace tilecast::layer {
namespace {

// Null for ray tracing, whose work is only listed.
BindPoint* bind_point(Recorder& recorder, VkPipelineBindPoint point) {
  if (point == VK_PIPELINE_BIND_POINT_GRAPHICS) return &recorder.bound.graphics;
  return point == VK_PIPELINE_BIND_POINT_COMPUTE ? &recorder.bound.compute : nullptr;
}

void bind_pipeline(Recorder& recorder, VkPipelineBindPoint which, VkPipeline pipeline) {
  if (BindPoint* point = bind_point(recorder, which)) {
    point->pipeline = recorder.device.pipelines.at(pipeline);
  }
}

void bind_sets(Recorder& recorder, VkPipelineBindPoint which, VkPipelineLayout, uint32_t first,
               uint32_t count, const VkDescriptorSet* sets, uint32_t offset_count,
               const uint32_t* offsets) {
  BindPoint* point = bind_point(recorder, which);
  std::span<const uint32_t> remaining(offsets, offset_count);
  for (uint32_t i = 0; point != nullptr && i < count; ++i) {
    const auto set = recorder.device.sets.find(sets[i]);
    const size_t taken = std::min<size_t>(set ? set->layout->dynamic_offsets : 0, remaining.size());
    point->sets[first + i] = {set, {remaining.begin(), remaining.begin() + taken}};
    remaining = remaining.subspan(taken);
  }
}

// Each push makes a new set, since earlier draws still refer to the one before.
void push_set(Recorder& recorder, VkPipelineBindPoint which, VkPipelineLayout layout,
              uint32_t number, uint32_t count, const VkWriteDescriptorSet* writes) {
  BindPoint* point = bind_point(recorder, which);
  if (point == nullptr) return;
  BoundSet& bound = point->sets[number];
  auto set = bound.pushed ? std::make_shared<SetObject>(*bound.set) : std::make_shared<SetObject>();
  set->layout = recorder.device.pipeline_layouts.at(layout)->sets.at(number);
  for (const auto& write : std::span(writes, count)) apply_write(*set, write);
  bound = {.set = std::move(set), .pushed = true};
}

// Logged as the writes that it stands for, because the template need not outlive the recording.
void push_set_with_template(VkCommandBuffer buffer, VkDescriptorUpdateTemplate handle,
                            VkPipelineLayout layout, uint32_t number, const void* data) {
  CommandLog& log = command_logs().at(buffer);
  std::shared_ptr<const UpdateTemplateObject> update;
  if (log.active) {
    const std::lock_guard lock(state_mutex());
    update = log.device->update_templates.find(handle);
  }
  if (update) {
    const auto writes = template_writes(*update, data, log.arena);
    TILECAST_COMMAND(vkCmdPushDescriptorSetKHR)::append(log, update->bind_point, layout, number,
                                                        static_cast<uint32_t>(writes.size()),
                                                        writes.data());
  }
  log.device->next.vkCmdPushDescriptorSetWithTemplateKHR(buffer, handle, layout, number, data);
}

void push_constants(Recorder& recorder, VkPipelineLayout, VkShaderStageFlags, uint32_t offset_bytes,
                    uint32_t size_bytes, const void* values) {
  std::vector<std::byte>& bytes = recorder.bound.push_constants;
  bytes.resize(std::max<size_t>(bytes.size(), offset_bytes + size_bytes));
  std::copy_n(static_cast<const std::byte*>(values), size_bytes, bytes.begin() + offset_bytes);
}

void bind_index_buffer(Recorder& recorder, VkBuffer buffer, VkDeviceSize offset_bytes,
                       VkIndexType type) {
  recorder.bound.index_buffer = buffer_part(recorder.device, {buffer, offset_bytes, VK_WHOLE_SIZE});
  recorder.bound.index_size_bytes = type == VK_INDEX_TYPE_UINT32   ? sizeof(uint32_t)
                                    : type == VK_INDEX_TYPE_UINT16 ? sizeof(uint16_t)
                                                                   : sizeof(uint8_t);
}

template <std::map<uint32_t, BufferPart> BoundState::*Bindings>
void bind_buffers(Recorder& recorder, uint32_t first, uint32_t count, const VkBuffer* buffers,
                  const VkDeviceSize* offsets, const VkDeviceSize* sizes) {
  for (uint32_t i = 0; i < count; ++i) {
    (recorder.bound.*Bindings)[first + i] = buffer_part(
        recorder.device, {buffers[i], offsets[i], sizes != nullptr ? sizes[i] : VK_WHOLE_SIZE});
  }
}

void bind_vertex_buffers(Recorder& recorder, uint32_t first, uint32_t count,
                         const VkBuffer* buffers, const VkDeviceSize* offsets) {
  bind_buffers<&BoundState::vertex_buffers>(recorder, first, count, buffers, offsets, nullptr);
}

void bind_vertex_buffers2(Recorder& recorder, uint32_t first, uint32_t count,
                          const VkBuffer* buffers, const VkDeviceSize* offsets,
                          const VkDeviceSize* sizes, const VkDeviceSize* strides) {
  bind_buffers<&BoundState::vertex_buffers>(recorder, first, count, buffers, offsets, sizes);
  for (uint32_t i = 0; strides != nullptr && i < count; ++i) {
    recorder.bound.commanded.strides_bytes[first + i] = static_cast<uint32_t>(strides[i]);
  }
}

}  // namespace

void add_binding_commands(HookTable& hooks) {
  TILECAST_STATE_COMMAND(hooks, vkCmdBindPipeline, bind_pipeline);
  TILECAST_STATE_COMMAND(hooks, vkCmdBindDescriptorSets, bind_sets);
  TILECAST_STATE_COMMAND(hooks, vkCmdPushDescriptorSetKHR, push_set);
  TILECAST_HOOK(hooks, vkCmdPushDescriptorSetWithTemplateKHR, push_set_with_template);
  TILECAST_STATE_COMMAND(hooks, vkCmdPushConstants, push_constants);
  TILECAST_STATE_COMMAND(hooks, vkCmdBindIndexBuffer, bind_index_buffer);
  TILECAST_STATE_COMMAND(hooks, vkCmdBindVertexBuffers, bind_vertex_buffers);
  TILECAST_STATE_COMMAND(hooks, vkCmdBindVertexBuffers2, bind_vertex_buffers2);
  TILECAST_STATE_COMMAND(hooks, vkCmdBindTransformFeedbackBuffersEXT,
                         bind_buffers<&BoundState::feedback_buffers>);
}

}  // namespace tilecast::layer
