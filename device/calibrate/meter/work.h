// Kernels and transfers that are ready to run on a device.
#pragma once

#include <deque>
#include <optional>

#include "device/calibrate/meter.h"
#include "device/vulkan/commands.h"

namespace tilecast::device {

class ReadyKernel {
 public:
  // Throws InputError if the kernel is beyond one of the device's limits.
  ReadyKernel(const Device& device, const MeasuredKernel& kernel);

  void record(const Commands& commands, const std::array<uint32_t, 3>& groups) const;

 private:
  std::deque<Buffer> buffers_;
  std::deque<DescriptorSet> sets_;
  std::optional<Pipeline> pipeline_;
  std::vector<std::byte> push_constants_;
};

class ReadyTransfer {
 public:
  ReadyTransfer(const Device& device, const MeasuredTransfer& transfer, bool unified_memory);

  void copy_on_host();
  void copy_on_link();  // nothing, where memory is unified

 private:
  bool to_device_;
  Buffer mapped_;
  std::vector<std::byte> host_;
  std::optional<Buffer> own_;
  std::optional<Commands> link_copy_;
};

Timing time_operation(const Device& device, const MeasuredOperation& operation, double budget_ms);

}  // namespace tilecast::device
