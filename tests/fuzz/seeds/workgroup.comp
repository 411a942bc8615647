#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_clustered : require
#extension GL_KHR_shader_subgroup_quad : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_vote : require
layout(local_size_x = 4, local_size_y = 5) in;
layout(buffer_reference) buffer Node;
layout(buffer_reference) buffer Node { Node next; uint value; };
layout(binding = 0) buffer List { Node first; uint count; uint items[]; } lists[2];
shared uint sums[20];
void main() {
  uint t = gl_LocalInvocationIndex;
  sums[t] = lists[t & 1].items[t] + lists[0].first.next.value;
  for (uint step = 1; step < lists[0].count; step *= 2) {
    barrier();
    atomicCompSwap(sums[t / step], t, step);
  }
  uint x = subgroupExclusiveAdd(sums[t]) + subgroupClusteredMax(t, 4) + subgroupShuffle(t, sums[3]);
  if (subgroupAny(x > 9)) x += subgroupBallotBitCount(subgroupBallot(x < 30) & gl_SubgroupLtMask);
  if (subgroupElect()) lists[1].first.value = subgroupQuadBroadcast(x, 1) + gl_SubgroupID;
  lists[0].items[atomicAdd(lists[0].count, 1) % lists[0].items.length()] = x + gl_NumWorkGroups.x;
}
