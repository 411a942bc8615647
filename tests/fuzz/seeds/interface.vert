#version 460
#extension GL_EXT_multiview : require
#extension GL_ARB_shader_viewport_layer_array : require
layout(constant_id = 0) const int kCount = 2;
layout(location = 0) in vec4 position;
layout(location = 1) in mat2 turn;
layout(location = 3) in uvec2 joints;
layout(location = 0) out Varyings { vec2 uv[kCount + 1]; flat int id; mediump vec3 tint; } outputs;
layout(binding = 0, row_major) uniform Bones { mat4 bones[3]; };
const vec3 kTints[3] = {vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1)};
void main() {
  gl_Position = bones[joints.x] * inverse(bones[gl_ViewIndex]) * position;
  gl_PointSize = determinant(turn);
  gl_ClipDistance[1] = position.z;
  gl_Layer = gl_InstanceIndex + gl_DrawID;
  for (int i = 0; i <= kCount; ++i) outputs.uv[i] = transpose(turn) * position.xy;
  outputs.id = gl_BaseVertex;
  outputs.tint = kTints[gl_VertexIndex];
}
