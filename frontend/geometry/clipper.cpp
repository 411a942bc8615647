#include "frontend/geometry/clipper.h"

#include <algorithm>

namespace tilecast::frontend {
namespace {

// The inside is where factor * vertex[component] + per_w * w + constant is not negative.
struct ClipPlane {
  size_t component = 0;
  double factor = 1;
  double per_w = 0;
  double constant = 0;

  double distance(const ClipVertex& vertex) const {
    return factor * vertex[component] + per_w * vertex[3] + constant;
  }
};

struct Outline {
  std::array<ClipVertex, kMaxClippedCorners> corners;
  size_t count = 0;
  bool closed = true;
};

// Always from the inside outwards, so that neighbours get the same point on their shared edge.
ClipVertex crossing(const ClipPlane& plane, const ClipVertex& inside, const ClipVertex& outside) {
  const double share = plane.distance(inside) / (plane.distance(inside) - plane.distance(outside));
  ClipVertex result;
  for (size_t i = 0; i < result.size(); ++i) {
    result[i] = static_cast<float>(inside[i] + share * (double{outside[i]} - inside[i]));
  }
  return result;
}

void cut(Outline& outline, const ClipPlane& plane) {
  const auto is_inside = [&](const ClipVertex& vertex) { return plane.distance(vertex) >= 0; };
  const std::span corners(outline.corners.data(), outline.count);
  if (std::ranges::all_of(corners, is_inside)) return;
  std::array<ClipVertex, kMaxClippedCorners> kept;
  size_t count = 0;
  for (size_t i = 0; i < corners.size() && count + 2 <= kept.size(); ++i) {
    const ClipVertex& from = corners[i];
    const ClipVertex& to = corners[(i + 1) % corners.size()];
    if (is_inside(from)) kept[count++] = from;
    if (is_inside(from) == is_inside(to) || (!outline.closed && i + 1 == corners.size())) continue;
    kept[count++] = is_inside(from) ? crossing(plane, from, to) : crossing(plane, to, from);
  }
  std::copy_n(kept.begin(), count, outline.corners.begin());
  outline.count = count;
}

}  // namespace

ClippedPolygon clip(const ClipVolume& volume, std::span<const ClipVertex> corners,
                    uint32_t outcodes) {
  Outline outline;
  outline.count = corners.size();
  outline.closed = corners.size() > 2;
  std::ranges::copy(corners, outline.corners.begin());
  if ((outcodes & outcode::kNear) != 0) cut(outline, {2, 1, -volume.near_per_w});
  if ((outcodes & outcode::kFar) != 0) cut(outline, {2, -1, 1});
  for (size_t i = 0; i < outcode::kMaxDistances; ++i) {
    if ((outcodes & outcode::kFirstClipDistance << i) != 0) cut(outline, {4 + i});
  }
  for (size_t axis = 0; axis < 2; ++axis) {
    cut(outline, {axis, 1, volume.guard_band[axis]});
    cut(outline, {axis, -1, volume.guard_band[axis]});
  }
  cut(outline, {3, 1, 0, -kSmallestW});

  std::array<std::array<float, kMaxClippedCorners>, 4> lanes{};
  for (size_t i = 0; i < outline.count; ++i) {
    for (size_t axis = 0; axis < 4; ++axis) lanes[axis][i] = outline.corners[i][axis];
  }
  ClippedPolygon polygon{.count = outline.count};
  std::array<SubpixelPoint, kMaxClippedCorners> unused;
  project(volume, {lanes[0].data(), lanes[1].data(), lanes[2].data(), lanes[3].data()},
          outline.count, polygon.corners.data(), unused.data());
  return polygon;
}

}  // namespace tilecast::frontend
