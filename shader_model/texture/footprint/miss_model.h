// Turns the traffic seen at a few scales into a curve over cache sizes.
#pragma once

#include "shader_model/profile/shader_profile.h"

namespace tilecast::shader {

// Bytes over the whole draw or dispatch if lines were shared within ever larger parts of it.
struct TrafficByScale {
  double groups = 0;      // a few quads
  double samples = 0;     // a cell, run of vertices or workgroup
  double neighbours = 0;  // adjoining samples too
  double compulsory = 0;  // a texture's repeats too
};

// The cache that each kind of sharing needs, with all the shader's textures in it.
struct WorkingSets {
  double group_bytes = 0;
  double sample_bytes = 0;
  double repeat_bytes = 0;
};

MissCurve texture_miss_curve(const TrafficByScale& traffic, const WorkingSets& sets, double runs);

}  // namespace tilecast::shader
