#include "frontend/geometry/primitive_setup.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "frontend/geometry/clipper.h"

namespace tilecast::frontend {
namespace {

enum class Fate : uint8_t { kOutsideView, kFacingAway, kBetweenSamples, kRasterised };

constexpr PixelRect kNoPixels{kMaxSidePx, kMaxSidePx, -1, -1};
constexpr uint32_t kSideOutcodes = outcode::kFirstClipDistance - outcode::kLeft;

class PrimitiveSetup {
 public:
  PrimitiveSetup(const Job& job, JobVertices& vertices, Binner& binner, GeometryCounts& counts)
      : draw_(*job.draw),
        raster_(draw_.state.raster),
        outputs_(draw_.linkage->placement_outputs),
        volume_(clip_volume(draw_.state)),
        pattern_(sample_pattern(raster_.samples)),
        vertices_(vertices),
        binner_(binner),
        counts_(counts),
        layer_(job.view) {}

  template <size_t kCorners>
  void add_all(const Job& job, std::span<const uint32_t> corners, uint32_t instance_vertices) {
    std::array<uint32_t, 4> fates{};
    uint16_t ordinal = 0;
    for (uint32_t instance = 0; instance < job.instances; ++instance) {
      for (size_t at = 0; at < corners.size(); at += kCorners) {
        std::array<uint32_t, kCorners> ids;
        for (size_t i = 0; i < kCorners; ++i)
          ids[i] = corners[at + i] + instance * instance_vertices;
        ordinal_ = ordinal++;
        const Fate fate = add(ids);
        ++fates[static_cast<size_t>(fate)];
        if (fate != Fate::kRasterised) continue;
        for (const uint32_t id : ids) vertices_.survives[id] = 1;
        count_extent();
      }
    }
    counts_.outside_view += fates[0];
    counts_.facing_away += fates[1];
    counts_.between_samples += fates[2];
    counts_.rasterised += fates[3];
  }

 private:
  template <size_t kCorners>
  Fate add(const std::array<uint32_t, kCorners>& ids) {
    uint32_t any = 0;
    // A wide point can reach into the view from beyond a side.
    uint32_t all = kCorners == 1 ? ~kSideOutcodes : ~outcode::kGuardBand;
    for (const uint32_t id : ids) {
      any |= vertices_.projected[id].outcode;
      all &= vertices_.projected[id].outcode;
    }
    if (all != 0) return Fate::kOutsideView;
    if (outputs_.layer != kNone) {
      layer_ = std::bit_cast<uint32_t>(
          vertices_.layers[raster_.provoking_vertex_last ? ids.back() : ids.front()]);
      if (layer_ >= draw_.pass.layers) return Fate::kOutsideView;
    }
    if constexpr (kCorners == 3) {
      if ((any & outcode::kNeedsClipping) == 0 && raster_.polygon_mode == VK_POLYGON_MODE_FILL) {
        return add_plain_triangle(ids);
      }
    }
    return add_any(ids, any);
  }

  // Nearly every primitive comes this way.
  Fate add_plain_triangle(const std::array<uint32_t, 3>& ids) {
    const std::array snapped = {vertices_.snapped[ids[0]], vertices_.snapped[ids[1]],
                                vertices_.snapped[ids[2]]};
    const int64_t area = doubled_area(snapped[0], snapped[1], snapped[2]);
    if (area == 0) return Fate::kBetweenSamples;
    if (culls(area)) return Fate::kFacingAway;
    const PixelRect box = sampled_box(snapped[0], snapped[1], snapped[2], pattern_);
    if (box.empty()) return Fate::kBetweenSamples;
    box_ = intersect(box, draw_.bounds);
    if (box_.empty()) return Fate::kOutsideView;
    const auto point = [&](size_t corner) { return vertices_.projected[ids[corner]].point; };
    const size_t second = area > 0 ? 1 : 2;
    binner_.add({{point(0), point(second), point(3 - second)}, ordinal_, faces_front(area)}, box_,
                layer_);
    return Fate::kRasterised;
  }

  bool faces_front(int64_t area) const {
    return (area > 0) == (raster_.front_face == VK_FRONT_FACE_CLOCKWISE);
  }

  bool culls(int64_t area) const {
    const uint32_t face = faces_front(area) ? VK_CULL_MODE_FRONT_BIT : VK_CULL_MODE_BACK_BIT;
    return (raster_.cull_mode & face) != 0;
  }

  ClippedPolygon outline(std::span<const uint32_t> ids, uint32_t outcodes) const {
    std::array<ClipVertex, 3> corners{};
    for (size_t i = 0; i < ids.size(); ++i) {
      for (size_t k = 0; k < vertices_.clip.size(); ++k) corners[i][k] = vertices_.clip[k][ids[i]];
    }
    return clip(volume_, std::span(corners).first(ids.size()), outcodes);
  }

  Fate add_any(std::span<const uint32_t> ids, uint32_t outcodes) {
    if ((outcodes & outcode::kNotFinite) != 0) return Fate::kOutsideView;
    box_ = kNoPixels;
    front_facing_ = true;
    const float size_px = outputs_.point_size == kNone ? 1 : vertices_.point_sizes[ids[0]];
    if (ids.size() == 1) {
      add_point(vertices_.projected[ids[0]].point, size_px);
      if (!box_.empty()) return Fate::kRasterised;
      return outcodes == 0 ? Fate::kBetweenSamples : Fate::kOutsideView;
    }
    const ClippedPolygon polygon = outline(ids, outcodes);
    if (polygon.count < ids.size()) return Fate::kOutsideView;
    if (ids.size() == 2) {
      add_line(polygon.corners[0].point, polygon.corners[1].point);
    } else if (!add_polygon(polygon, size_px)) {
      return Fate::kFacingAway;
    }
    if (box_.empty()) return outcodes == 0 ? Fate::kBetweenSamples : Fate::kOutsideView;
    if ((outcodes & outcode::kCutting) != 0) ++counts_.clipped;
    return Fate::kRasterised;
  }

  // False if it is culled.
  bool add_polygon(const ClippedPolygon& polygon, float point_size_px) {
    const auto point = [&](size_t i) { return polygon.corners[i % polygon.count].point; };
    int64_t area = 0;
    for (size_t i = 2; i < polygon.count; ++i) {
      area += doubled_area(snap(point(0)), snap(point(i - 1)), snap(point(i)));
    }
    if (culls(area)) return false;
    front_facing_ = faces_front(area);
    for (size_t i = 0; i < polygon.count; ++i) {
      if (raster_.polygon_mode == VK_POLYGON_MODE_LINE) {
        add_line(point(i), point(i + 1));
      } else if (raster_.polygon_mode == VK_POLYGON_MODE_POINT) {
        add_point(point(i), point_size_px);
      } else if (i >= 2) {
        add_piece({point(0), point(i - 1), point(i)});
      }
    }
    return true;
  }

  void add_point(const ScreenPoint& centre, float size_px) {
    const float half_px = std::fmax(size_px, 1.0F) / 2;
    add_rectangle({centre.x_px - half_px, centre.y_px, centre.depth},
                  {centre.x_px + half_px, centre.y_px, centre.depth}, 0, half_px);
  }

  void add_line(const ScreenPoint& from, const ScreenPoint& to) {
    const float length_px = std::hypot(to.x_px - from.x_px, to.y_px - from.y_px);
    if (length_px == 0) return;
    const float along_x = (to.x_px - from.x_px) / length_px;
    const float along_y = (to.y_px - from.y_px) / length_px;
    if (raster_.line_mode == VK_LINE_RASTERIZATION_MODE_BRESENHAM_EXT) {
      // Its width is in whole pixels, along the axis that it moves less on.
      const float half_px = std::fmax(std::round(raster_.line_width), 1.0F) / 2;
      const bool flat = std::abs(along_x) >= std::abs(along_y);
      return add_rectangle(from, to, flat ? 0 : half_px, flat ? half_px : 0);
    }
    // A smooth line fades out over half a pixel all round.
    const float fade_px =
        raster_.line_mode == VK_LINE_RASTERIZATION_MODE_RECTANGULAR_SMOOTH_EXT ? 0.5F : 0;
    const float half_px = raster_.line_width / 2 + fade_px;
    add_rectangle({from.x_px - along_x * fade_px, from.y_px - along_y * fade_px, from.depth},
                  {to.x_px + along_x * fade_px, to.y_px + along_y * fade_px, to.depth},
                  -along_y * half_px, along_x * half_px);
  }

  void add_rectangle(const ScreenPoint& from, const ScreenPoint& to, float side_x_px,
                     float side_y_px) {
    const auto beside = [&](const ScreenPoint& point, float sign) {
      const auto limited = [](float px) { return std::fmin(std::fmax(px, kLowestPx), kHighestPx); };
      return ScreenPoint{limited(point.x_px + sign * side_x_px),
                         limited(point.y_px + sign * side_y_px), point.depth};
    };
    add_piece({beside(from, -1), beside(to, -1), beside(to, 1)});
    add_piece({beside(from, -1), beside(to, 1), beside(from, 1)});
  }

  void add_piece(std::array<ScreenPoint, 3> corners) {
    const std::array snapped = {snap(corners[0]), snap(corners[1]), snap(corners[2])};
    const int64_t area = doubled_area(snapped[0], snapped[1], snapped[2]);
    const PixelRect box =
        intersect(sampled_box(snapped[0], snapped[1], snapped[2], pattern_), draw_.bounds);
    if (area == 0 || box.empty()) return;
    if (area < 0) std::swap(corners[1], corners[2]);
    binner_.add({corners, ordinal_, front_facing_}, box, layer_);
    box_ = enclose(box_, box);
  }

  void count_extent() {
    const auto longer_px = static_cast<uint32_t>(std::max(box_.width(), box_.height()));
    const size_t size_class = std::bit_width((longer_px - 1) / 2);
    ExtentSums& sums = counts_.extents[std::min(size_class, counts_.extents.size() - 1)];
    const auto width_px = static_cast<float>(box_.width());
    const auto height_px = static_cast<float>(box_.height());
    sums = {sums.count + 1, sums.width_px + width_px, sums.height_px + height_px,
            sums.area_px + width_px * height_px};
  }

  const PreparedDraw& draw_;
  const RasterState raster_;
  const PlacementOutputs& outputs_;
  const ClipVolume volume_;
  const SamplePattern pattern_;
  JobVertices& vertices_;
  Binner& binner_;
  GeometryCounts& counts_;

  // Of the primitive at hand.
  uint32_t layer_;
  uint16_t ordinal_ = 0;
  bool front_facing_ = true;
  PixelRect box_;
};

}  // namespace

void set_up_primitives(const Job& job, std::span<const uint32_t> corners,
                       uint32_t instance_vertices, JobVertices& vertices, Binner& binner,
                       GeometryCounts& counts) {
  vertices.survives.assign(size_t{instance_vertices} * job.instances, 0);
  PrimitiveSetup setup(job, vertices, binner, counts);
  switch (job.draw->assemblies[job.range].corners()) {
    case 1:
      setup.add_all<1>(job, corners, instance_vertices);
      break;
    case 2:
      setup.add_all<2>(job, corners, instance_vertices);
      break;
    default:
      setup.add_all<3>(job, corners, instance_vertices);
  }
  counts.surviving_vertices +=
      std::accumulate(vertices.survives.begin(), vertices.survives.end(), uint32_t{0});
}

}  // namespace tilecast::frontend
