#include "shader_model/kernel/launch/kernel_estimate.h"

#include "shader_model/kernel/launch/launch_bindings.h"

namespace tilecast::kernel {
namespace {

// Beyond any cache, and only address space until it is read.
constexpr uint64_t kOpenBufferBytes = uint64_t{1} << 30;

}  // namespace

SampledKernel sample_kernel(const Kernel& kernel, const Launch& launch) {
  const LaunchBindings bindings(*kernel.module, launch, kOpenBufferBytes);
  return {.module = kernel.module,
          .profile = shader::profile_dispatch(kernel.module, bindings, launch.groups),
          .groups = launch.groups,
          .assumptions = bindings.assumptions()};
}

KernelEstimate estimate_kernel(const SampledKernel& sampled, const Gpu& gpu) {
  const CoreRules& rules = gpu.core.rules;
  shader::Variant variant = shader::lower(*sampled.module, shader::VariantKind::kMain, rules);
  const shader::WarpSummary warp = shader::summarise(variant, rules, {.profile = &sampled.profile});
  const Dispatch dispatch = make_dispatch(*sampled.module, &sampled.profile, warp, sampled.groups);
  return {std::move(variant), dispatch, dispatch_time(dispatch, gpu)};
}

}  // namespace tilecast::kernel
