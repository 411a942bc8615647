#include "device/vulkan/queries.h"

#include <algorithm>
#include <bit>

#include "base/error.h"

namespace tilecast::device {

QueryPool::QueryPool(const Device& device, VkQueryType type, uint32_t count,
                     VkQueryPipelineStatisticFlags statistics)
    : device_(device.handle()), values_per_query_(std::max(std::popcount(statistics), 1)) {
  const VkQueryPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                   .queryType = type,
                                   .queryCount = count,
                                   .pipelineStatistics = statistics};
  pool_ = create(device_, info, vkCreateQueryPool, vkDestroyQueryPool, "vkCreateQueryPool");
  run_commands(device, [&](Commands& commands) {
    vkCmdResetQueryPool(commands.handle(), handle(), 0, count);
  });
}

std::vector<uint64_t> QueryPool::result(uint32_t query) const {
  std::vector<uint64_t> values(values_per_query_);
  const size_t size = values.size() * sizeof(uint64_t);
  check(vkGetQueryPoolResults(device_, handle(), query, 1, size, values.data(), size,
                              VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
        "vkGetQueryPoolResults");
  return values;
}

double time_commands_ms(const Device& device, const std::function<void(Commands&)>& record) {
  const VkPhysicalDeviceLimits& limits = device.properties().limits;
  if (limits.timestampComputeAndGraphics == VK_FALSE) {
    throw InputError("the Vulkan device has no timestamps");
  }
  const QueryPool timestamps(device, VK_QUERY_TYPE_TIMESTAMP, 2);
  run_commands(device, [&](Commands& commands) {
    vkCmdWriteTimestamp(commands.handle(), VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, timestamps.handle(),
                        0);
    record(commands);
    vkCmdWriteTimestamp(commands.handle(), VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT,
                        timestamps.handle(), 1);
  });
  constexpr double kMsPerNs = 1e-6;
  const uint64_t ticks = timestamps.result(1)[0] - timestamps.result(0)[0];
  return static_cast<double>(ticks) * limits.timestampPeriod * kMsPerNs;
}

}  // namespace tilecast::device
