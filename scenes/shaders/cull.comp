#version 450
// A workgroup for each draw keeps the instances inside the frustum, in their order, and counts them
// into the draw's indirect command.

const uint kGroupSize = 32;
layout(local_size_x = kGroupSize) in;

struct Instance { mat3x4 rows; vec4 tint; };
struct Batch { vec4 bounds; uint first_instance; uint instance_count; };
struct Command { uint element_count; uint instance_count; uint rest[3]; };

layout(binding = 0) readonly buffer Batches { Batch batches[]; };
layout(binding = 1) readonly buffer Candidates { Instance candidates[]; };
layout(binding = 2) writeonly buffer Survivors { Instance survivors[]; };
layout(binding = 3) writeonly buffer Commands { Command commands[]; };
layout(push_constant) uniform Frustum { vec4 planes[6]; };

shared uint visible_lanes;

bool is_visible(Instance instance, vec4 bounds) {
  mat3 axes = mat3(instance.rows);
  vec3 squared = axes[0] * axes[0] + axes[1] * axes[1] + axes[2] * axes[2];
  float radius = bounds.w * sqrt(max(squared.x, max(squared.y, squared.z)));
  vec4 center = vec4(vec4(bounds.xyz, 1.0) * instance.rows, 1.0);
  bool inside = true;
  for (int i = 0; i < 6; ++i) inside = inside && dot(planes[i], center) >= -radius;
  return inside;
}

void main() {
  Batch batch = batches[gl_WorkGroupID.x];
  uint lane = gl_LocalInvocationIndex;
  uint kept = 0;
  for (uint first = 0; first < batch.instance_count; first += kGroupSize) {
    if (lane == 0) visible_lanes = 0;
    barrier();
    Instance instance = candidates[batch.first_instance + min(first + lane, batch.instance_count - 1)];
    bool visible = first + lane < batch.instance_count && is_visible(instance, batch.bounds);
    if (visible) atomicOr(visible_lanes, 1u << lane);
    barrier();
    uint before = bitCount(visible_lanes & ((1u << lane) - 1u));
    if (visible) survivors[batch.first_instance + kept + before] = instance;
    kept += bitCount(visible_lanes);
    barrier();
  }
  if (lane == 0) commands[gl_WorkGroupID.x].instance_count = kept;
}
