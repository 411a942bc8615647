#version 450
#extension GL_GOOGLE_include_directive : require
#include "constants.glsl"

layout(binding = 0) uniform sampler2D scene;
layout(binding = 1) uniform sampler2D bloom;
#ifdef MULTISAMPLED_DEPTH
layout(binding = 2) uniform highp sampler2DMS depth;
#else
layout(binding = 2) uniform highp sampler2D depth;
#endif

layout(location = 0) in highp vec2 uv;
layout(location = 0) out vec4 out_color;

// Of a multisampled image this reads sample 0, of any other level 0.
highp float nearness(ivec2 pixel) { return 1.0 - texelFetch(depth, max(pixel, 0), 0).r; }

void main() {
  vec3 color = texture(scene, uv).rgb;
  if (kBloom) {
    vec2 from_centre = uv - 0.5;
    float vignette = 1.0 - 0.7 * dot(from_centre, from_centre);
    color = tone_map((color + texture(bloom, uv).rgb * 0.16) * vignette);
  }
  if (kOutline) {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    highp float here = nearness(pixel);
    highp float change = abs(nearness(pixel - ivec2(1, 0)) - here) +
                         abs(nearness(pixel - ivec2(0, 1)) - here);
    color *= 1.0 - 0.7 * step(0.05 * here + 1e-7, change);
  }
  out_color = vec4(color, 1.0);
}
