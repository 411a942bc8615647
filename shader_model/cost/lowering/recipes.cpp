#include "shader_model/cost/lowering/recipes.h"

namespace tilecast::shader::lowering {

constexpr Expansion kOneMultiply{.fma = 1};

Recipe recipe_for(Op op, const CoreRules& rules) {
  const Expansions& all = rules.expansions;
  switch (op) {
    case Op::kFAdd:
    case Op::kSaturate:
      return {&all.add};
    case Op::kFMul:
      return {&kOneMultiply};
    case Op::kFma:
      return {&kOneMultiply, rules.fuses_multiply_add ? nullptr : &all.add};
    case Op::kFMin:
    case Op::kFMax:
    case Op::kSMin:
    case Op::kSMax:
    case Op::kUMin:
    case Op::kUMax:
    case Op::kSAbs:
      return {&all.min_max};
    case Op::kFloor:
    case Op::kCeil:
    case Op::kTrunc:
    case Op::kRoundEven:
      return {&all.round};
    case Op::kFract:
      return {&all.round, &all.add};
    case Op::kRcp:
      return {&all.reciprocal};
    case Op::kSqrt:
      return {&all.sqrt};
    case Op::kRsqrt:
      return {&all.inverse_sqrt};
    case Op::kExp2:
      return {&all.exp2};
    case Op::kLog2:
      return {&all.log2};
    case Op::kSin:
    case Op::kCos:
      return {&all.sine};
    case Op::kIAdd:
    case Op::kISub:
      return {&all.integer_add};
    case Op::kIMul:
      return {&all.integer_multiply};
    case Op::kUMulHigh:
    case Op::kSMulHigh:
      return {&all.integer_multiply, &all.integer_multiply};
    case Op::kUDiv:
    case Op::kSDiv:
    case Op::kWide:
      return {&all.integer_divide};
    case Op::kURem:
    case Op::kSRem:
      return {&all.integer_divide, &all.integer_multiply};
    case Op::kAnd:
    case Op::kOr:
    case Op::kXor:
    case Op::kNot:
      return {&all.logic};
    case Op::kShiftLeft:
    case Op::kShiftRight:
    case Op::kShiftRightSigned:
      return {&all.shift};
    case Op::kBitCount:
    case Op::kBitReverse:
      return {&all.bit_count};
    case Op::kFindMsb:
      return {&all.bit_count, &all.integer_add};
    case Op::kSToF:
    case Op::kUToF:
    case Op::kFToS:
    case Op::kFToU:
      return {&all.to_integer};
    case Op::kHalfBits:
    case Op::kBitsToHalf:
      return {&all.resize};
    case Op::kDerivativeX:
    case Op::kDerivativeY:
    case Op::kReduce:
      return {&all.cross_lane, &all.add};
    case Op::kBallot:
    case Op::kShuffle:
      return {&all.cross_lane};
    case Op::kPhi:
    case Op::kLaneIndex:
    case Op::kBufferSize:
    case Op::kMemoryBarrier:
      return {};
    default:
      return {&all.compare};
  }
}

}  // namespace tilecast::shader::lowering
