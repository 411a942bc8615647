// Bilinear samples of a texture that fits any cache, each at a place that the last one gave.
#version 450

layout(constant_id = 0) const bool kSamples = false;

layout(push_constant) uniform Arguments {
  uint columns;
  float side;
  uint samples;
};

layout(binding = 0) uniform sampler2D picture;
layout(location = 0) out vec4 colour;

void main() {
  colour = vec4(gl_FragCoord.xy / 4096, 0, 0);
  for (uint tap = 0; kSamples && tap < samples; ++tap) colour += textureLod(picture, colour.xy, 0);
}
