#include "shader_model/exec/executor.h"

#include "shader_model/exec/profile_recorder.h"
#include "shader_model/exec/run/machine.h"

namespace tilecast::shader {

struct Executor::State {
  // Held so that another program at the same address is never mistaken for it.
  std::shared_ptr<const BoundProgram> loaded;
  Surroundings surroundings;
  Machine machine;
};

Executor::Executor() : state_(std::make_unique<State>()) {}
Executor::~Executor() = default;

void Executor::load(const BoundProgram& program) {
  if (state_->loaded.get() == &program) return;
  state_->loaded = program.shared_from_this();
  state_->surroundings.resources.reset(*program.program->module, *program.bindings);
  state_->machine.load(program, state_->surroundings);
}

float* Executor::input(uint32_t index) {
  return state_->machine.file + state_->machine.program->input_offsets[index];
}

const float* Executor::output(uint32_t index) const {
  return state_->machine.file + state_->machine.program->output_offsets[index];
}

LaneMask Executor::run(const Batch& batch) {
  Surroundings& surroundings = state_->surroundings;
  Machine& machine = state_->machine;
  surroundings.recording = batch.recorder != nullptr ? &batch.recorder->recording() : nullptr;
  if (!surroundings.overlay.empty()) surroundings.overlay.clear();
  surroundings.shared.assign(machine.module->interface.shared_bytes, {});
  surroundings.work = 0;
  machine.start(batch.lanes, to_set(batch.helpers));
  while (machine.resume() != Pause::kFinished) {
  }
  return to_mask(machine.discarded);
}

}  // namespace tilecast::shader
