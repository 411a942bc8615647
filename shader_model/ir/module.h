// One entry point as scalar SSA: specialised, inlined, with short constant loops unrolled,
// constants folded, and repeated and dead instructions removed.
//
// Block 0 holds the constants and all that is the same for a whole draw, wherever the source had
// it. The blocks are in an order in which only a loop's back edge leads backwards and each loop is
// a contiguous range. A switch is a chain of branches, and an early return is a jump. The kOutput
// instructions are together in the block that ends the shader.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "shader_model/ir/interface.h"
#include "shader_model/ir/op.h"

namespace tilecast::shader {

using Value = uint32_t;  // the index of the instruction that gives it
inline constexpr uint32_t kNone = UINT32_MAX;

enum class Uniformity : uint8_t {
  kConstant,
  kDraw,  // known before the draw starts; these and the constants make up block 0
  kWarp,  // the same for the lanes that run it together, as a loop counter is; a hint
  kLane,
};

struct Instruction {
  Op op = Op::kConstant;
  // Of the result, or of the data that is loaded or stored. Bit casts leave no instruction, so an
  // operand's type need not be the one that its user expects.
  Type type = Type::kVoid;
  Uniformity uniformity = Uniformity::kLane;
  bool relaxed = false;   // RelaxedPrecision
  bool precise = false;   // NoContraction
  uint8_t component = 0;  // its place in the vector instruction that it came from
  uint16_t operand_count = 0;
  uint32_t first_operand = 0;  // in Module::operands
  uint32_t immediate = 0;
  uint32_t block = 0;
  uint32_t source = 0;  // index into Module::source_lines
};

// Whether a GPU may compute it in 16 bits.
constexpr bool is_half_precision(const Instruction& instruction) {
  return instruction.relaxed || size_bytes(instruction.type) < 4;
}

enum class Exit : uint8_t {
  kJump,    // to successors[0]
  kBranch,  // to successors[0] where the condition holds, else to successors[1]
  kStop,    // the lanes end: the last block, a discard, or unreachable code
};

struct Block {
  Value begin = 0;  // its instructions, phis first
  Value end = 0;
  Exit exit = Exit::kStop;
  Value condition = kNone;
  std::array<uint32_t, 2> successors{kNone, kNone};
  std::vector<uint32_t> predecessors;
  uint32_t dominator = kNone;  // the nearest block that every path to this one passes
  uint32_t rejoin = kNone;     // the nearest block that every path from this one passes, if any
  uint32_t loop = kNone;       // the innermost, as an index into Module::loops
  uint32_t source = 0;         // of the branch
};

struct Loop {
  uint32_t header = 0;  // its first block, entered from the block before it and by back edges
  uint32_t end = 0;     // one past its last block
  uint32_t parent = kNone;
};

// A descriptor binding. An access names the element, which is zero unless it is an array.
struct Resource {
  uint32_t set = 0;
  uint32_t binding = 0;
};

enum class Space : uint8_t {
  kUniform,
  kStorage,
  kPushConstant,
  kDevice,  // by buffer device address
  kShared,
  kScratch,  // a private array with an index that is not constant
  kTable,    // the same, but of constants: Module::table
};

enum class AtomicOp : uint8_t {
  kAdd,
  kFAdd,
  kSMin,
  kSMax,
  kUMin,
  kUMax,
  kFMin,
  kFMax,
  kAnd,
  kOr,
  kXor,
  kExchange,
  kCompareExchange,
};

// Up to four neighbouring scalars of the instruction's type, accessed at once.
struct MemoryAccess {
  Space space = Space::kUniform;
  AtomicOp atomic = AtomicOp::kAdd;
  uint8_t components = 1;
  bool read_only = false;     // the shader never writes what this loads
  uint32_t resource = kNone;  // for kUniform and kStorage
  uint32_t offset_bytes = 0;  // added to the offset operand

  bool operator==(const MemoryAccess&) const = default;
};

enum class Dimension : uint8_t { k1D, k2D, k3D, kCube, kBuffer, kAttachment };

struct OperandRange {
  uint8_t first = 0;
  uint8_t count = 0;  // zero if the instruction has none

  bool operator==(const OperandRange&) const = default;
};

// A sample with neither `lod` nor gradients takes derivatives of its coordinates.
struct ImageAccess {
  uint32_t image = 0;  // indices into Module::resources
  uint32_t sampler = kNone;
  Dimension dimension = Dimension::k2D;
  bool arrayed = false;
  bool multisampled = false;
  uint8_t gather_component = 0;
  AtomicOp atomic = AtomicOp::kAdd;
  OperandRange coordinates;  // already projected, with the layer last; a pixel for an attachment
  OperandRange reference;    // for a depth comparison
  OperandRange bias;
  OperandRange lod;
  OperandRange min_lod;
  OperandRange gradient_x;
  OperandRange gradient_y;
  OperandRange offset;
  OperandRange sample;
  OperandRange data;  // to write, or as for kAtomic

  bool operator==(const ImageAccess&) const = default;
};

enum class Scan : uint8_t { kAll, kInclusive, kExclusive };

// A subgroup's arithmetic.
struct Reduction {
  Op op = Op::kIAdd;
  Scan scan = Scan::kAll;
  uint32_t cluster_lanes = 0;
  uint32_t identity = 0;
};

struct SourceLine {
  uint32_t file = 0;  // index into Module::source_files
  uint32_t line = 0;  // zero if unknown
};

struct SourceFile {
  std::string name;
  std::string text;  // empty unless the module embeds it
};

struct Module {
  Interface interface;
  std::vector<Instruction> instructions;
  std::vector<Value> operands;
  std::vector<Block> blocks;
  std::vector<Loop> loops;  // outer before inner
  std::vector<Resource> resources;
  std::vector<MemoryAccess> memory_accesses;
  std::vector<ImageAccess> image_accesses;
  std::vector<Reduction> reductions;
  std::vector<uint32_t> table;
  uint32_t scratch_bytes = 0;  // for each thread
  uint32_t subgroup_lanes = 0;
  std::vector<SourceLine> source_lines;  // the first is the unknown line
  std::vector<SourceFile> source_files;

  std::span<const Value> operands_of(const Instruction& instruction) const {
    return {operands.data() + instruction.first_operand, instruction.operand_count};
  }
};

// The module as text, one instruction to a line.
std::string dump(const Module& module);

}  // namespace tilecast::shader
