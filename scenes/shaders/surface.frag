#version 450
#extension GL_GOOGLE_include_directive : require
#include "constants.glsl"
#include "view.glsl"
#include "lighting.glsl"
#include "gbuffer.glsl"
#include "material.glsl"

layout(location = 0) in highp vec3 world_position;
layout(location = 1) in vec3 world_normal;
layout(location = 2) in vec4 world_tangent;

layout(location = 0) out vec4 out_color;
#ifdef GBUFFER
layout(location = 1) out vec4 out_normal;
#endif

vec4 hash_corners(vec4 x, vec4 y, float z) {
  vec4 a = fract(x * 0.371 + y * 0.613 + z * 0.257);
  vec4 b = fract(x * 0.727 - y * 0.293 + z * 0.541);
  return fract((a + 0.7) * (b + 1.3) * 9.7);
}

float value_noise(vec3 point) {
  vec3 cell = floor(point);
  vec3 blend = smoothstep(0.0, 1.0, point - cell);
  vec4 x = cell.x + vec4(0.0, 1.0, 0.0, 1.0);
  vec4 y = cell.y + vec4(0.0, 0.0, 1.0, 1.0);
  vec4 face = mix(hash_corners(x, y, cell.z), hash_corners(x, y, cell.z + 1.0), blend.z);
  vec2 edge = mix(face.xy, face.zw, blend.y);
  return mix(edge.x, edge.y, blend.x);
}

// Marble veins: a load of pure arithmetic.
float veins() {
  vec3 point = world_position;
  float sum = 0.0;
  float weight = 1.0;
  for (uint i = 0; i < kNoiseOctaves; ++i) {
    sum += weight * value_noise(point);
    point = point.yzx * 1.3 + 0.7;
    weight *= 0.78;
  }
  return 0.25 + 0.75 * abs(sin(sum * 4.0));
}

// The mean of reads that lie far apart: a load on the texture unit and its caches.
vec3 scattered_reads() {
  vec3 sum = vec3(0.0);
  highp vec2 uv = surface_uv;
  for (uint i = 0; i < kTextureTaps; ++i) {
    uv += vec2(0.7549, 0.5698);
    sum += texture(color_map, uv).rgb;
  }
  return sum / float(max(kTextureTaps, 1u));
}

vec3 shading_normal() {
  vec3 normal = world_normal;
  if (kHasNormalMap) {
    vec3 bump = texture(normal_map, surface_uv).xyz * 2.0 - 1.0;
    vec3 bitangent = cross(normal, world_tangent.xyz) * world_tangent.w;
    normal = (world_tangent.xyz * bump.x + bitangent * bump.y) * material.normal_scale +
             normal * bump.z;
  }
  return normalize(kDoubleSided && !gl_FrontFacing ? -normal : normal);
}

void main() {
  Surface surface = Surface(world_position, shading_normal(), base_color(), material.emissive,
                            material.metallic, material.roughness, 1.0);
  if (kHasMetallicRoughnessMap) {
    vec4 texel = texture(metallic_roughness_map, surface_uv);
    surface.roughness *= texel.g;
    surface.metallic *= texel.b;
  }
  if (kHasOcclusionMap) {
    surface.occlusion = mix(1.0, texture(occlusion_map, surface_uv).r, material.occlusion_strength);
  }
  if (kHasEmissiveMap) surface.emissive *= texture(emissive_map, surface_uv).rgb;
  if (kNoiseOctaves > 0u) surface.color.rgb *= veins();
  if (kTextureTaps > 0u) surface.color.rgb = mix(surface.color.rgb, scattered_reads(), 0.5);

#ifdef GBUFFER
  pack_surface(surface, out_color, out_normal);
#else
  out_color = vec4(shade(surface), kAlphaMode == kBlend ? surface.color.a : 1.0);
#endif
#ifdef WRITES_DEPTH
  // A slight relief, so that no compiler can see the write to be idle.
  gl_FragDepth = gl_FragCoord.z * (1.0 - 1e-6 * surface.color.a);
#endif
  test_alpha(surface.color.a);
}
