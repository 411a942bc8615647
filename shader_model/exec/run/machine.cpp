#include "shader_model/exec/run/machine.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "shader_model/exec/recording/recording.h"

namespace tilecast::shader {
namespace {

#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
// Mutants often loop for ever, and would take nearly all of a fuzzer's time.
constexpr uint64_t kMaxWork = 10'000;
#else
constexpr uint64_t kMaxWork = 30'000'000;
#endif

}  // namespace

void Machine::load(const BoundProgram& bound, Surroundings& around) {
  program = bound.program.get();
  module = program->module.get();
  operands = program->operands.data();
  surroundings = &around;
  storage_.resize(std::max<size_t>(storage_.size(), program->file_words / kChunkLanes));
  file = storage_.front().lanes.data();
  for (size_t index = 0; index < bound.uniforms.size(); ++index) {
    storage_[index].lanes.fill(bound.uniforms[index]);
  }
}

void Machine::start(uint32_t lane_count, LaneSet helper_lanes) {
  lanes = (std::min(lane_count, kBatchLanes) + kChunkLanes - 1) / kChunkLanes * kChunkLanes;
  launched = first_lanes(lane_count);
  helpers = helper_lanes;
  discarded = 0;

  waiting_.assign(program->blocks.size(), 0);
  block_ = 1;
  step_ = kNone;
  waiting_[block_] = launched;
  if (program->uses_scratch) scratch.assign(size_t{module->scratch_bytes} * lanes, {});
  if (surroundings->recording != nullptr) surroundings->recording->begin_batch(launched);
}

void Machine::run_steps(StepRange range) {
  const Step* steps = program->steps.data();
  for (uint32_t index = range.begin; index < range.end; ++index)
    steps[index].kernel(*this, steps[index]);
  surroundings->work += range.end - range.begin;
}

uint32_t Machine::leave(const ProgramBlock& block) {
  const LaneSet leaving = active;
  if (block.edges[1].target == kNone) taken = kAllLanes;
  uint32_t repeated = kNone;
  for (const ProgramEdge& edge : block.edges) {
    const LaneSet following = leaving & (edge.taken ? taken : ~taken);
    if (edge.target == kNone || following == 0) continue;
    // The first lanes to arrive set the phis of all, so that no lane holds an earlier batch's data.
    active = waiting_[edge.target] == 0 ? kAllLanes : following;
    run_steps(edge.copies);
    waiting_[edge.target] |= following;
    if (edge.target <= block_) repeated = edge.target;
  }
  return repeated;
}

Pause Machine::resume() {
  const Step* steps = program->steps.data();
  for (; block_ < waiting_.size(); ++block_) {
    const ProgramBlock& block = program->blocks[block_];
    if (step_ == kNone) {
      active = std::exchange(waiting_[block_], 0);
      if (active == 0) continue;
      if (surroundings->recording != nullptr) surroundings->recording->run_block(block_, active);
      surroundings->work += 1 + block.body.end - block.body.begin;
      if (surroundings->work > kMaxWork)
        throw InputError("a shader does not end within the instruction limit");
      step_ = block.body.begin;
    }
    for (uint32_t index = std::exchange(step_, kNone); index < block.body.end; ++index) {
      if (steps[index].kernel == nullptr) {
        step_ = index + 1;
        return Pause::kAtBarrier;
      }
      steps[index].kernel(*this, steps[index]);
    }
    if (const uint32_t header = leave(block); header != kNone) {
      block_ = header;
      return Pause::kAtBackEdge;
    }
  }
  return Pause::kFinished;
}

void Machine::set_results(const Step& step, uint32_t lane, const Scalars& scalars) const {
  for (uint32_t index = 0; index < scalars.size(); ++index) {
    if (float* values = result(step, index)) values[lane] = std::bit_cast<float>(scalars[index]);
  }
}

void Machine::fill_results(const Step& step, const Scalars& scalars) const {
  for (uint32_t index = 0; index < scalars.size(); ++index) {
    if (float* values = result(step, index)) {
      std::fill_n(values, lanes, std::bit_cast<float>(scalars[index]));
    }
  }
}

}  // namespace tilecast::shader
