// Counts values into bins with uneven edges. Values outside the edges go to the first or last bin.
//
//   tilecast kernel histogram.comp --groups 256 --push 1048576,256 --vary SHARED_BINS=0,256
//       --buffer 0=normal:0.5,0.1 --buffer 1=ramp:0,0.00390625
#version 450

#ifndef SHARED_BINS
#define SHARED_BINS 0  // if not zero, the room in which each workgroup counts first
#endif

layout(local_size_x = 256) in;

layout(push_constant) uniform Arguments {
  uint value_count;
  uint bins;
};
layout(binding = 0) readonly buffer Values { float values[]; };
layout(binding = 1) readonly buffer Edges { float lower_edges[]; };
layout(binding = 2) buffer Counts { uint counts[]; };

#if SHARED_BINS
shared uint group_counts[SHARED_BINS];
#endif

uint find_bin(float value) {
  uint first = 0;
  for (uint left = bins; left > 1; left -= left / 2) {
    const uint middle = first + left / 2;
    first = lower_edges[middle] <= value ? middle : first;
  }
  return first;
}

void main() {
#if SHARED_BINS
  for (uint bin = gl_LocalInvocationID.x; bin < bins; bin += gl_WorkGroupSize.x) {
    group_counts[bin] = 0;
  }
  barrier();
#endif

  const uint threads = gl_NumWorkGroups.x * gl_WorkGroupSize.x;
  for (uint index = gl_GlobalInvocationID.x; index < value_count; index += threads) {
#if SHARED_BINS
    atomicAdd(group_counts[find_bin(values[index])], 1);
#else
    atomicAdd(counts[find_bin(values[index])], 1);
#endif
  }

#if SHARED_BINS
  barrier();
  for (uint bin = gl_LocalInvocationID.x; bin < bins; bin += gl_WorkGroupSize.x) {
    if (group_counts[bin] != 0) atomicAdd(counts[bin], group_counts[bin]);
  }
#endif
}
