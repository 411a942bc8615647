// Vector code chosen at run time. A file named *_simd.cpp starts with
//
//   #include "base/simd.h"
//   #undef HWY_TARGET_INCLUDE
//   #define HWY_TARGET_INCLUDE "folder/name_simd.cpp"
//   #include <hwy/foreach_target.h>
//   #include <hwy/highway.h>
//
// and calls TILECAST_SIMD(function)(arguments) under `#if HWY_ONCE`. Highway's own dispatch lives
// in its shared library, whose start-up alone takes 2.6 ms, so the choice is made here.
#pragma once

#if defined(__x86_64__) && !defined(TILECAST_BASELINE_VECTORS)
#define HWY_DISABLED_TARGETS (HWY_SSE4 | HWY_AVX3 | HWY_AVX3_DL | HWY_EMU128 | HWY_SCALAR)
#define TILECAST_SIMD(function) \
  (__builtin_cpu_supports("avx2") ? &N_AVX2::function : &HWY_STATIC_DISPATCH(function))
#else
#define HWY_COMPILE_ONLY_STATIC
#define TILECAST_SIMD(function) (&HWY_STATIC_DISPATCH(function))
#endif
