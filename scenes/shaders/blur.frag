#version 450
#extension GL_GOOGLE_include_directive : require
// One step of the dual filter (Bjorge, "Bandwidth-Efficient Rendering", SIGGRAPH 2015).
#include "constants.glsl"

layout(binding = 0) uniform sampler2D source;
#ifdef UPSAMPLE
layout(binding = 1) uniform sampler2D finer;
#endif
layout(push_constant) uniform Step {
  highp vec2 texel;
  float threshold;
};

layout(location = 0) in highp vec2 uv;
layout(location = 0) out vec4 out_color;

void main() {
  vec3 corners = texture(source, uv - texel).rgb + texture(source, uv + texel).rgb +
                 texture(source, uv + vec2(texel.x, -texel.y)).rgb +
                 texture(source, uv + vec2(-texel.x, texel.y)).rgb;
#ifdef UPSAMPLE
  out_color = vec4(corners * 0.25 + texture(finer, uv).rgb, 1.0);
#else
  vec3 mean = corners * 0.125 + texture(source, uv).rgb * 0.5;
  out_color = vec4(clamp(mean - threshold, 0.0, 12.0), 1.0);
#endif
}
