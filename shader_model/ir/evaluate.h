// What the IR's arithmetic means, one scalar at a time: for constants and for uniform values.
#pragma once

#include <array>
#include <cstdint>

#include "shader_model/ir/op.h"

namespace tilecast::shader {

inline constexpr uint32_t kTrue = UINT32_MAX;

// The bits of an instruction for which is_arithmetic holds. Division by zero and conversions out
// of range give fixed results.
uint32_t evaluate(Op op, Type type, uint32_t a, uint32_t b, uint32_t c);

// The two results of Op::kWide.
std::array<uint32_t, 2> evaluate(WideOp op, const std::array<uint32_t, 4>& operands);

// Rounds to the nearest half, ties to even.
uint32_t encode_half(float value);
float decode_half(uint32_t bits);

}  // namespace tilecast::shader
