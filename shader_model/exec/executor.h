// Runs a shader, or the slice of it that a caller needs, over a batch of lanes at a time.
//
//   program = compile(module, demand)       once for a shader
//   bound = bind(program, bindings)         once for a draw: evaluates all that is uniform
//   executor.load(bound); fill input(i); executor.run(batch); read output(i)
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "shader_model/exec/bindings.h"
#include "shader_model/ir/interface.h"

namespace tilecast::shader {

// Fragments come as quads: lanes 4n to 4n+3 are top left, top right, bottom left, bottom right.
inline constexpr uint32_t kBatchLanes = 128;
using LaneMask = std::array<uint64_t, kBatchLanes / 64>;

// What a run must produce. Instructions that feed none of it are left out.
struct Demand {
  std::vector<uint32_t> outputs;  // indices into Interface::outputs
  bool discards = false;
  bool profile = false;  // every branch, address and texture coordinate
  bool stores = false;   // every write to a buffer or an image
};

struct Program;
struct BoundProgram;
class ProfileRecorder;

std::shared_ptr<const Program> compile(const std::shared_ptr<const Module>& module,
                                       const Demand& demand);

// The indices into Interface::inputs that the slice reads, ascending.
std::span<const uint32_t> needed_inputs(const Program& program);

// The result is immutable, so threads can share it. The bindings must outlive it.
std::shared_ptr<const BoundProgram> bind(const std::shared_ptr<const Program>& program,
                                         const Bindings& bindings);

// False where the draw's uniforms shut off every path to a discard.
bool may_discard(const BoundProgram& program);

struct Batch {
  uint32_t lanes = 0;                   // a short batch costs less
  LaneMask helpers{};                   // lanes that run only for their quad's derivatives
  ProfileRecorder* recorder = nullptr;  // needs Demand::profile
};

// The registers of one thread. Loading another program allocates nothing once they have grown.
// What a run writes to buffers and images is seen by that run alone.
class Executor {
 public:
  Executor();
  ~Executor();

  void load(const BoundProgram& program);

  // kBatchLanes aligned 32-bit values; integers are stored as their bits. Inputs must be filled
  // before each run, and outputs hold until an input is written.
  float* input(uint32_t index);
  const float* output(uint32_t index) const;

  // Returns the lanes that discarded. Throws InputError if the shader passes its instruction limit.
  LaneMask run(const Batch& batch);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tilecast::shader
