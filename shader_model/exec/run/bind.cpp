// Evaluates block 0, one scalar at a time.

#include <algorithm>
#include <bit>
#include <optional>
#include <utility>

#include "shader_model/exec/compile/program.h"
#include "shader_model/exec/run/resources.h"
#include "shader_model/ir/evaluate.h"

namespace tilecast::shader {
namespace {

Scalars load_uniform(const Module& module, const Instruction& instruction, const Scalars& operands,
                     Resources& resources) {
  const MemoryAccess& access = module.memory_accesses[instruction.immediate];
  uint64_t offset = operands[1] + access.offset_bytes;
  BufferView* view = nullptr;
  if (access.space == Space::kDevice) {
    const uint64_t address = device_address(operands[0], operands[1], access);
    Resources::DeviceBuffer& buffer = resources.buffer_at(address);
    view = &buffer.view;
    offset = address - buffer.address;
  } else {
    view = &resources.buffer(access, operands[0]);
  }
  const uint32_t size = access.components * size_bytes(instruction.type);
  return decode_scalars(view->bytes(offset, offset + size), instruction.type, access.components);
}

Scalars evaluate_uniform(const Module& module, const Instruction& instruction,
                         const Scalars& operands, Resources& resources) {
  switch (instruction.op) {
    case Op::kLoad: return load_uniform(module, instruction, operands, resources);
    case Op::kBufferSize:
      return {static_cast<uint32_t>(
          resources.buffer(instruction.immediate, operands[0]).binding().size_bytes)};
    case Op::kWide: {
      const auto [low, high] = evaluate(static_cast<WideOp>(instruction.immediate), operands);
      return {low, high};
    }
    case Op::kQuerySize:
    case Op::kQueryLevels:
    case Op::kQuerySamples: {
      const uint32_t image = module.image_accesses[instruction.immediate].image;
      return query_image(instruction.op, resources.texture(image, operands[0]), operands[2]);
    }
    default:
      return {evaluate(instruction.op, instruction.type, operands[0], operands[1], operands[2])};
  }
}

}  // namespace

bool may_discard(const BoundProgram& program) {
  const Module& module = *program.program->module;
  if (!module.interface.discards) return false;
  std::vector<std::optional<bool>> uniform(module.blocks[0].end);
  for (const Value value : program.program->preamble) {
    if (module.instructions[value].type == Type::kBool)
      uniform[value] = program.preamble_results[value][0] != 0;
  }
  const auto known = [&](Value value) {
    return value < uniform.size() ? uniform[value] : std::nullopt;
  };
  std::vector<bool> reached(module.blocks.size());
  reached[0] = true;
  for (size_t index = 0; index < module.blocks.size(); ++index) {
    if (!reached[index]) continue;
    const Block& block = module.blocks[index];
    for (Value value = block.begin; value < block.end; ++value) {
      if (module.instructions[value].op == Op::kDiscard) return true;
    }
    if (block.exit == Exit::kJump) reached[block.successors[0]] = true;
    if (block.exit != Exit::kBranch) continue;
    const Instruction& condition = module.instructions[block.condition];
    const auto is_false = [&](Value value) { return known(value) == false; };
    const bool never =
        is_false(block.condition) ||
        (condition.op == Op::kAnd && std::ranges::any_of(module.operands_of(condition), is_false));
    if (!never) reached[block.successors[0]] = true;
    if (known(block.condition) != true) reached[block.successors[1]] = true;
  }
  return false;
}

std::shared_ptr<const BoundProgram> bind(const std::shared_ptr<const Program>& program,
                                         const Bindings& bindings) {
  const Module& module = *program->module;
  Resources resources;
  resources.reset(module, bindings);
  auto results = std::make_unique_for_overwrite<Scalars[]>(module.blocks[0].end);
  for (const Value value : program->preamble) {
    const Instruction& instruction = module.instructions[value];
    const std::span<const Value> sources = module.operands_of(instruction);
    if (instruction.op == Op::kConstant) {
      results[value][0] = instruction.immediate;
    } else if (instruction.op == Op::kExtract) {
      results[value][0] = results[sources[0]][instruction.immediate];
    } else {
      Scalars operands{};
      for (size_t index = 0; index < sources.size(); ++index)
        operands[index] = results[sources[index]][0];
      results[value] = evaluate_uniform(module, instruction, operands, resources);
    }
  }
  auto bound = std::make_shared<BoundProgram>();
  bound->program = program;
  bound->bindings = &bindings;
  bound->uniforms.reserve(program->uniforms.size());
  for (const Value value : program->uniforms) {
    bound->uniforms.push_back(std::bit_cast<float>(results[value][0]));
  }
  if (module.interface.discards) bound->preamble_results = std::move(results);
  return bound;
}

}  // namespace tilecast::shader
