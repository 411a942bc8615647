#include "scenes/bundled/procedural/noise.h"

#include <cmath>

namespace tilecast::scenes {
namespace {

float value_noise(vec2 point, int32_t period, uint32_t seed) {
  const float left = std::floor(point.x);
  const float top = std::floor(point.y);
  const auto corner = [&](int32_t right, int32_t down) {
    const auto wrap = [period](int32_t i) {
      return period == 0 ? i : (i % period + period) % period;
    };
    return hash_to_unit(wrap(static_cast<int32_t>(left) + right),
                        wrap(static_cast<int32_t>(top) + down), seed);
  };
  const auto blend = [](float from, float to, float t) {
    return from + (to - from) * t * t * (3 - 2 * t);
  };
  return blend(blend(corner(0, 0), corner(1, 0), point.x - left),
               blend(corner(0, 1), corner(1, 1), point.x - left), point.y - top);
}

}  // namespace

float hash_to_unit(int32_t x, int32_t y, uint32_t seed) {
  // Odd multipliers and shifts that spread each input bit over the word.
  uint32_t bits = static_cast<uint32_t>(x) * 0x9E3779B1U ^ static_cast<uint32_t>(y) * 0x85EBCA77U ^
                  (seed + 1) * 0xC2B2AE3DU;
  bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
  bits = (bits ^ bits >> 12) * 0x297A2D39U;
  return static_cast<float>((bits ^ bits >> 15) >> 8) * 0x1p-24F;
}

float Random::between(float low, float high) {
  return low + (high - low) * hash_to_unit(drawn_++, 0, seed_);
}

vec3 Random::within(vec3 low, vec3 high) {
  return {between(low.x, high.x), between(low.y, high.y), between(low.z, high.z)};
}

vec3 Random::direction() {
  const float y = between(-1, 1);
  const float angle = between(0, kTurn);
  const float radius = std::sqrt(1 - y * y);
  return {radius * std::cos(angle), y, radius * std::sin(angle)};
}

float fractal_noise(vec2 point, int octaves, int32_t period, uint32_t seed) {
  float sum = 0;
  float total_weight = 0;
  for (int octave = 0; octave < octaves; ++octave) {
    const auto frequency = static_cast<float>(1 << octave);
    sum +=
        value_noise({point.x * frequency, point.y * frequency}, period << octave, seed + octave) /
        frequency;
    total_weight += 1 / frequency;
  }
  return sum / total_weight;
}

}  // namespace tilecast::scenes
