// Arithmetic and copies over a batch, a chunk of lanes at a time.

#include <algorithm>
#include <cstring>
#include <utility>

#include "base/simd.h"
#include "shader_model/exec/run/machine.h"
#include "shader_model/exec/steps/kernels.h"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "shader_model/exec/steps/arithmetic_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "shader_model/exec/steps/math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tilecast::shader::HWY_NAMESPACE {
namespace {

using namespace math;
constexpr uint32_t kVectorLanes = hn::MaxLanes(kF);

template <class Mask>
HWY_INLINE Floats truth(Mask mask) {
  return VecFromMask(kF, RebindMask(kF, mask));
}

template <Op kOp>
HWY_INLINE Floats on_floats(Floats a, Floats b, Floats c) {
  switch (kOp) {
    case Op::kFAdd: return a + b;
    case Op::kFSub: return a - b;
    case Op::kFMul: return a * b;
    case Op::kFma: return a * b + c;
    case Op::kFDiv: return a / b;
    case Op::kFNeg: return Neg(a);
    case Op::kFAbs: return Abs(a);
    case Op::kFMin: return minimum(a, b);
    case Op::kFMax: return maximum(a, b);
    case Op::kSaturate: return IfThenElseZero(a > Zero(kF), Min(a, all(1)));
    case Op::kFloor: return Floor(a);
    case Op::kCeil: return Ceil(a);
    case Op::kTrunc: return Trunc(a);
    case Op::kRoundEven: return Round(a);
    case Op::kFract: return a - Floor(a);
    case Op::kRcp: return all(1) / a;
    case Op::kSqrt: return Sqrt(a);
    case Op::kRsqrt: return all(1) / Sqrt(a);
    case Op::kExp2: return exp2(a);
    case Op::kLog2: return log2(a);
    case Op::kSin: return sine(a, 0);
    case Op::kCos: return sine(a, 0.5);
    case Op::kFEqual: return truth(a == b);
    case Op::kFLess: return truth(a < b);
    case Op::kFLessEqual: return truth(a <= b);
    case Op::kFNotEqual: return truth(Not(a == b));
    case Op::kSelect: return Or(And(a, b), AndNot(a, c));
    case Op::kSToF: return ConvertTo(kF, BitCast(kI, a));
    case Op::kUToF: return from_unsigned(BitCast(kU, a));
    case Op::kFToS: return BitCast(kF, to_signed(a));
    case Op::kFToU: return BitCast(kF, to_unsigned(a));
    case Op::kFToHalf: return round_to_half(a);
    case Op::kHalfBits: return BitCast(kF, half_bits(a));
    case Op::kBitsToHalf: return half_from_bits(BitCast(kU, a));
    default: return a;
  }
}

template <Op kOp>
HWY_INLINE Words on_words(Words a, Words b) {
  const Ints x = BitCast(kI, a);
  const Ints y = BitCast(kI, b);
  const Words shift = b & Set(kU, 31);
  const Words unused_bits = (Zero(kU) - b) & Set(kU, 31);
  switch (kOp) {
    case Op::kIEqual: return VecFromMask(kU, a == b);
    case Op::kINotEqual: return VecFromMask(kU, Not(a == b));
    case Op::kSLess: return BitCast(kU, VecFromMask(kI, x < y));
    case Op::kSLessEqual: return BitCast(kU, VecFromMask(kI, Not(y < x)));
    case Op::kULess: return VecFromMask(kU, a < b);
    case Op::kULessEqual: return VecFromMask(kU, Not(b < a));
    case Op::kIAdd: return a + b;
    case Op::kISub: return a - b;
    case Op::kIMul: return a * b;
    case Op::kSMin: return BitCast(kU, Min(x, y));
    case Op::kSMax: return BitCast(kU, Max(x, y));
    case Op::kUMin: return Min(a, b);
    case Op::kUMax: return Max(a, b);
    case Op::kSAbs: return BitCast(kU, Abs(x));
    case Op::kAnd: return a & b;
    case Op::kOr: return a | b;
    case Op::kXor: return a ^ b;
    case Op::kNot: return Not(a);
    case Op::kShiftLeft: return a << shift;
    case Op::kShiftRight: return a >> shift;
    case Op::kShiftRightSigned: return BitCast(kU, x >> BitCast(kI, shift));
    case Op::kZeroExtend: return a << unused_bits >> unused_bits;
    default: return BitCast(kU, BitCast(kI, a << unused_bits) >> BitCast(kI, unused_bits));
  }
}

constexpr bool works_on_words(Op op) {
  return (op >= Op::kIEqual && op <= Op::kFindMsb && op != Op::kSelect) || op >= Op::kZeroExtend;
}

constexpr bool has_vector_form(Op op) {
  return (op < Op::kUMulHigh || op > Op::kSRem) && (op < Op::kBitCount || op > Op::kFindMsb);
}

template <Op kOp>
void arithmetic_step(Machine& machine, const Step& step) {
  constexpr uint32_t kLast = operand_count(kOp) - 1;
  const Operand* operands = machine.operands + step.first_operand;
  const Operand a = operands[0];
  const Operand b = operands[std::min(kLast, 1U)];
  const Operand c = operands[kLast];
  const float* from_a = machine.file + a.offset;
  const float* from_b = machine.file + b.offset;
  const float* from_c = machine.file + c.offset;
  float* result = machine.file + step.results[0];
  for (const float* end = result + machine.lanes; result != end; result += kChunkLanes) {
    for (uint32_t lane = 0; lane < kChunkLanes; lane += kVectorLanes) {
      const Floats x = Load(kF, from_a + lane);
      const Floats y = Load(kF, from_b + lane);
      if constexpr (works_on_words(kOp)) {
        Store(BitCast(kF, on_words<kOp>(BitCast(kU, x), BitCast(kU, y))), kF, result + lane);
      } else {
        Store(on_floats<kOp>(x, y, Load(kF, from_c + lane)), kF, result + lane);
      }
    }
    from_a += a.lane_mask & kChunkLanes;
    from_b += b.lane_mask & kChunkLanes;
    from_c += c.lane_mask & kChunkLanes;
  }
}

void copy_step(Machine& machine, const Step& step) {
  if (machine.operands[step.first_operand].offset == step.results[0]) return;
  arithmetic_step<Op::kHalfToF>(machine, step);
}

void copy_active_step(Machine& machine, const Step& step) {
  if ((machine.launched & ~machine.active) == 0) return copy_step(machine, step);
  const Operand source = machine.operands[step.first_operand];
  const float* from = machine.file + source.offset;
  float* result = machine.file + step.results[0];
  const LaneMask active = to_mask(machine.active);
  const Words lane_bits = Set(kU, 1) << Iota(kU, 0);
  for (uint32_t lane = 0, end = machine.lanes; lane < end; lane += kVectorLanes) {
    const Words bits = Set(kU, static_cast<uint32_t>(active[lane / 64] >> lane % 64));
    Store(IfThenElse(RebindMask(kF, TestBit(bits, lane_bits)),
                     Load(kF, from + (lane & source.lane_mask)), Load(kF, result + lane)),
          kF, result + lane);
  }
}

void test_step(Machine& machine, const Step& step) {
  const LaneValues condition = machine.operand(step, 0);
  if (condition.is_uniform()) {
    machine.taken = condition[0] != 0 ? kAllLanes : 0;
    return;
  }
  LaneMask taken{};
  for (uint32_t lane = 0; lane < machine.lanes; lane += kVectorLanes) {
    std::array<uint8_t, 8> bits{};
    StoreMaskBits(kI, BitCast(kI, Load(kF, condition.data() + lane)) < Zero(kI), bits.data());
    taken[lane / 64] |= uint64_t{bits[0]} << lane % 64;
  }
  machine.taken = to_set(taken);
}

// Four lanes' vectors, transposed into four lanes of each component.
void gather_vectors(const std::byte* bytes, const uint32_t* offsets, uint32_t lanes,
                    const std::array<float*, 4>& results) {
  const hn::Full128<float> quad;
  const hn::Full128<uint8_t> raw;
  for (uint32_t lane = 0; lane < lanes; lane += 4) {
    const auto row = [&](uint32_t index) HWY_ATTR {
      return BitCast(quad,
                     LoadU(raw, reinterpret_cast<const uint8_t*>(bytes) + offsets[lane + index]));
    };
    const auto xy02 = InterleaveLower(quad, row(0), row(2));
    const auto xy13 = InterleaveLower(quad, row(1), row(3));
    const auto zw02 = InterleaveUpper(quad, row(0), row(2));
    const auto zw13 = InterleaveUpper(quad, row(1), row(3));
    Store(InterleaveLower(quad, xy02, xy13), quad, results[0] + lane);
    Store(InterleaveUpper(quad, xy02, xy13), quad, results[1] + lane);
    Store(InterleaveLower(quad, zw02, zw13), quad, results[2] + lane);
    Store(InterleaveUpper(quad, zw02, zw13), quad, results[3] + lane);
  }
}

template <Op kOp>
constexpr Kernel kernel_of() {
  if constexpr (kOp == Op::kHalfToF) {
    return copy_step;
  } else if constexpr (is_arithmetic(kOp) && has_vector_form(kOp)) {
    return arithmetic_step<kOp>;
  } else {
    return scalar_arithmetic_step;
  }
}

template <size_t... kOps>
constexpr std::array<Kernel, sizeof...(kOps)> kernel_table(std::index_sequence<kOps...> /*ops*/) {
  return {kernel_of<static_cast<Op>(kOps)>()...};
}

Kernel arithmetic_kernel(Op op) {
  static constexpr auto kKernels = kernel_table(std::make_index_sequence<kOpCount>());
  return kKernels[static_cast<size_t>(op)];
}

VectorKernels target_kernels() {
  return {arithmetic_kernel, copy_step, copy_active_step, test_step};
}

}  // namespace
}  // namespace tilecast::shader::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilecast::shader {

VectorKernels vector_kernels() { return TILECAST_SIMD(target_kernels)(); }

void gather_words(Machine& machine, const Step& step, const std::byte* bytes,
                  const uint32_t* offsets) {
  const uint32_t lanes = machine.lanes;
  const MemoryAccess& access = machine.module->memory_accesses[machine.instruction(step).immediate];
  std::array<float*, 4> results{};
  for (uint32_t index = 0; index < results.size(); ++index)
    results[index] = machine.result(step, index);
  if (access.components == results.size() && std::ranges::count(results, nullptr) < 3) {
    alignas(kChunkLanes * sizeof(float)) std::array<float, kBatchLanes> unwanted;
    std::ranges::replace(results, nullptr, unwanted.data());
    return TILECAST_SIMD(gather_vectors)(bytes, offsets, lanes, results);
  }
  for (float* result : results) {
    for (uint32_t lane = 0; result != nullptr && lane < lanes; ++lane) {
      std::memcpy(result + lane, bytes + offsets[lane], sizeof(float));
    }
    bytes += sizeof(float);
  }
}

}  // namespace tilecast::shader
#endif
