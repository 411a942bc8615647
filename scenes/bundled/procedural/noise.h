// Randomness that is the same with every standard library.
#pragma once

#include "scenes/content/mesh.h"

namespace tilecast::scenes {

constexpr float kPi = 3.14159265F;
constexpr float kTurn = 2 * kPi;

// From 0 up to 1.
float hash_to_unit(int32_t x, int32_t y, uint32_t seed = 0);

class Random {
 public:
  explicit Random(uint32_t seed) : seed_(seed) {}

  float between(float low, float high);
  // Inside the box with these corners.
  vec3 within(vec3 low, vec3 high);
  vec3 direction();

 private:
  uint32_t seed_;
  int32_t drawn_ = 0;
};

// Octaves of smooth noise from 0 to 1, with a mean of a half. It repeats after `period` if that is
// not zero.
float fractal_noise(vec2 point, int octaves, int32_t period = 0, uint32_t seed = 0);

}  // namespace tilecast::scenes
