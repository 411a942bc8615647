#include "tile_model/frame/stages.h"

namespace tilecast {
namespace {

constexpr VkPipelineStageFlags2 kGeometryStages =
    VK_PIPELINE_STAGE_2_ALL_GRAPHICS_BIT | VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT |
    VK_PIPELINE_STAGE_2_VERTEX_INPUT_BIT | VK_PIPELINE_STAGE_2_INDEX_INPUT_BIT |
    VK_PIPELINE_STAGE_2_VERTEX_ATTRIBUTE_INPUT_BIT | VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT |
    VK_PIPELINE_STAGE_2_TESSELLATION_CONTROL_SHADER_BIT |
    VK_PIPELINE_STAGE_2_TESSELLATION_EVALUATION_SHADER_BIT |
    VK_PIPELINE_STAGE_2_GEOMETRY_SHADER_BIT | VK_PIPELINE_STAGE_2_PRE_RASTERIZATION_SHADERS_BIT;
constexpr VkPipelineStageFlags2 kFragmentStages =
    VK_PIPELINE_STAGE_2_ALL_GRAPHICS_BIT | VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT |
    VK_PIPELINE_STAGE_2_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_2_LATE_FRAGMENT_TESTS_BIT |
    VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT;
constexpr VkPipelineStageFlags2 kComputeStages =
    VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT;
constexpr VkPipelineStageFlags2 kTransferStages =
    VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT | VK_PIPELINE_STAGE_2_COPY_BIT |
    VK_PIPELINE_STAGE_2_BLIT_BIT | VK_PIPELINE_STAGE_2_RESOLVE_BIT | VK_PIPELINE_STAGE_2_CLEAR_BIT;

// `whole_pipe` is the end of the pipeline that stands for all of it on this side of the barrier.
QueueSet queues_of(VkPipelineStageFlags2 stages, VkPipelineStageFlags2 whole_pipe) {
  constexpr std::array<VkPipelineStageFlags2, kQueueCount> kStagesByQueue = {
      kGeometryStages, kFragmentStages, kComputeStages, kTransferStages};
  const VkPipelineStageFlags2 all = whole_pipe | VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT;
  QueueSet queues;
  for (size_t queue = 0; queue < kQueueCount; ++queue) {
    queues[queue] = (stages & (kStagesByQueue[queue] | all)) != 0;
  }
  return queues;
}

}  // namespace

QueueSet source_queues(VkPipelineStageFlags2 stages) {
  return queues_of(stages, VK_PIPELINE_STAGE_2_BOTTOM_OF_PIPE_BIT);
}

QueueSet destination_queues(VkPipelineStageFlags2 stages) {
  return queues_of(stages, VK_PIPELINE_STAGE_2_TOP_OF_PIPE_BIT);
}

}  // namespace tilecast
