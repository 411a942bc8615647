#version 450
#extension GL_GOOGLE_include_directive : require
#include "constants.glsl"
#include "view.glsl"

layout(location = 0) in highp vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 tangent;
layout(location = 3) in highp vec2 uv;
layout(location = 4) in vec4 color;
layout(location = 5) in highp mat3x4 instance_rows;
layout(location = 8) in vec4 instance_tint;

#ifdef SKINNED
layout(location = 9) in uvec4 joints;
layout(location = 10) in highp vec4 weights;
layout(set = 0, binding = 4) readonly buffer Joints { highp mat3x4 joint_rows[]; };
#endif

layout(push_constant) uniform Object {
  highp mat3x4 rows;
  vec4 tint;
  uint first_joint;
} object;

layout(location = 0) out highp vec3 world_position;
layout(location = 1) out vec3 world_normal;
layout(location = 2) out vec4 world_tangent;
layout(location = 3) out highp vec2 surface_uv;
layout(location = 4) out vec4 surface_color;
// The depth pre-pass must give the very same depths.
invariant gl_Position;

void main() {
  highp vec3 posed = position;
  vec3 posed_normal = normal;
  vec3 posed_tangent = tangent.xyz;
#ifdef SKINNED
  uvec4 joint = joints + object.first_joint;
  highp mat3x4 pose = joint_rows[joint.x] * weights.x + joint_rows[joint.y] * weights.y +
                      joint_rows[joint.z] * weights.z + joint_rows[joint.w] * weights.w;
  posed = vec4(position, 1.0) * pose;
  posed_normal = normal * mat3(pose);
  posed_tangent = tangent.xyz * mat3(pose);
#endif

  highp mat3x4 rows = kInstanced ? instance_rows : object.rows;
  world_position = vec4(posed, 1.0) * rows;
  gl_Position = view.clip_from_world * vec4(world_position, 1.0);
  if (kPoints) gl_PointSize = 1.0;

  // Dividing by each axis's squared length gives the inverse transpose, unless there is shear.
  highp mat3 axes = mat3(rows);
  highp vec3 squared = axes[0] * axes[0] + axes[1] * axes[1] + axes[2] * axes[2];
  world_normal = normalize((posed_normal / max(squared, 1e-30)) * axes);
  world_tangent = vec4(normalize(posed_tangent * axes), tangent.w);
  surface_uv = uv;
  surface_color = color * color * (kInstanced ? instance_tint : object.tint);
}
