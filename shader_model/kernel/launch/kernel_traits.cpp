#include "shader_model/kernel/launch/kernel_traits.h"

#include <algorithm>
#include <bit>

#include "shader_model/ir/module.h"

namespace tilecast::kernel {
namespace {

constexpr double kGigaPerMs = 1e-6;
constexpr double kFlopsPerFma = 2;

class WeightedMean {
 public:
  void add(double value, double weight) {
    sum_ += value * weight;
    weight_ += weight;
  }
  double mean() const { return weight_ > 0 ? sum_ / weight_ : 0; }

 private:
  double sum_ = 0;
  double weight_ = 0;
};

double flops_of(shader::Op op) {
  using shader::Op;
  if (op == Op::kFma) return kFlopsPerFma;
  return (op >= Op::kFAdd && op <= Op::kFDiv) || (op >= Op::kRcp && op <= Op::kCos) ? 1 : 0;
}

}  // namespace

WarpTraits warp_traits(const SampledKernel& sampled, const KernelEstimate& estimate) {
  const uint32_t warp_width = estimate.variant.warp_width;
  const uint32_t group_threads = estimate.dispatch.group_threads;
  const shader::Module& module = *sampled.module;
  const shader::ShaderProfile& profile = sampled.profile;
  if (profile.blocks.empty()) return {};
  const size_t width =
      std::min<size_t>(std::bit_width(warp_width - 1), shader::ByWarpWidth().size() - 1);
  const uint32_t group_lanes = ((group_threads - 1) / warp_width + 1) * warp_width;

  WarpTraits traits;
  WeightedMean active;
  for (const shader::Instruction& instruction : module.instructions) {
    const shader::BlockProfile& block = profile.blocks[instruction.block];
    const double runs = block.runs_per_warp[width];
    if (instruction.block == 0 || runs == 0) continue;
    active.add(block.runs_per_thread / runs * group_threads / group_lanes, runs);
    if (instruction.op == shader::Op::kBarrier) traits.barriers += runs;
  }
  WeightedMean lines;
  WeightedMean passes;
  WeightedMean meetings;
  for (const shader::MemoryProfile& memory : profile.memory) {
    const shader::Instruction& instruction = module.instructions[memory.instruction];
    const double runs = profile.blocks[instruction.block].runs_per_warp[width];
    if (instruction.op == shader::Op::kAtomic) {
      meetings.add(memory.same_address_per_warp[width], runs);
    } else if (module.memory_accesses[instruction.immediate].space == shader::Space::kShared) {
      passes.add(memory.bank_conflicts_per_warp[width], runs);
    } else {
      lines.add(memory.lines_per_warp[width], runs);
    }
  }
  traits.active_lane_share = active.mean();
  traits.lines_per_access = lines.mean();
  traits.bank_passes_per_access = passes.mean();
  traits.lanes_per_atomic_address = meetings.mean();
  return traits;
}

Roofline roofline(const SampledKernel& sampled, const KernelEstimate& estimate, const Gpu& gpu) {
  Roofline roof;
  if (sampled.profile.blocks.empty()) return roof;
  for (const shader::Instruction& instruction : sampled.module->instructions) {
    if (instruction.block == 0) continue;
    roof.flops +=
        flops_of(instruction.op) * sampled.profile.blocks[instruction.block].runs_per_thread;
  }
  roof.flops *= estimate.dispatch.groups * estimate.dispatch.group_threads;

  const bool halves_are_faster = gpu.core.rules.half_arithmetic >= HalfArithmetic::kPaired;
  const double slots = 1 - (halves_are_faster ? estimate.variant.half_share / 2 : 0);
  const double peak_per_ms =
      kFlopsPerFma * gpu.core.fma.per_cycle * gpu.cores / cycle_ms(gpu) / slots;
  const DispatchTime& time = estimate.time;
  roof.flops_per_dram_byte =
      roof.flops / std::max(time.dram_read_bytes + time.dram_write_bytes, 1.0);
  roof.gflops = roof.flops / time.total_ms() * kGigaPerMs;
  roof.peak_gflops = peak_per_ms * kGigaPerMs;
  roof.ridge_flops_per_byte = peak_per_ms / dram_bytes_per_ms(gpu);
  roof.roof_gflops =
      roof.peak_gflops * std::min(roof.flops_per_dram_byte / roof.ridge_flops_per_byte, 1.0);
  return roof;
}

}  // namespace tilecast::kernel
