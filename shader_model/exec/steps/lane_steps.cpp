// Steps that look across lanes, and the rare ones that are not worth vector code.

#include <algorithm>

#include "shader_model/exec/run/machine.h"
#include "shader_model/exec/steps/kernels.h"
#include "shader_model/ir/evaluate.h"

namespace tilecast::shader {
namespace {

template <class Compute>
void set_each_lane(Machine& machine, const Step& step, Compute compute) {
  float* result = machine.result(step);
  for (uint32_t lane = 0; lane < machine.lanes; ++lane) {
    result[lane] = std::bit_cast<float>(static_cast<uint32_t>(compute(lane)));
  }
}

void wide_step(Machine& machine, const Step& step) {
  const auto op = static_cast<WideOp>(machine.instruction(step).immediate);
  for (uint32_t lane = 0; lane < machine.lanes; ++lane) {
    Scalars operands{};
    for (uint32_t index = 0; index < operands.size(); ++index) {
      operands[index] = machine.operand(step, index)[lane];
    }
    const auto [low, high] = evaluate(op, operands);
    machine.set_results(step, lane, {low, high});
  }
}

// A coarse derivative is computed as a fine one, as Vulkan allows.
template <uint32_t kNeighbour>
void derivative_step(Machine& machine, const Step& step) {
  constexpr uint32_t kQuadLanes = 4;
  const LaneValues values = machine.operand(step, 0);
  if (values.is_uniform()) return machine.fill_results(step, {});
  const float* in = values.data();
  float* out = machine.result(step);
  for (uint32_t quad = 0; quad < machine.lanes; quad += kQuadLanes) {
    std::array<float, kQuadLanes> differences{};
    for (uint32_t lane = 0; lane < kQuadLanes; ++lane) {
      differences[lane] = in[quad + (lane | kNeighbour)] - in[quad + (lane & ~kNeighbour)];
    }
    std::ranges::copy(differences, out + quad);
  }
}

void is_helper_step(Machine& machine, const Step& step) {
  const LaneSet helpers = machine.helpers | machine.discarded;
  set_each_lane(machine, step, [&](uint32_t lane) { return contains(helpers, lane) ? kTrue : 0; });
}

void lane_index_step(Machine& machine, const Step& step) {
  const uint32_t within = machine.module->subgroup_lanes - 1;
  set_each_lane(machine, step, [&](uint32_t lane) { return lane & within; });
}

void ballot_step(Machine& machine, const Step& step) {
  const uint32_t size = machine.module->subgroup_lanes;
  const LaneValues condition = machine.operand(step, 0);
  LaneSet votes = 0;
  for_each_lane(machine.active,
                [&](uint32_t lane) { votes |= LaneSet{condition[lane] != 0} << lane; });
  for (uint32_t lane = 0; lane < machine.lanes; ++lane) {
    machine.set_results(step, lane,
                        std::bit_cast<Scalars>(votes >> (lane & -size) & first_lanes(size)));
  }
}

void shuffle_step(Machine& machine, const Step& step) {
  const uint32_t within = machine.module->subgroup_lanes - 1;
  const LaneValues values = machine.operand(step, 0);
  const LaneValues sources = machine.operand(step, 1);
  set_each_lane(machine, step, [&](uint32_t lane) {
    const uint32_t source = (lane & ~within) | (sources[lane] & within);
    return contains(machine.launched, source) ? values[source] : 0;
  });
}

void reduce_step(Machine& machine, const Step& step) {
  const Instruction& instruction = machine.instruction(step);
  const Reduction& reduction = machine.module->reductions[instruction.immediate];
  const LaneValues values = machine.operand(step, 0);
  float* result = machine.result(step);
  for (uint32_t first = 0; first < machine.lanes; first += reduction.cluster_lanes) {
    const uint32_t end = std::min(first + reduction.cluster_lanes, machine.lanes);
    uint32_t total = reduction.identity;
    for (uint32_t lane = first; lane < end; ++lane) {
      const uint32_t before = total;
      if (contains(machine.active, lane)) {
        total = evaluate(reduction.op, instruction.type, total, values[lane], 0);
      }
      result[lane] = std::bit_cast<float>(reduction.scan == Scan::kExclusive ? before : total);
    }
    if (reduction.scan == Scan::kAll) std::fill(result + first, result + end, result[end - 1]);
  }
}

void buffer_size_step(Machine& machine, const Step& step) {
  machine.fill_results(step, {});
  for_each_value(machine.operand(step, 0), machine.active, [&](LaneSet lanes, uint32_t element) {
    const BufferView& view =
        machine.surroundings->resources.buffer(machine.instruction(step).immediate, element);
    const Scalars size{static_cast<uint32_t>(view.binding().size_bytes)};
    for_each_lane(lanes, [&](uint32_t lane) { machine.set_results(step, lane, size); });
  });
}

void discard_step(Machine& machine, const Step& /*step*/) { machine.discarded |= machine.active; }

}  // namespace

void clear_step(Machine& machine, const Step& step) { machine.fill_results(step, {}); }

void scalar_arithmetic_step(Machine& machine, const Step& step) {
  const Instruction& instruction = machine.instruction(step);
  const LaneValues a = machine.operand(step, 0);
  const LaneValues b = machine.operand(step, step.operand_count - 1);
  set_each_lane(machine, step, [&](uint32_t lane) {
    return evaluate(instruction.op, instruction.type, a[lane], b[lane], 0);
  });
}

Kernel kernel_for(Op op) {
  if (is_memory_access(op)) return memory_step;
  if (op >= Op::kQuerySize && op <= Op::kQuerySamples) return image_query_step;
  if (is_image_access(op)) return image_step;
  switch (op) {
    case Op::kWide: return wide_step;
    case Op::kDerivativeX: return derivative_step<1>;
    case Op::kDerivativeY: return derivative_step<2>;
    case Op::kIsHelper: return is_helper_step;
    case Op::kLaneIndex: return lane_index_step;
    case Op::kBallot: return ballot_step;
    case Op::kShuffle: return shuffle_step;
    case Op::kReduce: return reduce_step;
    case Op::kBufferSize: return buffer_size_step;
    case Op::kDiscard: return discard_step;
    default: return nullptr;
  }
}

}  // namespace tilecast::shader
