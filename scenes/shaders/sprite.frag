#version 450
#extension GL_GOOGLE_include_directive : require
#include "constants.glsl"

layout(binding = 0) uniform sampler2D picture;
layout(push_constant) uniform Sprite { layout(offset = 16) vec4 tint; };

layout(location = 0) in highp vec2 uv;
layout(location = 0) out vec4 out_color;

void main() { out_color = texture(picture, uv) * tint; }
