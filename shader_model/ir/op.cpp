#include "shader_model/ir/op.h"

#include <array>

namespace tilecast::shader {

std::string_view name_of(Op op) {
  // clang-format off
  static constexpr auto kNames = std::to_array<const char*>({
      "constant", "input", "output", "phi", "extract", "fadd", "fsub", "fmul", "fma", "fdiv",
      "fneg", "fabs", "fmin", "fmax", "saturate", "floor", "ceil", "trunc", "round_even", "fract",
      "rcp", "sqrt", "rsqrt", "exp2", "log2", "sin", "cos", "fequal", "fless", "fless_equal",
      "fnot_equal", "iequal", "inot_equal", "sless", "sless_equal", "uless", "uless_equal",
      "select", "iadd", "isub", "imul", "umul_high", "smul_high", "udiv", "sdiv", "urem", "srem",
      "smin", "smax", "umin", "umax", "sabs", "and", "or", "xor", "not", "shift_left",
      "shift_right", "shift_right_signed", "bit_count", "bit_reverse", "find_msb", "s_to_f",
      "u_to_f", "f_to_s", "f_to_u", "f_to_half", "half_to_f", "half_bits", "bits_to_half",
      "zero_extend", "sign_extend", "wide", "derivative_x", "derivative_y", "is_helper",
      "lane_index", "ballot", "shuffle", "reduce", "load", "store", "atomic", "buffer_size",
      "sample", "gather", "fetch", "image_read", "query_size", "query_levels", "query_samples",
      "query_lod", "image_write", "image_atomic", "barrier", "memory_barrier", "discard",
  });
  // clang-format on
  static_assert(kNames.size() == kOpCount);
  return kNames[static_cast<size_t>(op)];
}

std::string_view name_of(Type type) {
  static constexpr std::array kNames{"void", "bool", "i8", "i16", "i32", "f16", "f32"};
  return kNames[static_cast<size_t>(type)];
}

}  // namespace tilecast::shader
