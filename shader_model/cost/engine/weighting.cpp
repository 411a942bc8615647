#include "shader_model/cost/engine/weighting.h"

#include <algorithm>
#include <bit>

#include "formats/format.h"

namespace tilecast::shader {
namespace {

constexpr size_t kQuadIndex = 2;  // in a ByWarpWidth
constexpr uint32_t kWordBits = 32;

size_t width_index(uint32_t warp_width) {
  return std::min<size_t>(std::bit_width(warp_width - 1), ByWarpWidth().size() - 1);
}

template <class Entry>
const Entry* entry_for(const std::vector<Entry>& entries, Value instruction) {
  const auto entry = std::ranges::lower_bound(entries, instruction, {}, &Entry::instruction);
  return entry != entries.end() && entry->instruction == instruction ? &*entry : nullptr;
}

float bilinear_samples(const TextureProfile& texture, const FilterCosts& costs) {
  const FormatInfo& format = format_info(texture.format);
  float per_probe = 1;
  if (format.compression == Compression::kAstc) {
    per_probe = costs.astc;
  } else if (!format.has_depth() && format.bytes_per_texel() > kWordBytes) {
    per_probe = costs.wide_texel;
  }
  if (format.bits[0] == kWordBits && !format.has_depth()) {
    const float filtered = std::max<float>(per_probe, format.channels * costs.float32_channel);
    per_probe += texture.linear_share * (filtered - per_probe);
  }
  if (texture.compare) per_probe *= costs.depth_compare;
  if (texture.volume) per_probe *= 1 + texture.linear_share;
  return per_probe * texture.levels * texture.anisotropic_probes;
}

class AccessWeigher {
 public:
  AccessWeigher(const Variant& variant, const CoreRules& rules, const RunFacts& facts)
      : code_(*variant.code),
        rules_(rules),
        facts_(facts),
        width_(variant.warp_width),
        index_(width_index(variant.warp_width)) {}

  WeightedAccess weigh(const ProfiledAccess& access) const {
    const BlockProfile& block = facts_.profile->blocks[access.source_block];
    const MachineInstruction* instruction =
        access.instruction == kNone ? nullptr : &code_.instructions[access.instruction];
    WeightedAccess weighted{.access = &access,
                            .work = instruction != nullptr ? instruction->work : 0,
                            .miss_weight = block.runs_per_thread * width_};
    // The texture unit skips the quads that a branch turned off.
    if (instruction != nullptr && instruction->unit == Unit::kTexture &&
        block.runs_per_warp[index_] > 0) {
      weighted.work *= std::min(block.runs_per_warp[kQuadIndex] / block.runs_per_warp[index_], 1.f);
    }
    if (const auto* texture = entry_for(facts_.profile->textures, access.origin)) {
      weigh_image(*texture, instruction, weighted);
    } else if (const auto* memory = entry_for(facts_.profile->memory, access.origin)) {
      weigh_memory(*memory, instruction, weighted);
    }
    return weighted;
  }

 private:
  void weigh_image(const TextureProfile& texture, const MachineInstruction* instruction,
                   WeightedAccess& weighted) const {
    if (texture.levels == 0) {  // a read of the tile
      weighted.work = 0;
      return;
    }
    weighted.miss_bytes = &texture.miss_bytes_per_run;
    if (texture.image < facts_.stored_share.size()) {
      weighted.miss_weight *= facts_.stored_share[texture.image];
    }
    if (instruction->unit == Unit::kTexture) {
      weighted.work *= bilinear_samples(texture, rules_.filter_costs);
    } else {
      weighted.work *= std::max(format_info(texture.format).bytes_per_texel() / kWordBytes, 1.);
    }
  }

  void weigh_memory(const MemoryProfile& memory, const MachineInstruction* instruction,
                    WeightedAccess& weighted) const {
    weighted.miss_bytes = &memory.miss_bytes_per_run;
    if (instruction == nullptr) return;
    // The parts of a warp that have an active lane are served one after the other.
    const size_t part =
        weighted.access->constant ? index_ : std::min(width_index(rules_.access_lanes), index_);
    const ByWarpWidth& runs = facts_.profile->blocks[weighted.access->source_block].runs_per_warp;
    const float active_share = runs[index_] > 0 ? runs[part] / runs[index_] : 1;
    const float turns = std::max(active_share * code_.launched_share * (1 << (index_ - part)), 1.f);
    if (instruction->unit == Unit::kLoadStore) {
      weighted.work = turns * memory.lines_per_warp[part];
    } else if (instruction->unit == Unit::kShared) {
      weighted.work = turns * memory.bank_conflicts_per_warp[part];
    } else if (instruction->unit == Unit::kAtomic) {
      // Its work so far is that of one update.
      weighted.work *=
          turns * std::max(memory.same_address_per_warp[part], memory.lines_per_warp[part]);
    }
  }

  const MachineCode& code_;
  const CoreRules& rules_;
  const RunFacts& facts_;
  float width_;
  size_t index_;
};

std::vector<float> unprofiled_runs(const MachineCode& code) {
  std::vector<float> costs;
  costs.reserve(code.blocks.size());
  for (const MachineBlock& block : code.blocks) costs.push_back(block.end - block.begin);
  return route_runs(code, costs, Route::kLongest);
}

}  // namespace

Weighting weigh(const Variant& variant, const CoreRules& rules, const RunFacts& facts) {
  const MachineCode& code = *variant.code;
  if (facts.profile == nullptr || facts.profile->blocks.size() != code.source_blocks) {
    return {unprofiled_runs(code), {}};
  }
  Weighting weighting{.sampled = true};
  weighting.runs.reserve(code.blocks.size());
  const size_t index = width_index(variant.warp_width);
  for (const MachineBlock& block : code.blocks) {
    // The Module's first block runs once for the draw, but the machine's runs in every warp.
    const uint32_t source = block.first_source_block;
    weighting.runs.push_back(source == 0 ? 1 : facts.profile->blocks[source].runs_per_warp[index]);
  }
  weighting.accesses.reserve(code.accesses.size());
  const AccessWeigher weigher(variant, rules, facts);
  for (const ProfiledAccess& access : code.accesses) {
    weighting.accesses.push_back(weigher.weigh(access));
  }
  return weighting;
}

std::vector<float> instruction_work(const MachineCode& code, const Weighting& weighting) {
  std::vector<float> work;
  work.reserve(code.instructions.size());
  for (const MachineInstruction& instruction : code.instructions) {
    work.push_back(instruction.work);
  }
  for (const WeightedAccess& weighted : weighting.accesses) {
    if (weighted.access->instruction != kNone) work[weighted.access->instruction] = weighted.work;
  }
  return work;
}

std::vector<float> route_runs(const MachineCode& code, std::span<const float> costs, Route route) {
  const uint32_t count = code.blocks.size();
  std::vector<float> remaining(count);
  std::vector<uint32_t> next(count, kNone);
  for (uint32_t index = count; index-- > 0;) {
    for (uint32_t successor : code.blocks[index].successors) {
      // In place of a second round, the route goes on behind the loop.
      if (successor <= index) successor = code.blocks[successor].loop_end;
      if (successor >= count) continue;
      const uint32_t rival = next[index];
      if (rival == kNone || (route == Route::kLongest ? remaining[successor] > remaining[rival]
                                                      : remaining[successor] < remaining[rival])) {
        next[index] = successor;
      }
    }
    remaining[index] = costs[index] + (next[index] == kNone ? 0 : remaining[next[index]]);
  }
  std::vector<float> runs(count);
  for (uint32_t index = 0; index != kNone; index = next[index]) runs[index] = 1;
  return runs;
}

}  // namespace tilecast::shader
