#include "capture/layer/objects/shader_use.h"

#include <unordered_map>
#include <unordered_set>

#define SPV_ENABLE_UTILITY_CODE
#include <spirv/unified1/spirv.hpp>

namespace tilecast::layer {
namespace {

constexpr size_t kSpirvHeaderWords = 5;
constexpr BindingUse kRead{.read = true};
constexpr BindingUse kWritten{.written = true};
constexpr BindingUse kReadAndWritten{.read = true, .written = true};

// Follows each pointer and image back to the descriptor variable that it came from.
class UseScanner {
 public:
  explicit UseScanner(ShaderUse& use) : use_(use) {}

  void scan(spv::Op op, std::span<const uint32_t> operands) {
    operands_ = operands;
    if (!scan_declaration(op)) scan_access(op);
  }

 private:
  struct Variable {
    uint32_t set = 0;
    uint32_t binding = 0;
    bool opaque = false;  // an image or sampler, which is loaded before it is used
  };

  uint32_t operand(size_t index) const { return index < operands_.size() ? operands_[index] : 0; }

  bool scan_declaration(spv::Op op) {
    switch (op) {
      case spv::OpCapability:
        use_.uses_addresses |= operand(0) == spv::CapabilityPhysicalStorageBufferAddresses;
        return true;
      case spv::OpDecorate:
        if (operand(1) == spv::DecorationDescriptorSet) variables_[operand(0)].set = operand(2);
        if (operand(1) == spv::DecorationBinding) variables_[operand(0)].binding = operand(2);
        return true;
      case spv::OpTypePointer:
        if (operand(1) == spv::StorageClassPhysicalStorageBuffer) address_types_.insert(operand(0));
        return true;
      case spv::OpVariable:
        if (const auto found = variables_.find(operand(1)); found != variables_.end()) {
          found->second.opaque = operand(2) == spv::StorageClassUniformConstant;
          origins_[operand(1)] = &found->second;
        }
        return true;
      default:
        return false;
    }
  }

  void scan_access(spv::Op op) {
    bool has_result = false;
    bool has_type = false;
    spv::HasResultAndType(op, &has_result, &has_type);
    if (has_type && address_types_.contains(operand(0))) addresses_.insert(operand(1));

    switch (op) {
      case spv::OpAccessChain:
      case spv::OpInBoundsAccessChain:
      case spv::OpPtrAccessChain:
      case spv::OpCopyObject:
      case spv::OpImageTexelPointer:
      case spv::OpImage:
        return derive();
      case spv::OpLoad:
        return is_opaque(operand(2)) ? derive() : touch(operand(2), kRead);
      case spv::OpArrayLength:
      case spv::OpImageQuerySize:
      case spv::OpImageQuerySizeLod:
      case spv::OpImageQueryLevels:
      case spv::OpImageQuerySamples:
        return touch(operand(2), {});
      case spv::OpStore:
        // An image that is put in a variable may be used in any way.
        touch(operand(1), kReadAndWritten, false);
        [[fallthrough]];
      case spv::OpAtomicStore:
      case spv::OpImageWrite:
        return touch(operand(0), kWritten);
      case spv::OpCopyMemory:
        touch(operand(0), kWritten);
        return touch(operand(1), kRead);
      case spv::OpFunctionCall:
      case spv::OpSelect:
      case spv::OpPhi:
        for (const uint32_t id : operands_) touch(id, kReadAndWritten, false);
        return;
      case spv::OpSampledImage:
        touch(operand(3), kRead);
        [[fallthrough]];
      default:
        // Sampling, fetching and atomics all name their resource first.
        if (has_type) touch(operand(2), modifies_atomically(op) ? kReadAndWritten : kRead);
    }
  }

  static bool modifies_atomically(spv::Op op) {
    return (op >= spv::OpAtomicExchange && op <= spv::OpAtomicXor) || op == spv::OpAtomicFAddEXT ||
           op == spv::OpAtomicFMinEXT || op == spv::OpAtomicFMaxEXT;
  }

  bool is_opaque(uint32_t id) const {
    const auto found = origins_.find(id);
    return found != origins_.end() && found->second->opaque;
  }

  void derive() {
    const auto found = origins_.find(operand(2));
    if (found == origins_.end()) return;
    const Variable* origin = found->second;
    origins_[operand(1)] = origin;
    touch(operand(2), {});
  }

  // An address that is only passed on needs no note: its accesses are seen by their type.
  void touch(uint32_t id, BindingUse how, bool accessed = true) {
    use_.writes_addresses |= accessed && how.written && addresses_.contains(id);
    const auto found = origins_.find(id);
    if (found == origins_.end()) return;
    BindingUse& binding = use_.sets[found->second->set][found->second->binding];
    binding.read |= how.read;
    binding.written |= how.written;
  }

  ShaderUse& use_;
  std::span<const uint32_t> operands_;
  std::unordered_map<uint32_t, Variable> variables_;
  std::unordered_map<uint32_t, const Variable*> origins_;
  std::unordered_set<uint32_t> address_types_;
  std::unordered_set<uint32_t> addresses_;
};

}  // namespace

void add_shader_use(std::span<const uint32_t> spirv, ShaderUse& use) {
  UseScanner scanner(use);
  for (size_t at = kSpirvHeaderWords; at < spirv.size();) {
    const size_t words = spirv[at] >> spv::WordCountShift;
    if (words == 0 || words > spirv.size() - at) return;
    scanner.scan(static_cast<spv::Op>(spirv[at] & spv::OpCodeMask),
                 spirv.subspan(at + 1, words - 1));
    at += words;
  }
}

}  // namespace tilecast::layer
