#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 4) in;
layout(binding = 0) buffer Data { vec4 f; uvec4 u; f16vec2 h; i8vec4 b; int64_t l; double d; };
void main() {
  vec4 x = f + gl_LocalInvocationIndex;
  uvec4 n = u + gl_GlobalInvocationID.x;
  ivec4 exponent;
  f = smoothstep(x, f, frexp(x, exponent)) + ldexp(modf(x, x), exponent) + refract(x, f, x.w) +
      cross(x.xyz, f.xyz).xyzz + outerProduct(x, f)[n.x] + unpackSnorm4x8(n.y) + pow(x, f);
  u = bitfieldInsert(n, u, 3, 7) / n + findMSB(n) + uaddCarry(n, u, n) + (n << u) % 7 +
      packHalf2x16(x.xy) + uvec4(x) + bitfieldExtract(ivec4(n), 2, 5) + uvec4(isnan(x));
  h = fma(h, f16vec2(x), sqrt(h));
  b = (b >> i8vec4(n)) * max(b, i8vec4(x));
  l = l * n.x / (l >> 3) + int64_t(x.y) + (l < 9l ? abs(l) : -1l);
  d = floor(d * x.z) + double(l);
}
