// Right triangles in a square grid, which needs no vertex buffer.
#version 450

layout(push_constant) uniform Arguments {
  uint columns;
  float side;  // of a triangle, where the target's is 2
  uint samples;
};

void main() {
  const uint triangle = gl_VertexIndex / 3;
  const uint corner = gl_VertexIndex % 3;
  const vec2 cell = vec2(triangle % columns, triangle / columns % columns);
  gl_Position = vec4(cell * 2 / float(columns) - 1 + side * vec2(corner & 1, corner >> 1), 0, 1);
}
