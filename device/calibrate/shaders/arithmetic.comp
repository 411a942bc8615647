// Chains of one kind of instruction: eight for its gap, or with kOption set, one for its latency.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "probe.glsl"

const uint kFma = 0, kInteger = 1, kMixed = 2, kInverseSqrt = 3, kExp2 = 4, kLog2 = 5, kSine = 6,
           kMultiply = 7, kDivide = 8, kBarrier = 9;
const uint kChains = 8;

void main() {
  const float scale = 0.5 + float(zero);
  float reals[kChains];
  uint integers[kChains];
  [[unroll]] for (uint chain = 0; chain < kChains; ++chain) {
    integers[chain] = gl_GlobalInvocationID.x * kChains + chain + 1;
    reals[chain] = float(integers[chain] & 255) / 256 + 0.5;
  }
  for (uint trip = 0; trip < trips; ++trip) {
    [[unroll]] for (uint step = 0; step < kStepsPerTrip; ++step) {
      if (kStep == kBarrier) barrier();
      [[unroll]] for (uint chain = 0; chain < kChains; ++chain) {
        const float x = reals[chain];
        const uint n = integers[chain];
        if (kStep == kFma || kStep == kMixed) reals[chain] = fma(x, scale, scale);
        if (kStep == kInteger || kStep == kMixed) integers[chain] = (n ^ mask) + trips;
        if (kStep == kInverseSqrt) reals[chain] = inversesqrt(x + scale);
        if (kStep == kExp2) reals[chain] = exp2(scale - x);
        if (kStep == kLog2) reals[chain] = log2(x + 4 * scale);
        if (kStep == kSine) reals[chain] = sin(x + scale);
        if (kStep == kMultiply) integers[chain] = n * n + trips;
        if (kStep == kDivide) integers[chain] = ~zero / n + trips;
      }
    }
  }
  uint sum = 0;
  [[unroll]] for (uint chain = 0; chain < (kOption != 0 ? 1 : kChains); ++chain) {
    sum += floatBitsToUint(reals[chain]) + integers[chain];
  }
  if (sum == zero) results[0] = sum;
}
