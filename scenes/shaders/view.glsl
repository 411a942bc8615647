// ViewUniforms of render/view.h.

const uint kMaxLights = 8;

layout(set = 0, binding = 0) uniform View {
  highp mat4 clip_from_world;
  highp mat4 world_from_clip;
  highp mat4 shadow_from_world;
  highp vec4 eye_and_fog;
  highp vec4 pixel_and_shadow_texel;  // a pixel in uv; a shadow texel in uv and in metres
  vec4 to_sun;
  vec4 sun_color;
  vec4 zenith;
  vec4 horizon;
  vec4 ground;
  highp vec4 light_position[kMaxLights];  // w is 1 / range squared
  vec4 light_intensity[kMaxLights];
} view;

vec3 sky_color(vec3 direction) {
  float low = 1.0 - clamp(direction.y, 0.0, 1.0);
  low *= low;
  low *= low;
  float sunward = max(dot(direction, view.to_sun.xyz), 0.0);
  sunward *= sunward;
  return mix(view.zenith.rgb, view.horizon.rgb, low * low) +
         view.sun_color.rgb * (sunward * sunward * low * 0.16);
}
