// The instructions of the IR. Every value is one scalar of at most 32 bits; a 64-bit one is two.
#pragma once

#include <cstdint>
#include <string_view>

namespace tilecast::shader {

// A value is held in 32 bits: true as all ones, a narrow integer zero-extended, a half as a float.
enum class Type : uint8_t { kVoid, kBool, kInt8, kInt16, kInt32, kFloat16, kFloat32 };

constexpr bool is_float(Type type) { return type == Type::kFloat16 || type == Type::kFloat32; }

constexpr uint32_t size_bytes(Type type) {
  if (type == Type::kInt8) return 1;
  return type == Type::kInt16 || type == Type::kFloat16 ? 2 : 4;
}

// Comments give the operands, then after a semicolon the meaning of Instruction::immediate.
enum class Op : uint8_t {
  kConstant,  // ; the bits
  kInput,     // ; index into Interface::inputs
  kOutput,    // value; index into Interface::outputs
  kPhi,       // one value for each of Block::predecessors
  kExtract,   // an instruction with several results; which of them

  kFAdd,
  kFSub,
  kFMul,
  kFma,   // a * b + c, from dot products and built-ins; a written a * b + c stays two instructions
  kFDiv,  // kept whole, as are kSqrt and integer division, because compilers expand them
          // differently
  kFNeg,
  kFAbs,
  kFMin,
  kFMax,
  kSaturate,  // clamps to [0, 1]
  kFloor,
  kCeil,
  kTrunc,
  kRoundEven,
  kFract,
  kRcp,
  kSqrt,
  kRsqrt,
  kExp2,
  kLog2,
  kSin,
  kCos,

  kFEqual,  // these three are false for a NaN
  kFLess,
  kFLessEqual,
  kFNotEqual,  // true for a NaN
  kIEqual,
  kINotEqual,
  kSLess,
  kSLessEqual,
  kULess,
  kULessEqual,
  kSelect,  // condition, if true, if false

  kIAdd,
  kISub,
  kIMul,
  kUMulHigh,
  kSMulHigh,
  kUDiv,
  kSDiv,
  kURem,
  kSRem,
  kSMin,
  kSMax,
  kUMin,
  kUMax,
  kSAbs,
  kAnd,  // these four also serve booleans
  kOr,
  kXor,
  kNot,
  kShiftLeft,  // the count is taken modulo 32
  kShiftRight,
  kShiftRightSigned,
  kBitCount,
  kBitReverse,
  kFindMsb,  // of an unsigned value; -1 for zero

  kSToF,
  kUToF,
  kFToS,
  kFToU,
  kFToHalf,     // rounds a float to a half
  kHalfToF,     // widens, which changes no bits here
  kHalfBits,    // the 16 bits that encode a float as a half
  kBitsToHalf,  // the value that the low 16 bits encode
  kZeroExtend,  // value, constant count of bits; keeps a narrow integer canonical, free on a GPU
  kSignExtend,  // likewise, before a signed operation

  // Double arithmetic and 64-bit division, on (low, high) pairs, with two results; a WideOp.
  kWide,

  kDerivativeX,  // value; 1 for fine
  kDerivativeY,
  kIsHelper,
  kLaneIndex,  // within the subgroup
  kBallot,     // condition; has four results
  kShuffle,    // value, lane of the subgroup
  kReduce,     // value; index into Module::reductions

  // Descriptor element, byte offset, then the data; index into Module::memory_accesses. In
  // Space::kDevice the first two are the high and low words of the address.
  kLoad,  // has a result for each component
  kStore,
  kAtomic,      // the data is a value, then for kCompareExchange the comparator
  kBufferSize,  // descriptor element; index into Module::resources

  // Image element, sampler element, then as ImageAccess says; index into Module::image_accesses.
  // All but the last two have up to four results.
  kSample,
  kGather,
  kFetch,
  kImageRead,  // a storage image or an input attachment
  kQuerySize,
  kQueryLevels,
  kQuerySamples,
  kQueryLod,
  kImageWrite,
  kImageAtomic,

  kBarrier,        // of the workgroup
  kMemoryBarrier,  // orders accesses without waiting for other threads
  kDiscard,        // the lanes go on as helpers, unless the block ends in Exit::kStop
};

inline constexpr uint32_t kOpCount = static_cast<uint32_t>(Op::kDiscard) + 1;

enum class WideOp : uint8_t {
  kAdd,
  kMul,
  kDiv,
  kSqrt,
  kFloor,
  kRoundEven,
  kEqual,
  kLess,
  kFromFloat,
  kFromSigned,
  kFromUnsigned,
  kToFloat,
  kToSigned,
  kToUnsigned,
  kUDiv,
  kSDiv,
};

// Whether the result depends on nothing but the same lane's operands.
constexpr bool is_arithmetic(Op op) { return op >= Op::kFAdd && op <= Op::kSignExtend; }
constexpr bool is_memory_access(Op op) { return op >= Op::kLoad && op <= Op::kAtomic; }
constexpr bool is_image_access(Op op) { return op >= Op::kSample && op <= Op::kImageAtomic; }

// Whether the instruction is used only through kExtract.
constexpr bool has_several_results(Op op) {
  return op == Op::kWide || op == Op::kBallot || op == Op::kLoad ||
         (op >= Op::kSample && op <= Op::kQueryLod);
}

constexpr bool writes_memory(Op op) {
  return op == Op::kStore || op == Op::kAtomic || op == Op::kImageWrite || op == Op::kImageAtomic;
}

// Whether the instruction matters even if no other uses it.
constexpr bool has_effect(Op op) {
  return op == Op::kOutput || writes_memory(op) || op >= Op::kBarrier;
}

// Of an instruction for which is_arithmetic holds.
constexpr uint32_t operand_count(Op op) {
  if (op == Op::kFma || op == Op::kSelect) return 3;
  const bool unary = op == Op::kFNeg || op == Op::kFAbs || op == Op::kSAbs || op == Op::kNot ||
                     (op >= Op::kSaturate && op <= Op::kCos) ||
                     (op >= Op::kBitCount && op <= Op::kBitsToHalf);
  return unary ? 1 : 2;
}

std::string_view name_of(Op op);
std::string_view name_of(Type type);

}  // namespace tilecast::shader
