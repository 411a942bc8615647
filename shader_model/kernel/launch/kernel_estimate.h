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

// Why the GPU could not start the kernel; empty if it can.
std::string exceeded_limit(const shader::Interface& interface, const CoreRules& rules);

}  // namespace tilecast::kernel
