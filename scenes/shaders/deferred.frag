#version 450
#extension GL_GOOGLE_include_directive : require
#include "constants.glsl"
#include "view.glsl"
#include "lighting.glsl"
#include "gbuffer.glsl"

layout(input_attachment_index = 0, set = 1, binding = 0) uniform highp subpassInput depth;
#ifdef SUBPASS
layout(input_attachment_index = 1, set = 1, binding = 1) uniform mediump subpassInput albedo;
layout(input_attachment_index = 2, set = 1, binding = 2) uniform mediump subpassInput normal;
#define READ(image) subpassLoad(image)
#else
layout(set = 1, binding = 1) uniform sampler2D albedo;
layout(set = 1, binding = 2) uniform sampler2D normal;
#define READ(image) texelFetch(image, ivec2(gl_FragCoord.xy), 0)
#endif

layout(location = 0) in highp vec2 uv;
layout(location = 0) out vec4 out_color;

void main() {
  highp vec4 point = view.world_from_clip * vec4(uv * 2.0 - 1.0, subpassLoad(depth).r, 1.0);
  out_color = vec4(shade(unpack_surface(READ(albedo), READ(normal), point.xyz / point.w)), 1.0);
}
