#include "shader_model/profile/shader_profile.h"

#include <algorithm>
#include <cmath>

namespace tilecast::shader {

float miss_bytes(const MissCurve& curve, double cache_bytes) {
  constexpr double kSmallestCacheBytes = 1024;
  const double position = std::log2(std::max(cache_bytes / kSmallestCacheBytes, 1.0));
  if (position >= static_cast<double>(curve.size() - 1)) return curve.back();
  const auto below = static_cast<size_t>(position);
  return std::lerp(curve[below], curve[below + 1], static_cast<float>(position - below));
}

}  // namespace tilecast::shader
