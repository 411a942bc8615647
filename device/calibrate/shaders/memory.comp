// Loads and atomics. Each step comes with kOption multiply-adds that do not depend on it.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "probe.glsl"

const uint kChase = 0, kResumedChase = 1, kSharedChase = 2, kStream = 3, kAtomic = 4,
           kSharedAtomic = 5, kAtomicChase = 6;
const uint kSharedWords = 1024;
const uint kLineWords = 16;

// Each word holds the place of the next.
layout(binding = 1) readonly buffer Words { uint words[]; };
shared uint shared_words[kSharedWords];

void main() {
  uint place = gl_GlobalInvocationID.x * stride & mask;
  if (kStep == kResumedChase) place = results[place];
  if (kStep == kSharedChase || kStep == kSharedAtomic) {
    for (uint word = gl_LocalInvocationID.x; word < kSharedWords; word += gl_WorkGroupSize.x) {
      shared_words[word] = (word + gl_WorkGroupSize.x) % kSharedWords;
    }
    barrier();
  }
  const uint threads = gl_NumWorkGroups.x * gl_WorkGroupSize.x;
  uint sum = 0;
  vec4 reals = vec4(place) + vec4(0, 1, 2, 3);
  for (uint trip = 0; trip < trips; ++trip) {
    [[unroll]] for (uint step = 0; step < kStepsPerTrip; ++step) {
      if (kStep == kChase || kStep == kResumedChase) place = words[place];
      if (kStep == kSharedChase) place = shared_words[place];
      if (kStep == kAtomicChase) place = atomicAdd(results[place], zero);
      if (kStep == kStream) {
        const uint turn = trip * kStepsPerTrip + step;
        sum += words[(turn * threads + place) * kLineWords & mask];
      }
      if (kStep == kAtomic || kStep == kSharedAtomic) {
        place = place * 1664525 + 1013904223;  // the generator of Numerical Recipes
        if (kStep == kAtomic) atomicAdd(results[place >> 16 & mask], 1);
        if (kStep == kSharedAtomic) atomicAdd(shared_words[place >> 16 & mask], 1);
      }
      [[unroll]] for (uint four = 0; four < kOption / 4; ++four) {
        reals = fma(reals, vec4(0.5 + float(zero)), vec4(1));
      }
    }
  }
  if (kStep == kSharedAtomic) sum = shared_words[place & mask];
  if (kStep == kResumedChase) results[0] = place;
  if (kOption != 0) sum += floatBitsToUint(dot(reals, reals));
  if (sum + place == ~zero) results[1] = sum;
}
