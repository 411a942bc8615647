// The state of one batch of lanes as it runs a Program.
#pragma once

#include <bit>
#include <vector>

#include "shader_model/exec/compile/program.h"
#include "shader_model/exec/overlay.h"
#include "shader_model/exec/run/lanes.h"
#include "shader_model/exec/run/resources.h"

namespace tilecast::shader {

class Recording;

// What the batches of a workgroup have in common.
struct Surroundings {
  Resources resources;
  Overlay overlay;
  std::vector<std::byte> shared;
  Recording* recording = nullptr;
  // In arithmetic steps, of which slower ones count as several. It bounds a batch or a workgroup.
  uint64_t work = 0;
};

// An operand's bits, lane by lane.
class LaneValues {
 public:
  LaneValues(const float* data, uint32_t lane_mask) : data_(data), lane_mask_(lane_mask) {}

  uint32_t operator[](uint32_t lane) const {
    return std::bit_cast<uint32_t>(data_[lane & lane_mask_]);
  }
  const float* data() const { return data_; }
  bool is_uniform() const { return lane_mask_ == 0; }

 private:
  const float* data_;
  uint32_t lane_mask_;
};

enum class Pause : uint8_t { kFinished, kAtBarrier, kAtBackEdge };

// Each block has a set of lanes waiting for it, and the earliest block with any runs next. That
// makes lanes rejoin as soon as they can, whatever the shape of the control flow.
struct Machine {
  void load(const BoundProgram& bound, Surroundings& around);
  void start(uint32_t lane_count, LaneSet helper_lanes);
  // Throws InputError once Surroundings::work passes its limit.
  Pause resume();

  LaneValues operand(const Step& step, uint32_t index) const {
    const Operand& source = operands[step.first_operand + index];
    return {file + source.offset, source.lane_mask};
  }
  const Instruction& instruction(const Step& step) const {
    return module->instructions[step.instruction];
  }
  float* result(const Step& step, uint32_t index = 0) const {
    return step.results[index] == kNone ? nullptr : file + step.results[index];
  }

  // Sets a step's results for one lane, or to the same for all lanes.
  void set_results(const Step& step, uint32_t lane, const Scalars& scalars) const;
  void fill_results(const Step& step, const Scalars& scalars) const;

  // The active lanes whose writes count.
  LaneSet writers() const { return active & ~helpers & ~discarded; }

  float* file = nullptr;
  const Operand* operands = nullptr;
  uint32_t lanes = 0;  // a multiple of kChunkLanes
  LaneSet launched = 0;
  LaneSet active = 0;
  LaneSet taken = 0;
  LaneSet helpers = 0;
  LaneSet discarded = 0;

  const Program* program = nullptr;
  const Module* module = nullptr;
  Surroundings* surroundings = nullptr;
  std::vector<std::byte> scratch;  // lane after lane

 private:
  struct alignas(kChunkLanes * sizeof(float)) Chunk {
    std::array<float, kChunkLanes> lanes;
  };

  void run_steps(StepRange range);
  // Returns the target of a back edge that lanes took, or kNone.
  uint32_t leave(const ProgramBlock& block);

  std::vector<Chunk> storage_;
  std::vector<LaneSet> waiting_;
  uint32_t block_ = 0;
  uint32_t step_ = kNone;  // where to go on within the block, after a barrier
};

// Calls visit(lanes, value) for each distinct value of an operand among some lanes.
template <class Visit>
void for_each_value(const LaneValues& values, LaneSet lanes, Visit visit) {
  while (lanes != 0) {
    const uint32_t value = values[lowest_lane(lanes)];
    LaneSet same = lanes;
    if (!values.is_uniform()) {
      for_each_lane(lanes, [&](uint32_t lane) {
        if (values[lane] != value) same &= ~(LaneSet{1} << lane);
      });
    }
    visit(same, value);
    lanes &= ~same;
  }
}

}  // namespace tilecast::shader
