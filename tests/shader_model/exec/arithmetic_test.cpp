#include <gtest/gtest.h>

#include "tests/shader_model/exec/twin.h"

namespace tilecast::shader {
namespace {

TEST(AgainstLavapipe, BasicFloatsRoundAlike) {
  expect_arithmetic_as_lavapipe({"a + b",
                                 "a - b",
                                 "a * b",
                                 "a / b",
                                 "-a",
                                 "a * b + c",
                                 "fma(a, b, c)",
                                 "abs(a)",
                                 "sign(a)",
                                 "min(a, b)",
                                 "max(a, b.x)",
                                 "clamp(a, -1, 2)",
                                 "clamp(a, 0, 1)",
                                 "floor(a)",
                                 "ceil(a)",
                                 "trunc(a)",
                                 "roundEven(floor(a * 2) / 2)",
                                 "fract(a)",
                                 "step(a, b)",
                                 "sqrt(abs(a))",
                                 "mod(a, b)",
                                 "a * 0 + b * 1 - 0",
                                 "mix(a, b, lessThan(a, c))"});
}

TEST(AgainstLavapipe, TransformsRoundAlike) {
  expect_arithmetic_as_lavapipe(
      {"mat4(a, b, c, a.wzyx) * b.zxwy", "b.zxwy * mat4(a, b, c, a.wzyx)",
       "mat4(a, b, c, a.wzyx) * vec4(b.zxw, 1)",
       "mat4(a, b, c, a.wzyx) * mat4(reals[t + 9], reals[t + 99], reals[t + 999], b / c) * c",
       "dot(a, b)", "dot(a.xyz, b.xyz)", "dot(a.xy, b.xy)"});
}

TEST(AgainstLavapipe, Matrices) {
  expect_arithmetic_as_lavapipe(
      {"mat2x3(a.xyz, b.xyz) * c.xy", "c.xyz * mat2x3(a.xyz, b.xyz)",
       "(mat2x3(a.xyz, b.xyz) * mat4x2(b, c))[3]", "transpose(mat2x3(a.xyz, b.xyz))[2]",
       "outerProduct(a.xyz, b.xy)[1]", "(mat2(a) * b.x)[1]", "matrixCompMult(mat2(a), mat2(b))[0]",
       "determinant(mat2(a))", "determinant(mat3(a, b, c.x))", "determinant(mat4(a, b, c, a.yzwx))",
       "inverse(mat2(a) + mat2(10))[1]", "inverse(mat3(a, b, c.x) + mat3(15))[2]",
       "inverse(mat4(a, b, c, a.yzwx) + mat4(20)) * b"},
      1e-4F);
}

TEST(AgainstLavapipe, Geometry) {
  expect_arithmetic_as_lavapipe(
      {"length(a)", "length(a.x)", "distance(a.xyz, b.xyz)", "cross(a.xyz, b.xyz)", "normalize(a)",
       "faceforward(a, b, c)", "reflect(a, normalize(b))",
       "refract(normalize(a), normalize(b), c.x)", "mix(a, b, c)", "smoothstep(a, a + 2, b)",
       "radians(a)", "degrees(a)"},
      2e-5F);
}

TEST(AgainstLavapipe, SpecialFunctions) {
  expect_arithmetic_as_lavapipe(
      {"sin(a * 20)", "cos(a * 20)", "tan(a / 3)", "exp(a)", "exp2(a * 9)", "log(abs(a))",
       "log2(abs(a) * 1e9)", "pow(abs(a), b)", "pow(abs(a), vec4(2, 3, 4, 0.5))",
       "pow(max(a, 0), vec4(7))", "inversesqrt(abs(a))", "1 / a", "sinh(a)", "cosh(a)",
       "tanh(a * 30)", "asinh(a)", "acosh(abs(a) + 1)", "atanh(a / 5)"},
      2e-5F);
  // Vulkan allows these to be far less exact.
  expect_arithmetic_as_lavapipe({"asin(a / 4)", "acos(a / 4)", "atan(a)", "atan(a, b)"}, 5e-4F);
}

TEST(AgainstLavapipe, Comparisons) {
  expect_arithmetic_as_lavapipe({"lessThan(a, b)",
                                 "lessThanEqual(floor(a), floor(b))",
                                 "greaterThan(a, b)",
                                 "greaterThanEqual(floor(a), floor(b))",
                                 "equal(floor(a), floor(b))",
                                 "notEqual(floor(a), floor(b))",
                                 "lessThan(i, j)",
                                 "lessThanEqual(i >> 30, j >> 30)",
                                 "greaterThan(i, j)",
                                 "lessThan(u, v)",
                                 "greaterThanEqual(u >> 30, v >> 30)",
                                 "equal(u & 1u, v & 1u)",
                                 "any(lessThan(a, b))",
                                 "all(lessThan(a, b))",
                                 "not(lessThan(a, b))",
                                 "a.x < 0 && b.x < 0 || c.x < 0",
                                 "a.x < 0 ^^ b.x < 0",
                                 "(a.x < 0) == (b.x < 0)",
                                 "isnan(uintBitsToFloat(u | 0x7F000000u))",
                                 "isinf(uintBitsToFloat(u & 0xFF800000u | 0x7F000000u))"});
}

TEST(AgainstLavapipe, Integers) {
  expect_arithmetic_as_lavapipe(
      {"u + v", "u - v", "u * v", "-i", "u / (v >> 20 | 1u)", "u % (v >> 20 | 1u)",
       "i / (j >> 20 | 1)", "abs(i) % (abs(j) >> 20 | 1)", "u / 8u + u % 8u", "i / 8",
       "(u + 3u) * 12u + (v + 5u)", "abs(i)", "sign(i >> 30)", "min(i, j)", "max(i, j)",
       "min(u, v)", "max(u, v)", "clamp(i, -99999, 1 << 30)", "clamp(u, 1u << 29, 3u << 30)"});
}

TEST(AgainstLavapipe, Bits) {
  expect_arithmetic_as_lavapipe(
      {"u & v", "u | v", "u ^ v", "~u", "u << (v & 31u)", "u >> (v & 31u)", "i >> (j & 31)",
       "bitCount(u)", "bitfieldReverse(u)", "findLSB(u & v & w & 15u)", "findMSB(u >> (v & 31u))",
       "findMSB(i >> (j & 31))", "bitfieldExtract(u, j.x & 15, j.y & 15)",
       "bitfieldExtract(i, j.x & 15, j.y & 15)", "bitfieldExtract(u, 0, 32)",
       "bitfieldInsert(u, v, k.x & 15, k.y & 15)"});
}

TEST(AgainstLavapipe, InstructionsWithTwoResults) {
  expect_as_lavapipe(
      {.statements = R"(
    uvec4 carry, borrow, high, low;
    uvec4 sum = uaddCarry(u, v, carry), difference = usubBorrow(u, v, borrow);
    umulExtended(u, v, high, low);
    ivec4 signed_high, signed_low, exponent;
    imulExtended(i, j, signed_high, signed_low);
    vec4 whole, part = modf(a, whole), significand = frexp(floor(a) * b, exponent);)",
       .results = {"sum", "carry", "difference", "borrow", "high", "low", "signed_high",
                   "signed_low", "whole", "part", "significand", "exponent", "ldexp(a, i >> 26)"}});
}

TEST(AgainstLavapipe, ConversionsAndPacking) {
  expect_arithmetic_as_lavapipe(
      {"ivec4(a * 1000)", "uvec4(abs(a) * 1e9)", "vec4(i)", "vec4(u)", "vec4(lessThan(a, b))",
       "bvec4(u & 1u)", "floatBitsToInt(a)", "packUnorm4x8(a)", "packSnorm4x8(a)",
       "packUnorm2x16(a.xy)", "packSnorm2x16(a.xy)", "packHalf2x16(a.xy)",
       "packHalf2x16(a.xy * vec2(1e-6, 3e4))", "unpackUnorm4x8(u.x)", "unpackSnorm4x8(u.x)",
       "unpackUnorm2x16(u.x)", "unpackSnorm2x16(u.x)", "unpackHalf2x16(u.x)"},
      2e-7F);
}

TEST(AgainstLavapipe, Halves) {
  expect_as_lavapipe(
      {.statements = "f16vec4 x = f16vec4(a), y = f16vec4(b);",
       .results = {"vec4(x + y)", "vec4(x * y)", "vec4(x / y)", "vec4(min(x, -y))",
                   "vec4(floor(x))", "vec4(sqrt(abs(x)))", "lessThan(x, y)", "ivec4(x)",
                   "vec4(f16vec4(i >> 21))", "vec4(x * 200.0hf * 200.0hf)", "packFloat2x16(x.xy)",
                   "vec2(unpackFloat2x16(u.x))", "uvec4(float16BitsToUint16(x))"},
       .tolerance = 1e-3F});
}

TEST(AgainstLavapipe, HalvesCarriedAsIntegers) {
  expect_as_lavapipe(
      {.statements = R"(
    uint16_t bits = 0x3C00us, mixed = bits;
    for (uint n = 0; n < (u.x & 7u); ++n) {
      bits = float16BitsToUint16(uint16BitsToFloat16(bits) * 3.0hf);
      if (a[n & 3u] > 0) mixed = bits; else mixed += 1us;
    }
    uint16_t alone = 0x3800us;
    while (uint16BitsToFloat16(alone) < b.x) alone = float16BitsToUint16(uint16BitsToFloat16(alone) * 1.5hf);)",
       .results = {"float(uint16BitsToFloat16(bits))", "float(uint16BitsToFloat16(mixed))",
                   "float(uint16BitsToFloat16(alone))",
                   "float(uint16BitsToFloat16(a.x > 0 ? 0x3C00us : 0us))"}});
}

TEST(AgainstLavapipe, NarrowIntegers) {
  expect_arithmetic_as_lavapipe(
      {"ivec4(i16vec4(i) + i16vec4(j))", "uvec4(u16vec4(u) * u16vec4(v))",
       "ivec4(i8vec4(i) - i8vec4(j))", "ivec4(i16vec4(i) / (i16vec4(j >> 24) | 1s))",
       "ivec4(i16vec4(i) >> i16vec4(j & 15))", "uvec4(u8vec4(u) << u8vec4(v & 7u))",
       "ivec4(min(i8vec4(i), i8vec4(j)))", "ivec4(abs(i16vec4(i)))",
       "lessThan(i16vec4(i), i16vec4(j))", "uvec4(~u16vec4(u))", "vec4(i8vec4(i))",
       "ivec4(i16vec4(a * 99))", "ivec4(i16vec4(i8vec4(i)))", "pack32(u8vec4(u))",
       "uvec2(unpack16(u.x))"});
}

TEST(AgainstLavapipe, IntegerDotProducts) {
  expect_as_lavapipe({.declarations = R"(#extension GL_EXT_spirv_intrinsics : require
    spirv_instruction(capabilities = [6019, 6016, 6018], extensions = ["SPV_KHR_integer_dot_product"], id = 4450)
    int signed_dot(i8vec4 a, i8vec4 b);
    spirv_instruction(id = 4451) uint packed_dot(uint a, uint b, spirv_literal int format);
    spirv_instruction(id = 4455) int mixed_dot(int a, uint b, int sum, spirv_literal int format);)",
                      .results = {"signed_dot(i8vec4(i), i8vec4(j))", "packed_dot(u.x, v.x, 0)",
                                  "mixed_dot(i.x, v.x, k.x >> 8, 0)"}});
}

TEST(AgainstLavapipe, LongIntegers) {
  TwinShader shader{
      .statements = R"(uint64_t x = packUint2x32(u.xy), y = packUint2x32(v.xy);
                                     int64_t p = int64_t(x), q = int64_t(y);)",
      .results = {"x < y", "p < q", "p >> 63 >= q >> 63", "x >> 63 == y >> 63", "uint(x)"}};
  for (const char* result : {"x + y", "x - y", "x * y", "x / (y >> 29)", "x % (y >> 29)",
                             "p / (q >> 29)", "-p", "abs(p)", "x & y | ~x ^ y", "x << (w.x & 63u)",
                             "x >> (w.x & 63u)", "p >> (w.x & 63u)", "min(p, q)", "max(x, y)",
                             "int64_t(i.x)", "u.x", "int64_t(a.x * 1e15)", "double(p >> 12)"}) {
    shader.results.push_back("unpackUint2x32(uint64_t(int64_t(" + std::string(result) + ")))");
  }
  expect_as_lavapipe(shader);
}

TEST(AgainstLavapipe, Doubles) {
  TwinShader shader{.statements = "double x = double(a.x) / 3, y = double(b.x) / 7;",
                    .results = {"x < y", "floor(x) >= floor(y)", "float(x)", "int(x * 99)"}};
  for (const char* result :
       {"x + y", "x - y", "x * y", "x / y", "sqrt(abs(x))", "floor(x)", "ceil(x)", "trunc(x) + y",
        "min(x, y)", "max(x, y)", "double(i.x)", "double(u.x)"}) {
    shader.results.push_back("unpackDouble2x32(" + std::string(result) + ")");
  }
  expect_as_lavapipe(shader);
}

TEST(AgainstLavapipe, SpecialisationConstants) {
  expect_as_lavapipe(
      {.declarations = R"(
    layout(constant_id = 0) const int kCount = 1;
    layout(constant_id = 1) const bool kFlag = false;
    layout(constant_id = 2) const float kScale = 1;
    layout(constant_id = 9) const uint kUnset = 77;
    const int kSize = kCount * 2 + (kFlag ? 3 : 0);
    const ivec2 kPair = ivec2(kCount, -kSize).yx >> 1;)",
       .statements = "float x[kSize]; for (int n = 0; n < kSize; ++n) x[n] = n * kScale;",
       .results = {"x[u.x % kSize]", "kPair", "kUnset", "x.length()"},
       .constants = {5, 1, 0x40200000}});
}

}  // namespace
}  // namespace tilecast::shader
