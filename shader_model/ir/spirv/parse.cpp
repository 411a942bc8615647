// The declarations of a module, and the driver that translates its entry point.

#include <algorithm>
#include <bit>
#include <string>

#include "base/error.h"
#include "base/text.h"
#include "shader_model/ir/evaluate.h"
#include "shader_model/ir/spirv/translation.h"

namespace tilecast::shader {
namespace {

constexpr uint64_t kMaxWorkgroupThreads = 2048;
constexpr int kMaxRestarts = 8;

std::optional<Stage> stage_of(uint32_t model) {
  switch (static_cast<spv::ExecutionModel>(model)) {
    case spv::ExecutionModel::Vertex: return Stage::kVertex;
    case spv::ExecutionModel::Fragment: return Stage::kFragment;
    case spv::ExecutionModel::GLCompute: return Stage::kCompute;
    default: return std::nullopt;
  }
}

Words find_entry_point(const Source& source, const EntryPoint& entry) {
  for (const Words words : source.declarations()) {
    if (words.op() != spv::Op::OpEntryPoint) continue;
    if (!entry.name.empty() && words.text(3) != entry.name) continue;
    if (entry.stage && stage_of(words[1]) != entry.stage) continue;
    if (!stage_of(words[1])) unsupported("a stage other than vertex, fragment or compute");
    return words;
  }
  throw InputError("the SPIR-V module has no entry point" +
                   (entry.name.empty() ? "" : " '" + printable(entry.name) + "'"));
}

uint64_t specialised(Translation& t, Id id, uint64_t default_bits) {
  const std::optional<uint32_t> constant_id = t.source.decoration(id, spv::Decoration::SpecId);
  for (const SpecialisationValue& value : t.entry.specialisations) {
    if (value.constant_id == constant_id) return value.bits;
  }
  return default_bits;
}

void declare_scalar_constant(Translation& t, Words words) {
  const NumberType type = t.types[words[1]].number;
  uint64_t bits =
      words.op() == spv::Op::OpConstantTrue || words.op() == spv::Op::OpSpecConstantTrue;
  if (words.size() > 3) bits = words[3] | (type.wide ? uint64_t{words[4]} << 32 : 0);
  if (words.op() >= spv::Op::OpSpecConstantTrue) bits = specialised(t, words[2], bits);
  if (type == kBool) bits = bits != 0 ? kTrue : 0;
  const size_t first = t.words.size();
  t.put(from_bits(t.builder, type, bits));
  t.define(words[2], words[1], first);
}

// The same instruction as in a function, which folds because its operands are constants.
void declare_constant_operation(Translation& t, Words words) {
  std::vector<uint32_t> inner{words[3], words[1], words[2]};
  inner.insert(inner.end(), words.from(4).begin(), words.from(4).end());
  const auto op = static_cast<spv::Op>(words[3]);
  const bool on_composites = op >= spv::Op::OpVectorShuffle && op <= spv::Op::OpCompositeInsert;
  if (!on_composites && (op < spv::Op::OpConvertFToU || op > spv::Op::OpNot)) {
    malformed("a specialisation constant has an odd operation");
  }
  translate_instruction(t, Words(inner));
}

void declare(Translation& t, Words words) {
  switch (words.op()) {
    case spv::Op::OpEntryPoint:
    case spv::Op::OpExecutionMode:
    case spv::Op::OpExecutionModeId: break;
    case spv::Op::OpConstant:
    case spv::Op::OpConstantTrue:
    case spv::Op::OpConstantFalse:
    case spv::Op::OpSpecConstant:
    case spv::Op::OpSpecConstantTrue:
    case spv::Op::OpSpecConstantFalse: declare_scalar_constant(t, words); break;
    case spv::Op::OpSpecConstantOp: declare_constant_operation(t, words); break;
    case spv::Op::OpConstantComposite:
    case spv::Op::OpSpecConstantComposite:
    case spv::Op::OpConstantNull:
    case spv::Op::OpUndef:
    case spv::Op::OpVariable: translate_instruction(t, words); break;
    case spv::Op::OpTypeAccelerationStructureKHR:
    case spv::Op::OpTypeRayQueryKHR: unsupported("ray queries");
    default:
      if (Types::declares(words.op())) {
        t.types.declare(words, words.op() == spv::Op::OpTypeArray ? t.constant(words[3]) : 0);
      } else if (!translate_debug(t, words)) {
        unsupported("SPIR-V opcode " + std::to_string(static_cast<uint32_t>(words.op())));
      }
  }
}

void apply_execution_mode(Translation& t, Words words) {
  Interface& interface = t.module.interface;
  switch (static_cast<spv::ExecutionMode>(words[2])) {
    case spv::ExecutionMode::EarlyFragmentTests: interface.early_fragment_tests = true; break;
    case spv::ExecutionMode::DepthGreater: interface.depth_layout = DepthLayout::kGreater; break;
    case spv::ExecutionMode::DepthLess: interface.depth_layout = DepthLayout::kLess; break;
    case spv::ExecutionMode::DepthUnchanged:
      interface.depth_layout = DepthLayout::kUnchanged;
      break;
    case spv::ExecutionMode::LocalSize:
      interface.workgroup_size = {words[3], words[4], words[5]};
      break;
    case spv::ExecutionMode::LocalSizeId:
      interface.workgroup_size = {t.constant(words[3]), t.constant(words[4]), t.constant(words[5])};
      break;
    default: break;
  }
}

void apply_execution_modes(Translation& t, Id function) {
  std::array<uint32_t, 3>& size = t.module.interface.workgroup_size;
  for (const Words words : t.source.declarations()) {
    const spv::Op op = words.op();
    if (op == spv::Op::OpExecutionMode || op == spv::Op::OpExecutionModeId) {
      if (words[1] == function) apply_execution_mode(t, words);
    } else if ((op == spv::Op::OpConstantComposite || op == spv::Op::OpSpecConstantComposite) &&
               t.source.decoration(words[2], spv::Decoration::BuiltIn) ==
                   static_cast<uint32_t>(spv::BuiltIn::WorkgroupSize)) {
      size = {t.constant(words[3]), t.constant(words[4]), t.constant(words[5])};
    }
  }
  uint64_t threads = 1;
  for (const uint32_t extent : size) threads = std::min(threads * extent, kMaxWorkgroupThreads + 1);
  if (threads == 0 || threads > kMaxWorkgroupThreads) {
    throw InputError("the shader's workgroup must have from 1 to 2048 threads");
  }
}

void write_outputs(Translation& t) {
  t.builder.origin() = {};
  std::vector<Slot>& slots = t.module.interface.outputs;
  for (const InterfaceWord& output : t.outputs) {
    const bool known =
        output.built_in == spv::BuiltIn::Max || output.slot.built_in != BuiltIn::kNone;
    if (!output.written || !known) continue;
    const Value value = t.state[output.state_index];
    t.builder.origin() = {.relaxed = output.slot.half_precision,
                          .component = static_cast<uint8_t>(output.slot.component),
                          .source = t.builder[value].source};
    t.builder.append(Op::kOutput, output.type, {&value, 1}, slots.size());
    slots.push_back(output.slot);
  }
}

void translate_entry_point(Translation& t) {
  const Words entry_point = find_entry_point(t.source, t.entry);
  t.module.interface.stage = *stage_of(entry_point[1]);
  t.module.subgroup_lanes = std::bit_floor(std::clamp(t.entry.subgroup_lanes, 4U, 128U));
  for (const Words words : t.source.declarations()) declare(t, words);
  apply_execution_modes(t, entry_point[2]);
  if (translate_call(t, entry_point[2], {})) write_outputs(t);
  for (const InterfaceWord& input : t.inputs) t.module.interface.inputs.push_back(input.slot);
}

}  // namespace

std::shared_ptr<const Module> parse_spirv(std::span<const std::byte> spirv,
                                          const EntryPoint& entry) {
  Source source(spirv);
  Findings findings;
  for (int restarts = 0; restarts <= kMaxRestarts; ++restarts) {
    auto module = std::make_shared<Module>();
    Translation translation(source, entry, findings, *module);
    translate_entry_point(translation);
    if (translation.must_restart) continue;
    finish_module(*module);
    return module;
  }
  unsupported("a long chain of arrays that index each other");
}

}  // namespace tilecast::shader
