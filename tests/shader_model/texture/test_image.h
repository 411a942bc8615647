#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "shader_model/texture/sampler.h"

namespace tilecast::shader {

// An image of seeded random bytes. Floating-point channels are finite.
struct TestImage {
  explicit TestImage(const TextureView& shape);

  // Valid while the image lives.
  Texture texture() const;

  TextureView view;
  std::vector<std::vector<std::byte>> levels;
};

// Repeats, with linear filters within and between levels.
Sampler trilinear_sampler();

// Where a lane lies if quads fill rows of `width` pixels.
struct LanePixel {
  uint32_t x = 0;
  uint32_t y = 0;
};
LanePixel pixel_of_lane(uint32_t lane, uint32_t width);

}  // namespace tilecast::shader
