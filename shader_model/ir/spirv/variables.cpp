#include "base/error.h"
#include "shader_model/ir/spirv/places.h"

namespace tilecast::shader {
namespace {

constexpr uint32_t kMaxPromotedWords = 4096;
constexpr uint32_t kMaxScratchBytes = 64 << 10;

void bind_descriptor(Translation& t, Variable& variable) {
  variable.base = t.module.resources.size();
  t.module.resources.push_back(
      {t.source.decoration(variable.id, spv::Decoration::DescriptorSet).value_or(0),
       t.source.decoration(variable.id, spv::Decoration::Binding).value_or(0)});
}

// Before SPIR-V 1.3 a storage buffer was a uniform with a BufferBlock type.
bool is_buffer_block(Translation& t, Id type) {
  while (t.types[type].kind == TypeKind::kArray) type = t.types[type].element;
  return t.source.decoration(type, spv::Decoration::BufferBlock).has_value();
}

void place_in_scratch(Translation& t, Variable& variable) {
  variable.home = Home::kMemory;
  // Every call of a function uses the same scratch memory.
  const auto [entry, added] = t.scratch_offsets.try_emplace(variable.id, t.module.scratch_bytes);
  variable.base = entry->second;
  const uint64_t end = variable.base + uint64_t{t.types[variable.type].words} * kWordBytes;
  if (end > kMaxScratchBytes) throw InputError("the shader has more than 64 KiB of private arrays");
  if (added) t.module.scratch_bytes = end;
}

void promote(Translation& t, Variable& variable) {
  const size_t first = t.words.size();
  t.put_zeros(variable.type);
  variable.base = t.state.size();
  t.state.insert(t.state.end(), t.words.begin() + first, t.words.end());
  t.words.resize(first);
}

void find_home(Translation& t, Variable& variable, spv::StorageClass storage) {
  switch (storage) {
    case spv::StorageClass::Function:
    case spv::StorageClass::Private:
      if (t.types[variable.type].words > kMaxPromotedWords ||
          t.findings.indexed_variables.contains(variable.id)) {
        return place_in_scratch(t, variable);
      }
      return promote(t, variable);
    case spv::StorageClass::Input:
      variable.home = Home::kInput;
      variable.base = t.inputs.size();
      return describe_interface(t, variable, t.inputs);
    case spv::StorageClass::Output:
      variable.first_output = t.outputs.size();
      describe_interface(t, variable, t.outputs);
      promote(t, variable);
      for (size_t index = variable.first_output; index < t.outputs.size(); ++index) {
        t.outputs[index].state_index = variable.base + index - variable.first_output;
      }
      return;
    case spv::StorageClass::UniformConstant:
      variable.home = Home::kDescriptor;
      return bind_descriptor(t, variable);
    case spv::StorageClass::Uniform:
    case spv::StorageClass::StorageBuffer:
      variable.space = storage == spv::StorageClass::Uniform && !is_buffer_block(t, variable.type)
                           ? Space::kUniform
                           : Space::kStorage;
      bind_descriptor(t, variable);
      break;
    case spv::StorageClass::PushConstant: variable.space = Space::kPushConstant; break;
    case spv::StorageClass::Workgroup: variable.space = Space::kShared; break;
    default: unsupported("a storage class of another stage or API");
  }
  variable.home = Home::kMemory;
}

}  // namespace

void declare_variable(Translation& t, Words words) {
  const auto storage = static_cast<spv::StorageClass>(words[3]);
  if (t.types[words[1]].storage != storage ||
      (storage == spv::StorageClass::Function) == t.call_stack.empty()) {
    malformed("a variable has the wrong storage class");
  }
  Variable variable{.id = words[2], .type = t.types[words[1]].element};
  find_home(t, variable, storage);
  const Number zero = t.integer(0);
  t.put(t.integer(t.variables.size()));
  t.put(zero);
  t.put(zero);
  t.variables.push_back(variable);
  // Shared memory can only be initialised to zeros, with which it starts here anyway.
  if (words.size() > 4 && storage != spv::StorageClass::Workgroup) {
    store(t, {&t.variables.back(), zero.low, zero.low, zero, variable.type},
          t.object(words[4]).first);
  }
}

}  // namespace tilecast::shader
