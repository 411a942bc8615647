#version 450

layout(push_constant) uniform Sprite { vec2 corner; vec2 size; };
layout(location = 0) out vec2 uv;

void main() {
  uv = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
  gl_Position = vec4((corner + uv * size) * 2.0 - 1.0, 0.0, 1.0);
}
