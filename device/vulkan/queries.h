#pragma once

#include <functional>
#include <vector>

#include "device/vulkan/commands.h"

namespace tilecast::device {

// Queries that start out reset.
class QueryPool {
 public:
  QueryPool(const Device& device, VkQueryType type, uint32_t count,
            VkQueryPipelineStatisticFlags statistics = 0);

  VkQueryPool handle() const { return pool_.get(); }
  // Waits for a query: one value, or one for each statistic in the order of their bits.
  std::vector<uint64_t> result(uint32_t query) const;

 private:
  VkDevice device_;
  uint32_t values_per_query_;
  Owned<VkQueryPool> pool_;
};

// Runs what `record` records, and returns the time between timestamps before and after it.
double time_commands_ms(const Device& device, const std::function<void(Commands&)>& record);

}  // namespace tilecast::device
