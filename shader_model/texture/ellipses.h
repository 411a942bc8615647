// Anisotropic filtering as lavapipe 22.3 does it: a Gaussian-weighted average of the texels of one
// level that lie in the pixel's ellipse (Heckbert's elliptical weighted average).
#pragma once

#include <array>
#include <cstdint>

#include "shader_model/texture/lookup.h"

namespace tilecast::shader {

// Gives the lanes that read `level` their value of each channel in the mask.
void filter_ellipses(const TextureAccess& access, const Lookup& lookup, uint32_t level,
                     uint32_t channels, std::array<PerLane<float>, 4>& values);

}  // namespace tilecast::shader
