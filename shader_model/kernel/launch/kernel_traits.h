// What explains a kernel's time: how well its warps keep together, and its place on the roofline.
#pragma once

#include "shader_model/kernel/launch/kernel_estimate.h"

namespace tilecast::kernel {

// Means over what one warp runs. Each is zero if the kernel has no such instruction.
struct WarpTraits {
  double active_lane_share = 0;  // one without divergence or partly filled warps
  double lines_per_access = 0;   // of buffers
  double bank_passes_per_access = 0;
  double lanes_per_atomic_address = 0;
  double barriers = 0;
};

WarpTraits warp_traits(const SampledKernel& sampled, const KernelEstimate& estimate);

struct Roofline {
  double flops = 0;  // a multiply-add is two
  double flops_per_dram_byte = 0;
  double gflops = 0;
  double peak_gflops = 0;
  double ridge_flops_per_byte = 0;  // below it, DRAM sets the roof
  double roof_gflops = 0;           // at this kernel's intensity

  bool is_memory_side() const { return flops_per_dram_byte < ridge_flops_per_byte; }
};

Roofline roofline(const SampledKernel& sampled, const KernelEstimate& estimate, const Gpu& gpu);

}  // namespace tilecast::kernel
