#include <fmt/core.h>

#include <bit>

#include "shader_model/ir/module.h"

namespace tilecast::shader {
namespace {

std::string describe_binding(const Module& module, uint32_t resource) {
  if (resource == kNone) return "";
  return fmt::format(" {}.{}", module.resources[resource].set, module.resources[resource].binding);
}

std::string describe_immediate(const Module& module, const Instruction& instruction) {
  const uint32_t immediate = instruction.immediate;
  if (instruction.op == Op::kConstant) {
    return is_float(instruction.type) ? fmt::format(" {}", std::bit_cast<float>(immediate))
                                      : fmt::format(" {}", static_cast<int32_t>(immediate));
  }
  if (is_memory_access(instruction.op)) {
    static constexpr std::array kSpaces{"uniform", "storage", "push", "device",
                                        "shared",  "scratch", "table"};
    const MemoryAccess& access = module.memory_accesses[immediate];
    return fmt::format(" [{}{} +{} x{}]", kSpaces[static_cast<size_t>(access.space)],
                       describe_binding(module, access.resource), access.offset_bytes,
                       access.components);
  }
  if (is_image_access(instruction.op)) {
    return fmt::format(" [image{}]",
                       describe_binding(module, module.image_accesses[immediate].image));
  }
  const bool has_none = is_arithmetic(instruction.op) || instruction.op == Op::kPhi;
  return has_none ? "" : fmt::format(" #{}", immediate);
}

std::string describe_instruction(const Module& module, Value value) {
  const Instruction& instruction = module.instructions[value];
  std::string text = fmt::format("  %{} = {}.{}{}", value, name_of(instruction.op),
                                 name_of(instruction.type), instruction.relaxed ? ".relaxed" : "");
  for (const Value operand : module.operands_of(instruction)) text += fmt::format(" %{}", operand);
  text += describe_immediate(module, instruction);
  const uint32_t line = module.source_lines[instruction.source].line;
  return line == 0 ? text + "\n" : fmt::format("{}  ; line {}\n", text, line);
}

std::string describe_exit(const Block& block) {
  if (block.exit == Exit::kStop) return "  stop\n";
  if (block.exit == Exit::kJump) return fmt::format("  jump {}\n", block.successors[0]);
  return fmt::format("  branch %{} {} {}\n", block.condition, block.successors[0],
                     block.successors[1]);
}

}  // namespace

std::string dump(const Module& module) {
  std::string text;
  for (size_t index = 0; index < module.blocks.size(); ++index) {
    const Block& block = module.blocks[index];
    text += fmt::format("block {}", index);
    if (block.loop != kNone) text += fmt::format(" in loop {}", block.loop);
    if (!block.predecessors.empty()) text += " from";
    for (const uint32_t predecessor : block.predecessors) text += fmt::format(" {}", predecessor);
    text += ":\n";
    for (Value value = block.begin; value < block.end; ++value) {
      text += describe_instruction(module, value);
    }
    text += describe_exit(block);
  }
  return text;
}

const Interface& interface_of(const Module& module) { return module.interface; }

}  // namespace tilecast::shader
