#include <algorithm>

#include "base/memory_line.h"
#include "shader_model/cost/engine/weighting.h"

namespace tilecast::shader {
namespace {

template <size_t Size>
void add_scaled(std::array<float, Size>& sum, const std::array<float, Size>& term, float weight) {
  for (size_t index = 0; index < Size; ++index) sum[index] += term[index] * weight;
}

// The resident warps cycle through their spills, so the part that does not fit a cache misses it.
MissCurve spill_miss_bytes_per_line(const Variant& variant) {
  const float footprint =
      static_cast<float>(variant.spill_bytes) * variant.warp_width * variant.resident_warps;
  MissCurve curve;
  for (size_t index = 0; index < curve.size(); ++index) {
    curve[index] = kLineBytes * std::max(1 - (1024u << index) / footprint, 0.f);
  }
  return curve;
}

}  // namespace

WarpSummary summarise(const Variant& variant, const CoreRules& rules, const RunFacts& facts) {
  const MachineCode& code = *variant.code;
  const Weighting weighting = weigh(variant, rules, facts);
  WarpSummary summary{.warp_width = variant.warp_width,
                      .resident_warps = variant.resident_warps,
                      .barrier_warps = code.barrier_warps};
  float spill_load_lines = 0;
  float spill_store_lines = 0;
  for (size_t index = 0; index < code.blocks.size(); ++index) {
    const MachineBlock& block = code.blocks[index];
    const float runs = weighting.runs[index];
    add_scaled(summary.work.values, block.work.values, runs);
    add_scaled(summary.instructions.values, block.instructions.values, runs);
    add_scaled(summary.path.latencies.values, block.path.latencies.values, runs);
    summary.path.barriers += block.path.barriers * runs;
    summary.attribute_lines += block.attribute_lines * runs;
    spill_load_lines += block.spill_load_lines * runs;
    spill_store_lines += block.spill_store_lines * runs;
  }
  if (spill_load_lines > 0) {
    const MissCurve per_line = spill_miss_bytes_per_line(variant);
    add_scaled(summary.load_miss_bytes, per_line, spill_load_lines);
    add_scaled(summary.store_miss_bytes, per_line, spill_store_lines);
  }

  for (const WeightedAccess& weighted : weighting.accesses) {
    const ProfiledAccess& access = *weighted.access;
    bool through_texture = false;
    if (access.instruction != kNone) {
      const MachineInstruction& instruction = code.instructions[access.instruction];
      float& work = summary.work[instruction.unit];
      work =
          std::max(work + (weighted.work - instruction.work) * weighting.runs[access.block], 0.f);
      through_texture = instruction.unit == Unit::kTexture;
    }
    if (weighted.miss_bytes == nullptr) continue;
    MissCurve& misses = through_texture ? summary.texture_miss_bytes
                        : access.writes ? summary.store_miss_bytes
                                        : summary.load_miss_bytes;
    add_scaled(misses, *weighted.miss_bytes, weighted.miss_weight);
  }
  return summary;
}

}  // namespace tilecast::shader
