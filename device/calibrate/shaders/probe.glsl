// What the compute microbenchmarks share. Each repeats one step, kStepsPerTrip times in a trip.
#extension GL_EXT_control_flow_attributes : require

layout(local_size_x_id = 0) in;
layout(constant_id = 1) const uint kStep = 0;
layout(constant_id = 2) const uint kOption = 0;

const uint kStepsPerTrip = 8;

// A compiler cannot know these, so it can fold nothing away.
layout(push_constant) uniform Arguments {
  uint trips;
  uint mask;    // one less than the words in use
  uint stride;  // in words, between the places where neighbouring threads start
  uint zero;
};

layout(binding = 0) buffer Results { uint results[]; };
