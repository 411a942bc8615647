// The machine code of a Variant: what lowering gives, and what both timing modes read.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "shader_model/cost/timing.h"
#include "shader_model/ir/module.h"

namespace tilecast::shader {

inline constexpr uint32_t kWordBytes = 4;

// Why an instruction's work is not the same in every draw, or why it is not waited for.
enum class Role : uint8_t {
  kPlain,
  kSample,     // its work follows the filter
  kLoad,       // its work follows the addresses
  kStore,      // likewise
  kAttribute,  // streams from memory
  kOutput,     // of a vertex
  kSpillLoad,
  kSpillStore,
  kBarrier,
};

constexpr bool gives_result(Role role) {
  return role != Role::kStore && role != Role::kOutput && role != Role::kSpillStore;
}

struct MachineInstruction {
  Unit unit = Unit::kFma;
  Role role = Role::kPlain;
  float nominal = 1;  // work for one thread, as an offline compiler counts it
  float work = 0;     // for one warp, in the unit's own terms, where no profile says otherwise
  float issue = 0;    // work of the issue port for one warp
  // Earlier instructions of its block: up to three that give operands, and a load that must end
  // before another can start.
  std::array<uint32_t, 4> waits_for{kNone, kNone, kNone, kNone};
  uint32_t source = 0;   // index into Module::source_lines
  Value origin = kNone;  // the Module's instruction, for an access that a profile may describe
};

// A warp leaves a block when all its results have arrived.
struct MachineBlock {
  uint32_t first_source_block = 0;  // it runs as often as this block of the Module
  std::array<uint32_t, 2> successors{kNone, kNone};
  uint32_t loop_end = 0;  // if it heads a loop, one past the loop's last block
  uint32_t begin = 0;     // its instructions, in the order of issue
  uint32_t end = 0;

  ByUnit<float> work;
  ByUnit<float> instructions;
  CriticalPath path;
  float attribute_lines = 0;
  float spill_load_lines = 0;
  float spill_store_lines = 0;
};

// An access of the Module that is still made. Neighbouring ones may share an instruction.
struct ProfiledAccess {
  Value origin = 0;
  uint32_t source_block = 0;
  uint32_t block = 0;
  uint32_t instruction = kNone;  // none if another access carries it
  bool image = false;
  bool writes = false;
  bool constant = false;  // of uniforms, which a whole warp reads at once
};

struct MachineCode {
  std::vector<MachineBlock> blocks;
  std::vector<MachineInstruction> instructions;
  std::vector<ProfiledAccess> accesses;  // in order of origin
  uint32_t source_blocks = 0;
  uint32_t barrier_warps = 1;
  float launched_share = 1;  // of the lanes in a workgroup's warps
};

}  // namespace tilecast::shader
