// A material's factors and maps.

layout(set = 1, binding = 0) uniform Material {
  vec4 color;
  vec3 emissive;
  float alpha_cutoff;
  float metallic;
  float roughness;
  float normal_scale;
  float occlusion_strength;
} material;
layout(set = 1, binding = 1) uniform sampler2D color_map;
layout(set = 1, binding = 2) uniform sampler2D metallic_roughness_map;
layout(set = 1, binding = 3) uniform sampler2D normal_map;
layout(set = 1, binding = 4) uniform sampler2D occlusion_map;
layout(set = 1, binding = 5) uniform sampler2D emissive_map;

const bool kHasColorMap = (kMaps & 1u) != 0u;
const bool kHasMetallicRoughnessMap = (kMaps & 2u) != 0u;
const bool kHasNormalMap = (kMaps & 4u) != 0u;
const bool kHasOcclusionMap = (kMaps & 8u) != 0u;
const bool kHasEmissiveMap = (kMaps & 16u) != 0u;

layout(location = 3) in highp vec2 surface_uv;
layout(location = 4) in vec4 surface_color;

vec4 base_color() {
  vec4 color = material.color * surface_color;
  if (kHasColorMap) color *= texture(color_map, surface_uv);
  return color;
}

void test_alpha(float alpha) {
  if (kAlphaMode == kMask && alpha < material.alpha_cutoff) discard;
}
