// A kernel's time in two steps, so that one sample serves any number of GPUs:
//
//   const SampledKernel sampled = sample_kernel(kernel, launch);
//   const KernelEstimate estimate = estimate_kernel(sampled, gpu);
#pragma once

#include <string>
#include <vector>

#include "shader_model/kernel/launch/launch.h"
#include "shader_model/kernel/timing/dispatch_time.h"

namespace tilecast::kernel {

struct SampledKernel {
  std::shared_ptr<const shader::Module> module;
  shader::ShaderProfile profile;
  shader::GroupCounts groups{};
  std::vector<std::string> assumptions;
};

// Runs a sample of the workgroups. Throws InputError.
SampledKernel sample_kernel(const Kernel& kernel, const Launch& launch);

struct KernelEstimate {
  shader::Variant variant;
  Dispatch dispatch;
  DispatchTime time;
};

KernelEstimate estimate_kernel(const SampledKernel& sampled, const Gpu& gpu);

}  // namespace tilecast::kernel
