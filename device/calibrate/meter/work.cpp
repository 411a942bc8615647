#include "device/calibrate/meter/work.h"

#include <fmt/core.h>

#include <future>

#include "base/error.h"
#include "device/calibrate/meter/stopwatch.h"

namespace tilecast::device {
namespace {

constexpr uint64_t kLeastBufferBytes = 4;
constexpr uint64_t kMaxTransferBytes = uint64_t{1} << 30;

void check_limit(uint64_t value, uint64_t limit, std::string_view what) {
  if (value <= limit) return;
  throw InputError(fmt::format("cannot measure {} {}: the limit is {}", value, what, limit));
}

void check_limits(const MeasuredKernel& kernel, const VkPhysicalDeviceLimits& limits) {
  const auto& size = kernel.group_size;
  for (size_t axis = 0; axis < size.size(); ++axis) {
    check_limit(kernel.groups[axis], limits.maxComputeWorkGroupCount[axis], "groups on an axis");
    check_limit(size[axis], limits.maxComputeWorkGroupSize[axis], "threads on an axis");
  }
  check_limit(size[0] * size[1] * size[2], limits.maxComputeWorkGroupInvocations,
              "threads in a workgroup");
  check_limit(kernel.shared_bytes, limits.maxComputeSharedMemorySize, "bytes of shared memory");
  check_limit(kernel.push_constants.size(), kPushConstantBytes, "bytes of push constants");
  for (const MeasuredBuffer& buffer : kernel.buffers) {
    check_limit(buffer.set + 1, limits.maxBoundDescriptorSets, "descriptor sets");
    check_limit(buffer.size_bytes,
                buffer.uniform ? limits.maxUniformBufferRange : limits.maxStorageBufferRange,
                "bytes in a buffer");
  }
}

uint64_t checked_bytes(const MeasuredTransfer& transfer) {
  check_limit(transfer.bytes, kMaxTransferBytes, "bytes in a transfer");
  return std::max(transfer.bytes, kLeastBufferBytes);
}

// The steps of one phase.
class ReadySteps {
 public:
  ReadySteps(const Device& device, const std::vector<MeasuredStep>& steps, bool unified_memory) {
    for (const MeasuredStep& step : steps) {
      if (const auto* transfer = std::get_if<MeasuredTransfer>(&step)) {
        transfers_.emplace_back(device, *transfer, unified_memory);
        continue;
      }
      const Commands& commands = submits_.emplace_back(device);
      for (const MeasuredKernel& kernel : std::get<MeasuredSubmit>(step)) {
        commands.barrier();
        kernels_.emplace_back(device, kernel).record(commands, kernel.groups);
      }
    }
  }

  // Transfers have buffers of their own, so their order among the submits changes nothing.
  void run(bool overlapped = false) {
    std::future<void> copies =
        std::async(overlapped ? std::launch::async : std::launch::deferred, [&] {
          for (ReadyTransfer& transfer : transfers_) transfer.copy_on_host();
        });
    if (!overlapped) copies.wait();
    for (ReadyTransfer& transfer : transfers_) transfer.copy_on_link();
    for (Commands& commands : submits_) commands.submit();
    copies.get();
  }

 private:
  std::deque<ReadyTransfer> transfers_;
  std::deque<ReadyKernel> kernels_;
  std::deque<Commands> submits_;
};

}  // namespace

ReadyKernel::ReadyKernel(const Device& device, const MeasuredKernel& kernel)
    : push_constants_(kernel.push_constants.begin(), kernel.push_constants.end()) {
  check_limits(kernel, device.properties().limits);
  push_constants_.resize(kPushConstantBytes);
  std::vector<std::vector<Descriptor>> descriptors;
  for (const MeasuredBuffer& wanted : kernel.buffers) {
    const Buffer& buffer = buffers_.emplace_back(
        device, BufferDescription{.usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                           VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT,
                                  .contents = wanted.contents,
                                  .size = std::max(wanted.size_bytes, kLeastBufferBytes),
                                  .mapped = false});
    descriptors.resize(std::max<size_t>(descriptors.size(), wanted.set + 1));
    descriptors[wanted.set].push_back(wanted.uniform ? uniform_buffer(wanted.binding, buffer)
                                                     : storage_buffer(wanted.binding, buffer));
  }
  ComputeDescription description{.shader = {.spirv = kernel.spirv,
                                            .constants = kernel.constants,
                                            .constant_ids = kernel.constant_ids,
                                            .entry_point = kernel.entry_point}};
  for (const std::vector<Descriptor>& set : descriptors) {
    description.set_layouts.push_back(sets_.emplace_back(device, set).layout());
  }
  pipeline_.emplace(device, description);
}

void ReadyKernel::record(const Commands& commands, const std::array<uint32_t, 3>& groups) const {
  std::vector<VkDescriptorSet> handles;
  handles.reserve(sets_.size());
  for (const DescriptorSet& set : sets_) handles.push_back(set.handle());
  commands.bind(*pipeline_, handles);
  commands.push(*pipeline_, push_constants_);
  vkCmdDispatch(commands.handle(), groups[0], groups[1], groups[2]);
}

ReadyTransfer::ReadyTransfer(const Device& device, const MeasuredTransfer& transfer,
                             bool unified_memory)
    : to_device_(transfer.to_device),
      mapped_(device, {.size = checked_bytes(transfer)}),
      host_(mapped_.size(), std::byte{1}) {
  if (unified_memory) return;
  own_.emplace(device, BufferDescription{.size = mapped_.size(), .mapped = false});
  const VkBufferCopy region{.size = mapped_.size()};
  vkCmdCopyBuffer(link_copy_.emplace(device).handle(), (to_device_ ? mapped_ : *own_).handle(),
                  (to_device_ ? *own_ : mapped_).handle(), 1, &region);
}

void ReadyTransfer::copy_on_host() {
  std::byte* mapped = mapped_.bytes().data();
  std::memcpy(to_device_ ? mapped : host_.data(), to_device_ ? host_.data() : mapped, host_.size());
}

void ReadyTransfer::copy_on_link() {
  if (link_copy_) link_copy_->submit();
}

Timing time_operation(const Device& device, const MeasuredOperation& operation, double budget_ms) {
  ReadySteps before(device, operation.before, operation.unified_memory);
  ReadySteps bulk(device, operation.each_bulk, operation.unified_memory);
  ReadySteps after(device, operation.after, operation.unified_memory);
  const auto run = [&] {
    before.run();
    // The first bulk's transfers have nothing to overlap with.
    for (uint64_t index = 0; index < operation.bulks; ++index) {
      bulk.run(operation.overlapped && index > 0);
    }
    after.run();
  };
  return repeat([&] { return elapsed_ms(run); }, budget_ms);
}

}  // namespace tilecast::device
