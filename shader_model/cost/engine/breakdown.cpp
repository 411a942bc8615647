#include "shader_model/cost/breakdown.h"

#include <algorithm>
#include <map>

#include "shader_model/cost/engine/latencies.h"
#include "shader_model/cost/engine/weighting.h"

namespace tilecast::shader {
namespace {

// `work` and `issue` are for one thread.
void add_cycles(ByUnit<double>& cycles, const ShaderCore& core, Unit unit, double work,
                double issue, double runs) {
  cycles[unit] += runs * work / (core.*kUnitTimings[unit]).per_cycle;
  cycles[Unit::kIssue] += runs * issue / core.issue.per_cycle;
  if (unit == Unit::kSpecial && core.rules.special_blocks_convert) {
    cycles[Unit::kConvert] += runs / core.convert.per_cycle;
  }
}

void add_nominal_cycles(ByUnit<double>& cycles, const ShaderCore& core,
                        const MachineInstruction& instruction) {
  const double issue = is_arithmetic(instruction.unit) ? std::min(instruction.nominal, 1.f) : 0;
  add_cycles(cycles, core, server_of(instruction.unit), instruction.nominal, issue, 1);
}

ByUnit<double> sum_of(const std::vector<ByUnit<double>>& blocks, const std::vector<float>& runs) {
  ByUnit<double> sum;
  for (size_t index = 0; index < blocks.size(); ++index) {
    for (const Unit unit : kUnits) sum[unit] += blocks[index][unit] * runs[index];
  }
  return sum;
}

template <class IndexOf>
std::vector<CostShare> cost_shares(const Variant& variant, const ShaderCore& core,
                                   const RunFacts& facts, IndexOf index_of) {
  const MachineCode& code = *variant.code;
  const Weighting weighting = weigh(variant, core.rules, facts);
  const std::vector<float> work = instruction_work(code, weighting);
  std::map<uint32_t, ByUnit<double>> cycles;
  for (size_t index = 0; index < code.blocks.size(); ++index) {
    const MachineBlock& block = code.blocks[index];
    if (weighting.sampled && weighting.runs[index] == 0) continue;
    for (uint32_t position = block.begin; position < block.end; ++position) {
      const MachineInstruction& instruction = code.instructions[position];
      ByUnit<double>& sum = cycles[index_of(block, instruction)];
      if (weighting.sampled) {
        add_cycles(sum, core, instruction.unit, work[position] / variant.warp_width,
                   instruction.issue / variant.warp_width, weighting.runs[index]);
      } else {
        add_nominal_cycles(sum, core, instruction);
      }
    }
  }
  std::vector<CostShare> shares;
  shares.reserve(cycles.size());
  for (const auto& [index, sum] : cycles) shares.push_back({index, sum});
  return shares;
}

}  // namespace

StaticCycles static_cycles(const Variant& variant, const ShaderCore& core) {
  const MachineCode& code = *variant.code;
  std::vector<ByUnit<double>> blocks;
  std::vector<float> costs;
  for (const MachineBlock& block : code.blocks) {
    ByUnit<double>& cycles = blocks.emplace_back();
    for (uint32_t index = block.begin; index < block.end; ++index) {
      add_nominal_cycles(cycles, core, code.instructions[index]);
    }
    const PipeCycles pipes = by_pipe(cycles);
    costs.push_back(pipes.arithmetic + pipes.load_store + pipes.varying + pipes.texture);
  }
  StaticCycles result{.total = sum_of(blocks, std::vector<float>(blocks.size(), 1)),
                      .shortest = sum_of(blocks, route_runs(code, costs, Route::kShortest))};
  if (std::ranges::none_of(code.blocks, &MachineBlock::loop_end)) {
    result.longest = sum_of(blocks, route_runs(code, costs, Route::kLongest));
  }
  return result;
}

std::vector<CostShare> cost_by_line(const Variant& variant, const ShaderCore& core,
                                    const RunFacts& facts) {
  return cost_shares(variant, core, facts,
                     [](const MachineBlock&, const MachineInstruction& instruction) {
                       return instruction.source;
                     });
}

std::vector<CostShare> cost_by_block(const Variant& variant, const ShaderCore& core,
                                     const RunFacts& facts) {
  return cost_shares(variant, core, facts,
                     [](const MachineBlock& block, const MachineInstruction&) {
                       return block.first_source_block;
                     });
}

}  // namespace tilecast::shader
