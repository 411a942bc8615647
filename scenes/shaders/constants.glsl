// What every shader starts with: its precision, and the constants of render/shaders.h.

#ifdef HALF
precision mediump float;
precision mediump sampler2D;
#else
precision highp float;
#endif
precision highp int;

layout(constant_id = 0) const bool kInstanced = false;
layout(constant_id = 1) const bool kPoints = false;
layout(constant_id = 2) const uint kMaps = 0;  // a bit for each slot
layout(constant_id = 3) const uint kAlphaMode = 0;
layout(constant_id = 4) const uint kShading = 0;
layout(constant_id = 5) const bool kDoubleSided = false;
layout(constant_id = 6) const bool kMirror = false;
layout(constant_id = 7) const uint kNoiseOctaves = 0;
layout(constant_id = 8) const uint kTextureTaps = 0;
layout(constant_id = 9) const bool kShadows = false;
layout(constant_id = 10) const uint kLightCount = 0;
layout(constant_id = 11) const bool kFog = false;
layout(constant_id = 12) const bool kToneMap = false;
layout(constant_id = 13) const bool kBloom = false;
layout(constant_id = 14) const bool kOutline = false;

const uint kOpaque = 0, kMask = 1, kBlend = 2;
const uint kPhysical = 0, kLambert = 1, kUnlit = 2;

// Narkowicz's fit to the ACES curve, with a square root for the display's gamma.
vec3 tone_map(vec3 light) {
  vec3 x = min(light * 0.7, 60.0);
  return sqrt(clamp(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14), 0.0, 1.0));
}

vec3 for_target(vec3 light) { return kToneMap ? tone_map(light) : light; }
