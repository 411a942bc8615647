#pragma once

#include <cstdint>
#include <span>
#include <string>

#define SPV_ENABLE_UTILITY_CODE
#include <spirv/unified1/spirv.hpp11>

#include "shader_model/ir/build/builder.h"

namespace tilecast::shader {

using Id = uint32_t;

// One SPIR-V instruction. Word 0 holds its length and opcode, as in the specification's tables.
class Words {
 public:
  Words() = default;
  explicit Words(std::span<const uint32_t> words) : words_(words) {}

  spv::Op op() const { return static_cast<spv::Op>(words_[0] & spv::OpCodeMask); }
  uint32_t size() const { return words_.size(); }

  uint32_t operator[](uint32_t index) const {
    if (index >= words_.size()) malformed("an instruction is too short");
    return words_[index];
  }

  std::span<const uint32_t> from(uint32_t index) const {
    if (index > words_.size()) malformed("an instruction is too short");
    return words_.subspan(index);
  }

  std::string_view text(uint32_t index) const {
    const std::span<const uint32_t> rest = from(index);
    const std::string_view bytes(reinterpret_cast<const char*>(rest.data()), rest.size_bytes());
    return bytes.substr(0, bytes.find('\0'));
  }

 private:
  std::span<const uint32_t> words_;
};

}  // namespace tilecast::shader
