// Runs a compute shader in one call:
//
//   const Buffer data(device, {.usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT,
//                              .contents = bytes_of(inputs)});
//   run_compute(device, {.shader = {spirv}, .descriptors = {storage_buffer(0, data)}});
//   const std::vector<float> outputs = values_of<float>(data.bytes());
#pragma once

#include <array>
#include <span>
#include <vector>

#include "device/vulkan/descriptors.h"
#include "device/vulkan/pipeline.h"

namespace tilecast::device {

struct ComputeJob {
  Shader shader;
  std::vector<Descriptor> descriptors;  // set 0
  std::array<uint32_t, 3> groups = {1, 1, 1};
  std::span<const std::byte> push_constants;
};

void run_compute(const Device& device, const ComputeJob& job);

}  // namespace tilecast::device
