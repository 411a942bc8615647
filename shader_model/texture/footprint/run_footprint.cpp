#include "shader_model/texture/footprint/run_footprint.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "shader_model/texture/footprint/line_boxes.h"

namespace tilecast::shader {
namespace {

constexpr int kLineNumberBits = 44;
constexpr float kMostTexelsPerPixel = 0x1p16F;
// Lets a ratio that rounding has pushed just past a whole number keep that many probes.
constexpr float kProbeTolerance = 0.05F;

// The area of a lane's pixel in texels of the first level, or of the fetched one.
float pixel_area(const ImageAccess& access, const Lookup& lookup, size_t lane) {
  const float ux = lookup.ddx[0][lane];
  if (access.texture.dimensions() == 1) return std::abs(ux);
  const float vx = lookup.ddx[1][lane];
  const float area = std::abs(ux * lookup.ddy[1][lane] - vx * lookup.ddy[0][lane]);
  // Vertices and invocations come in rows instead of quads; take the rows to be as far apart.
  constexpr float kFlatness = 1e-3F;
  const float square = ux * ux + vx * vx;
  return area > kFlatness * square ? area : square;
}

float area_at_level(const ImageAccess& access, float area, uint32_t level) {
  if (access.op.kind != ImageOpKind::kFetch) {
    area /= static_cast<float>(1U << (access.texture.dimensions() == 1 ? level : 2 * level));
  }
  return area < kMostTexelsPerPixel ? area : kMostTexelsPerPixel;
}

// Each quad's first active lane speaks for the others.
void sum_filters(const ImageAccess& access, const Lookup& lookup, RunFootprint& run) {
  const bool filters = access.op.kind == ImageOpKind::kSample;
  const bool volume = access.texture.dimensions() == 3;
  const float bytes_per_texel = line_layout(access.texture).bytes_per_texel;
  uint32_t groups = 0;
  run.first_layer = std::numeric_limits<int32_t>::max();
  for (size_t quad = 0; quad < lookup.lanes; quad += kQuadLanes) {
    uint32_t active = 0;
    for (size_t i = 0; i < kQuadLanes; ++i) active |= uint32_t{lookup.level[quad + i] >= 0} << i;
    if (active == 0) continue;
    const size_t lane = quad + std::countr_zero(active);
    const auto lanes = static_cast<float>(std::popcount(active));
    const auto level = static_cast<uint32_t>(lookup.level[lane]);
    const uint32_t levels = lookup.level[lane] > static_cast<float>(level) ? 2 : 1;
    const float probes = std::ceil(lookup.anisotropy[lane] - kProbeTolerance);
    const float area = pixel_area(access, lookup, lane);
    run.filters.add({1, filters && lookup.linear[lane] != 0 ? 1.0 : 0.0, double(levels), probes,
                     lookup.level[lane], area_at_level(access, area, level)},
                    lanes);
    for (uint32_t read = level; read < level + levels; ++read) {
      // Slices are far apart in memory, so a volume's samples are taken not to overlap.
      const float texels = volume ? kMostTexelsPerPixel : area_at_level(access, area, read);
      const float most_bytes = 2 * kQuadLanes * kTextureLineBytes * probes;
      run.levels[read].covered_bytes += lanes * std::min(texels * bytes_per_texel, most_bytes);
    }
    groups |= 1U << (quad / kLineGroupLanes);
    run.first_layer = std::min(run.first_layer, lookup.layer[lane]);
    run.last_layer = std::max(run.last_layer, lookup.layer[lane]);
  }
  run.groups = std::popcount(groups);
}

void touch_lines(const ImageAccess& access, const Lookup& lookup, uint32_t level, uint32_t image,
                 LineHistory& history, LevelFootprint& footprint) {
  const LineLayout layout = line_layout(access.texture);
  const auto [width, height, depth] = access.texture.shape(level).size;
  const uint64_t lines_across = (width - 1) / layout.texels[0] + 1;
  footprint.layer_bytes = static_cast<float>(lines_across * ((height - 1) / layout.texels[1] + 1) *
                                             depth * kTextureLineBytes);
  const uint64_t first_line = (uint64_t{image} * kMaxTextureLevels + level) << kLineNumberBits;
  Taps taps;
  place_taps(access, lookup, level, taps);
  LineBoxes boxes;
  find_line_boxes(access, lookup, level, taps, layout, boxes);

  LineCounts counts;
  for (uint32_t quad = 0; quad < taps.lanes; quad += kQuadLanes) {
    const auto touch = [&](int32_t x, int32_t y) {
      history.touch(first_line + y * lines_across + x, quad / kLineGroupLanes, counts);
    };
    const int32_t* members = &taps.members[quad];
    if ((members[0] | members[1] | members[2] | members[3]) == 0) continue;
    if (boxes.scattered[quad] == 0) {
      const size_t lane = std::find(members, members + kQuadLanes, -1) - taps.members.data();
      for (int32_t y = boxes.first[1][lane]; y <= boxes.last[1][lane]; ++y) {
        for (int32_t x = boxes.first[0][lane]; x <= boxes.last[0][lane]; ++x) touch(x, y);
      }
      continue;
    }
    for (uint32_t lane = quad; lane < quad + kQuadLanes; ++lane) {
      for (uint32_t corner = 0; corner < taps.corners && taps.members[lane] != 0; ++corner) {
        touch(taps.x[corner][lane] / layout.texels[0], taps.row[corner][lane] / layout.texels[1]);
      }
    }
  }
  footprint.lines = counts;
}

}  // namespace

void FilterSums::add(const FilterSums& other, double weight) {
  lanes += weight * other.lanes;
  linear += weight * other.linear;
  levels += weight * other.levels;
  probes += weight * other.probes;
  level += weight * other.level;
  texels += weight * other.texels;
}

RunFootprint measure_run(const ImageAccess& access, uint32_t image, LineHistory& history) {
  Lookup lookup;
  locate(access, LookupPurpose::kFootprint, lookup);
  RunFootprint run;
  run.level_mask = lookup.levels;
  sum_filters(access, lookup, run);
  history.begin_run();
  for (uint32_t levels = lookup.levels; levels != 0; levels &= levels - 1) {
    const uint32_t level = std::countr_zero(levels);
    touch_lines(access, lookup, level, image, history, run.levels[level]);
  }
  return run;
}

}  // namespace tilecast::shader
