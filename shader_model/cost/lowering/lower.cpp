#include <algorithm>

#include "shader_model/cost/lowering/occupancy.h"
#include "shader_model/cost/lowering/selection.h"
#include "shader_model/cost/variant.h"

namespace tilecast::shader {
namespace lowering {
namespace {

// Held beside the live values: what the hardware preloads, and what alignment and expansions need.
constexpr uint32_t kReservedRegisters = 3;

// A compiler spends up to a third more on overlapping latencies, where that costs no occupancy.
uint32_t with_spare_registers(uint32_t needed, const CoreRules& rules) {
  const uint32_t given = round_up(needed, rules.register_granule);
  return std::min(
      {needed + (needed - std::min(needed, kReservedRegisters)) / 3, given, rules.max_registers});
}

float half_share_of(const Graph& graph) {
  uint32_t all = 0;
  uint32_t half = 0;
  for (const NodeId id : graph.order) {
    const Node& node = graph.nodes[id];
    if (node.form != Form::kOperation || node.op < Op::kFAdd || node.op > Op::kCos) continue;
    ++all;
    half += node.half;
  }
  return all == 0 ? 0 : static_cast<float>(half) / all;
}

// Sets the variant's registers, spills and occupancy.
Allocation allocate(const LoweringInput& input, const Graph& graph, Variant& variant) {
  const Interface& interface = input.module.interface;
  const CoreRules& rules = input.rules;
  const uint32_t limit = register_limit(interface, rules);
  Allocation allocation;
  variant.registers = input.kind == VariantKind::kPosition ? rules.position_registers : 0;
  for (const uint32_t live_bytes : register_pressure(graph, input.flow)) {
    const uint32_t words = (live_bytes + kWordBytes - 1) / kWordBytes;
    const uint32_t wanted = words == 0 ? 0 : words + kReservedRegisters;
    variant.registers = std::max(variant.registers, std::min(wanted, limit));
    allocation.spilled_words.push_back(wanted - std::min(wanted, limit));
  }
  variant.registers = with_spare_registers(variant.registers, rules);
  variant.spill_bytes =
      std::ranges::max(allocation.spilled_words) * kWordBytes + input.module.scratch_bytes;
  variant.warp_width = choose_warp_width(interface, rules, variant.registers, variant.half_share);
  variant.resident_warps = resident_warps(interface, rules, variant.registers, variant.warp_width);
  variant.occupancy = std::min(static_cast<float>(variant.resident_warps) / most_warps(rules), 1.f);
  allocation.warp_width = variant.warp_width;
  return allocation;
}

}  // namespace
}  // namespace lowering

Variant lower(const Module& module, VariantKind kind, const CoreRules& rules,
              const LoweringOptions& options) {
  using namespace lowering;
  const Slice slice = slice_of(module, kind, options);
  const ControlFlow flow = plan_control_flow(module, slice, rules);
  const std::vector<uint8_t> half = choose_precision(module, slice, rules, options);
  const LoweringInput input{module, rules, options, kind, slice, flow, half};

  Graph graph = build_graph(input);
  combine(graph, rules);
  if (rules.half_arithmetic == HalfArithmetic::kPaired) pair_halves(graph);
  order_nodes(graph, flow.blocks.size());

  Variant variant{.kind = kind,
                  .uniform_registers = std::min(graph.uniform_words, rules.uniform_registers),
                  .output_bytes = graph.output_bytes,
                  .half_share = half_share_of(graph)};
  MachineCode code = select_instructions(input, graph, allocate(input, graph, variant));
  schedule(code, rules, variant.warp_width);
  if (module.interface.stage == Stage::kCompute) {
    const uint32_t threads = group_threads(module.interface);
    code.launched_share = static_cast<float>(threads) / round_up(threads, variant.warp_width);
  }
  code.source_blocks = module.blocks.size();
  if (std::ranges::any_of(code.blocks, [](auto& block) { return block.path.barriers > 0; })) {
    code.barrier_warps = (group_threads(module.interface) - 1) / variant.warp_width + 1;
  }
  variant.code = std::make_shared<const MachineCode>(std::move(code));
  return variant;
}

}  // namespace tilecast::shader
