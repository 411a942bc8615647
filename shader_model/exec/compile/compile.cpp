// Turns a slice into steps on virtual registers.
//
// Arithmetic runs on all lanes, active or not. Only two kinds of copy need a mask: those to phis,
// and those that keep a loop's value for the lanes that leave it early.

#include <algorithm>
#include <utility>

#include "shader_model/exec/compile/program.h"
#include "shader_model/exec/compile/slice.h"
#include "shader_model/exec/steps/kernels.h"

namespace tilecast::shader {
namespace {

constexpr uint32_t kRegisterLanes = kBatchLanes - 1;

// What the compiler knows of one value.
struct Holder {
  uint32_t location = kNone;  // its virtual register, or its place among the uniforms
  uint32_t kept = kNone;      // the register that holds it outside its loop
  uint32_t outlives = kNone;  // the outermost loop that it is used outside of
  uint32_t uses = 0;
  uint32_t next_extract = kNone;  // chains the kExtracts of an instruction, starting from itself
  bool fused = false;             // a product that its one user computes
};

class Compiler {
 public:
  Compiler(const Module& module, const Demand& demand, Program& program)
      : module_(module),
        slice_(slice(module, demand)),
        program_(program),
        holders_(module.instructions.size()),
        cleared_before_(module.loops.size()) {}

  void run() {
    program_.input_offsets.assign(module_.interface.inputs.size(), kNone);
    program_.output_offsets.assign(module_.interface.outputs.size(), kNone);
    program_.steps.reserve(module_.instructions.size() - module_.blocks[0].end);
    program_.operands.reserve(module_.operands.size());
    for (Value value = 0; value < module_.instructions.size(); ++value) survey(value);
    for (uint32_t block = 0; block < module_.blocks.size(); ++block) {
      if (slice_.branches[block] != 0) note_use(module_.blocks[block].condition, block);
    }
    for (Value value = module_.blocks[0].end; value < holders_.size(); ++value) plan(value);
    program_.blocks.resize(module_.blocks.size());
    for (uint32_t block = 1; block < module_.blocks.size(); ++block) emit_block(block);
    for (uint32_t input = 0; input < program_.input_offsets.size(); ++input) {
      if (program_.input_offsets[input] != kNone) program_.needed_inputs.push_back(input);
    }
    allocate_registers(program_, registers_);
  }

 private:
  const Instruction& at(Value value) const { return module_.instructions[value]; }
  bool is_needed(Value value) const { return slice_.instructions[value] != Need::kNone; }

  std::span<const Value> needed_operands(Value value) const {
    return slice_.instructions[value] == Need::kAddress ? address_operands(module_, at(value))
                                                        : module_.operands_of(at(value));
  }

  // The outermost loop that holds a value's definition but not a block, or kNone.
  uint32_t loop_left(Value value, uint32_t block) const {
    if (at(value).op == Op::kInput) return kNone;
    const Value source = at(value).op == Op::kExtract ? module_.operands_of(at(value))[0] : value;
    uint32_t left = kNone;
    for (uint32_t loop = module_.blocks[at(source).block].loop;
         loop != kNone && block >= module_.loops[loop].end; loop = module_.loops[loop].parent) {
      left = loop;
    }
    return left;
  }

  void note_use(Value value, uint32_t block) {
    Holder& holder = holders_[value];
    ++holder.uses;
    if (!module_.loops.empty())
      holder.outlives = std::min(holder.outlives, loop_left(value, block));
  }

  void survey(Value value) {
    if (!is_needed(value)) return;
    const Instruction& instruction = at(value);
    const std::span<const Value> operands = needed_operands(value);
    if (instruction.block == 0) {
      program_.preamble.push_back(value);
    } else if (instruction.op == Op::kExtract) {
      holders_[value].next_extract = std::exchange(holders_[operands[0]].next_extract, value);
    } else {
      for (size_t index = 0; index < operands.size(); ++index) {
        const Block& block = module_.blocks[instruction.block];
        note_use(operands[index],
                 instruction.op == Op::kPhi ? block.predecessors[index] : instruction.block);
      }
    }
  }

  // Gives a value its registers, and lets a sum absorb a product, which rounds no differently here.
  void plan(Value value) {
    if (!is_needed(value)) return;
    const Instruction& instruction = at(value);
    Holder& holder = holders_[value];
    holder.location = registers_++;
    if (instruction.op == Op::kInput) {
      uint32_t& shared = program_.input_offsets[instruction.immediate];
      holder.location = shared = std::min(shared, holder.location);
    }
    if (holder.outlives != kNone) {
      holder.kept = registers_++;
      cleared_before_[holder.outlives].push_back(value);
    }
    if (instruction.op != Op::kFAdd || instruction.type != Type::kFloat32) return;
    for (const Value term : module_.operands_of(instruction)) {
      if (at(term).op == Op::kFMul && at(term).type == Type::kFloat32 &&
          at(term).block == instruction.block && holders_[term].uses == 1) {
        holders_[term].fused = true;
        break;
      }
    }
  }

  Operand operand(Value value) {
    Holder& holder = holders_[value];
    if (at(value).block != 0) {
      const bool kept = holder.kept != kNone && loop_left(value, block_) != kNone;
      return {kept ? holder.kept : holder.location, kRegisterLanes};
    }
    if (holder.location == kNone) {
      holder.location = program_.uniforms.size();
      program_.uniforms.push_back(value);
    }
    return {holder.location * kChunkLanes, 0};
  }

  Step& emit(Kernel kernel, Value instruction, uint32_t result = kNone) {
    const auto first = static_cast<uint32_t>(program_.operands.size());
    return program_.steps.emplace_back(
        Step{kernel, instruction, first, {result, kNone, kNone, kNone}});
  }

  void read(Operand source) {
    program_.operands.push_back(source);
    ++program_.steps.back().operand_count;
  }

  void emit_copy(Kernel kernel, uint32_t to, Operand from) {
    emit(kernel, 0, to).in_place = true;
    read(from);
  }

  void keep(Value value) {
    const Holder& holder = holders_[value];
    if (holder.kept != kNone)
      emit_copy(kernels_.copy_active, holder.kept, {holder.location, kRegisterLanes});
  }

  void emit_arithmetic(Value value) {
    const Instruction& instruction = at(value);
    const std::span<const Value> operands = module_.operands_of(instruction);
    const uint32_t result = holders_[value].location;
    const auto product = std::ranges::find_if(operands, [&](Value v) { return holders_[v].fused; });
    const bool fuses = product != operands.end();
    emit(kernels_.arithmetic(fuses ? Op::kFma : instruction.op), value, result).in_place = true;
    for (const Value source : fuses ? module_.operands_of(at(*product)) : operands)
      read(operand(source));
    if (fuses) read(operand(operands[product == operands.begin() ? 1 : 0]));
    if (instruction.type == Type::kFloat16 && rounds(instruction.op)) {
      emit_copy(kernels_.arithmetic(Op::kFToHalf), result, {result, kRegisterLanes});
    }
  }

  static bool rounds(Op op) {
    return op <= Op::kFDiv || (op >= Op::kFract && op <= Op::kCos) || op == Op::kSToF ||
           op == Op::kUToF;
  }

  void emit_other(Value value) {
    const Instruction& instruction = at(value);
    const bool address_only = slice_.instructions[value] == Need::kAddress;
    const bool has_result = !has_several_results(instruction.op) && holders_[value].uses > 0;
    emit(kernel_for(instruction.op), value, has_result ? holders_[value].location : kNone)
        .address_only = address_only;
    for (const Value source : needed_operands(value)) read(operand(source));
    program_.uses_scratch |=
        is_memory_access(instruction.op) &&
        module_.memory_accesses[instruction.immediate].space == Space::kScratch;
    const size_t step = program_.steps.size() - 1;
    for (Value part = holders_[value].next_extract; part != kNone;
         part = holders_[part].next_extract) {
      uint32_t& result = program_.steps[step].results[at(part).immediate];
      result = std::min(result, holders_[part].location);
    }
    for (Value part = holders_[value].next_extract; part != kNone;
         part = holders_[part].next_extract) {
      holders_[part].location = program_.steps[step].results[at(part).immediate];
      keep(part);
    }
  }

  void emit_instruction(Value value) {
    const Instruction& instruction = at(value);
    if (instruction.op == Op::kExtract || instruction.op == Op::kInput) return;
    if (instruction.op == Op::kOutput) {
      const Operand source = operand(module_.operands_of(instruction)[0]);
      const uint32_t own = holders_[value].location;
      if (source.lane_mask == 0) emit_copy(kernels_.copy, own, source);
      program_.output_offsets[instruction.immediate] = source.lane_mask == 0 ? own : source.offset;
    } else if (is_arithmetic(instruction.op)) {
      emit_arithmetic(value);
    } else if (instruction.op != Op::kPhi) {
      emit_other(value);
    }
    keep(value);
  }

  ProgramEdge emit_edge(uint32_t target, bool taken) {
    ProgramEdge edge{target, {static_cast<uint32_t>(program_.steps.size())}, taken};
    const Block& block = module_.blocks[target];
    const size_t from = std::ranges::find(block.predecessors, block_) - block.predecessors.begin();
    std::vector<std::pair<uint32_t, Operand>> copies;
    for (Value phi = block.begin; phi < block.end && at(phi).op == Op::kPhi; ++phi) {
      if (!is_needed(phi) || from == block.predecessors.size()) continue;
      const Value source = module_.operands_of(at(phi))[from];
      if (source == phi) continue;
      copies.emplace_back(holders_[phi].location, operand(source));
      // Phis change all at once, so one that feeds another is saved first.
      if (at(source).op == Op::kPhi && at(source).block == target) {
        emit_copy(kernels_.copy, registers_, copies.back().second);
        copies.back().second.offset = registers_++;
      }
    }
    for (const auto& [to, source] : copies) emit_copy(kernels_.copy_active, to, source);
    edge.copies.end = program_.steps.size();
    return edge;
  }

  void emit_block(uint32_t index) {
    block_ = index;
    const Block& block = module_.blocks[index];
    ProgramBlock& result = program_.blocks[index];
    result.body.begin = program_.steps.size();
    for (Value value = block.begin; value < block.end; ++value) {
      if (is_needed(value) && !holders_[value].fused) emit_instruction(value);
    }
    // Lanes that never enter a loop must not find what an earlier batch left in its registers.
    const uint32_t next_loop =
        index + 1 < module_.blocks.size() ? module_.blocks[index + 1].loop : kNone;
    if (next_loop != kNone && module_.loops[next_loop].header == index + 1) {
      for (const Value value : cleared_before_[next_loop])
        emit(clear_step, value, holders_[value].kept);
    }
    if (slice_.branches[index] != 0) {
      emit(kernels_.test, block.condition);
      read(operand(block.condition));
    }
    result.body.end = program_.steps.size();
    if (slice_.branches[index] != 0) {
      const bool first = block.successors[0] > index;
      result.edges[0] = emit_edge(block.successors[first ? 0 : 1], first);
      result.edges[1] = emit_edge(block.successors[first ? 1 : 0], !first);
    } else if (const uint32_t next = block.exit == Exit::kJump ? block.successors[0] : block.rejoin;
               next != kNone) {
      result.edges[0] = emit_edge(next, true);
    }
  }

  const Module& module_;
  const Slice slice_;
  const VectorKernels kernels_ = vector_kernels();
  Program& program_;
  std::vector<Holder> holders_;
  std::vector<std::vector<Value>> cleared_before_;  // by loop, the values that outlive it
  uint32_t registers_ = 0;
  uint32_t block_ = 0;  // being emitted
};

}  // namespace

std::shared_ptr<const Program> compile(const std::shared_ptr<const Module>& module,
                                       const Demand& demand) {
  auto program = std::make_shared<Program>();
  program->module = module;
  Compiler(*module, demand, *program).run();
  return program;
}

std::span<const uint32_t> needed_inputs(const Program& program) { return program.needed_inputs; }

}  // namespace tilecast::shader
