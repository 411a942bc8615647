// A slice of a Module in the form that the interpreter runs.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "shader_model/exec/executor.h"
#include "shader_model/ir/module.h"

namespace tilecast::shader {

// The register file starts with the uniform values, each repeated to fill one chunk of lanes, so
// that vector code reads them as it reads registers. The registers follow.
inline constexpr uint32_t kChunkLanes = 16;

// Lane i is at `offset + (i & lane_mask)` in the register file.
struct Operand {
  uint32_t offset = 0;
  uint32_t lane_mask = 0;  // zero for a uniform value
};

struct Machine;
struct Step;
using Kernel = void (*)(Machine& machine, const Step& step);

// One instruction over a batch.
struct Step {
  Kernel kernel = nullptr;
  Value instruction = 0;
  uint32_t first_operand = 0;                                   // in Program::operands
  std::array<uint32_t, 4> results{kNone, kNone, kNone, kNone};  // offsets; kNone if not wanted
  uint8_t operand_count = 0;
  bool in_place = false;      // its result may overwrite an operand
  bool address_only = false;  // an access that is recorded but not carried out
};

struct StepRange {
  uint32_t begin = 0;
  uint32_t end = 0;
};

struct ProgramEdge {
  uint32_t target = kNone;
  StepRange copies;   // to the target's phis
  bool taken = true;  // for the lanes where the condition holds, or for the others
};

// A block with two edges ends in a step that sets Machine::taken. A back edge comes second.
struct ProgramBlock {
  StepRange body;
  std::array<ProgramEdge, 2> edges;
};

struct Program {
  std::shared_ptr<const Module> module;
  std::vector<Value> preamble;  // the instructions of block 0 that are needed
  std::vector<Value> uniforms;  // those of them that steps read, as the register file has them
  std::vector<Step> steps;
  std::vector<Operand> operands;
  std::vector<ProgramBlock> blocks;  // one for each of the Module's
  std::vector<uint32_t> needed_inputs;
  std::vector<uint32_t> input_offsets;  // those that are not needed share a spare register
  std::vector<uint32_t> output_offsets;
  uint32_t file_words = 0;
  bool uses_scratch = false;
};

struct BoundProgram : std::enable_shared_from_this<BoundProgram> {
  std::shared_ptr<const Program> program;
  const Bindings* bindings = nullptr;
  std::vector<float> uniforms;
  // By Value. Only a shader that discards keeps them, for may_discard().
  std::unique_ptr<std::array<uint32_t, 4>[]> preamble_results;
};

// Replaces the virtual registers in a program's operands, results, inputs and outputs by offsets.
void allocate_registers(Program& program, uint32_t virtual_registers);

}  // namespace tilecast::shader
