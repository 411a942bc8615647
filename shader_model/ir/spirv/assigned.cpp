// Which promoted variables a loop may change, and so needs phis for.

#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "shader_model/ir/spirv/places.h"

namespace tilecast::shader {
namespace {

class AssignmentScan {
 public:
  explicit AssignmentScan(Translation& translation) : t_(translation) {}

  // The ids of all pointers that the blocks and their callees may write through.
  std::set<Id> scan(std::span<const SourceBlock> blocks) {
    scan_blocks(blocks);
    while (!callees_.empty()) {
      const Id callee = callees_.back();
      callees_.pop_back();
      scan_blocks(t_.source.function(callee).blocks);
    }
    for (const Id id : local_) roots_.erase(id);
    return roots_;
  }

 private:
  void scan_blocks(std::span<const SourceBlock> blocks) {
    for (const SourceBlock& block : blocks) {
      t_.builder.charge(block.code.size());
      for (const Words words : block.code) scan_instruction(words);
    }
  }

  void scan_instruction(Words words) {
    const auto add = [this](Id pointer) { roots_.insert(t_.source.facts(pointer).root); };
    switch (words.op()) {
      case spv::Op::OpStore:
      case spv::Op::OpCopyMemory: add(words[1]); break;
      case spv::Op::OpVariable: local_.push_back(words[2]); break;
      case spv::Op::OpExtInst:
        if (words[3] == t_.glsl_set &&
            (words[4] == GLSLstd450Modf || words[4] == GLSLstd450Frexp)) {
          add(words[kFirstExtendedOperand + 1]);
        }
        break;
      case spv::Op::OpFunctionCall:
        t_.builder.charge(words.size());
        std::ranges::for_each(words.from(4), add);
        if (called_.insert(words[3]).second) {
          callees_.push_back(words[3]);
          const std::vector<Id>& parameters = t_.source.function(words[3]).parameters;
          local_.insert(local_.end(), parameters.begin(), parameters.end());
        }
        break;
      default: break;
    }
  }

  Translation& t_;
  std::set<Id> roots_;
  std::set<Id> called_;
  std::vector<Id> callees_;  // yet to be scanned
  std::vector<Id> local_;    // the callees' own, which may hold values from an earlier call
};

}  // namespace

std::vector<uint32_t> find_assigned_words(Translation& t, std::span<const SourceBlock> blocks) {
  std::vector<uint32_t> words;
  for (const Id root : AssignmentScan(t).scan(blocks)) {
    // Only a variable or a parameter can lead to a promoted variable.
    if (!t.source.facts(root).names_storage || !t.is_defined(root)) continue;
    const SpirvType& type = t.type_of(root);
    if (type.kind != TypeKind::kPointer || type.is_device_pointer()) continue;
    const Variable& variable = *place_of(t, root).variable;
    if (variable.home != Home::kRegisters) continue;
    const size_t count = t.types[variable.type].words;
    if (variable.base + count > t.state.size()) malformed("a pointer outlives its variable");
    t.builder.charge(count);
    words.resize(words.size() + count);
    std::iota(words.end() - count, words.end(), variable.base);
  }
  std::ranges::sort(words);
  words.erase(std::ranges::unique(words).begin(), words.end());
  return words;
}

}  // namespace tilecast::shader
