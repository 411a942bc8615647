#include "shader_model/texture/footprint/miss_model.h"

#include <algorithm>
#include <cmath>

namespace tilecast::shader {
namespace {

double traffic_without_repeats(const TrafficByScale& traffic, const WorkingSets& sets,
                               double cache_bytes) {
  if (cache_bytes >= sets.sample_bytes) {
    // A cache that holds a square of n samples fetches overlap only along its edge.
    return std::lerp(traffic.neighbours, traffic.samples,
                     std::sqrt(sets.sample_bytes / cache_bytes));
  }
  if (cache_bytes <= sets.group_bytes) return traffic.groups;
  return std::lerp(
      traffic.groups, traffic.samples,
      std::log(cache_bytes / sets.group_bytes) / std::log(sets.sample_bytes / sets.group_bytes));
}

}  // namespace

MissCurve texture_miss_curve(const TrafficByScale& traffic, const WorkingSets& sets, double runs) {
  MissCurve curve{};
  double cache_bytes = 1024;
  for (float& bytes_per_run : curve) {
    // Repeats come in no known order, so each hits as often as the cache holds its texels.
    const double held = cache_bytes / std::max(sets.repeat_bytes, cache_bytes);
    const double bytes =
        std::lerp(traffic_without_repeats(traffic, sets, cache_bytes), traffic.compulsory, held);
    bytes_per_run = static_cast<float>(bytes / runs);
    cache_bytes *= 2;
  }
  curve.back() = static_cast<float>(traffic.compulsory / runs);
  return curve;
}

}  // namespace tilecast::shader
