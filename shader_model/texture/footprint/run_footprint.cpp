#include "shader_model/texture/footprint/run_footprint.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include "base/memory_line.h"
#include "shader_model/texture/taps.h"

namespace tilecast::shader {
namespace {

constexpr int kLineNumberBits = 44;
constexpr uint32_t kGroupQuads = kLineGroupLanes / kQuadLanes;

LineLayout line_layout(const Texture::Levels& texture) {
  const FormatInfo& format = texture.format();
  // Hardware pads texels of three bytes to four, and keeps a pixel's samples together.
  const uint32_t stored_bytes = std::bit_ceil(std::min<uint64_t>(
      uint64_t{format.block_bytes} * std::max(texture.view().samples, 1U), kLineBytes));
  const uint32_t blocks = kLineBytes / stored_bytes;
  const uint32_t down = texture.dimensions() == 1 ? 1 : 1U << (std::countr_zero(blocks) / 2);
  return {{int32_t(blocks / down * format.block_width), int32_t(down * format.block_height)},
          float(stored_bytes) / float(format.block_width * format.block_height)};
}

// The lines of one level, as the history numbers them.
struct LevelLines {
  LineHistory& history;
  uint64_t first_line = 0;
  uint64_t lines_across = 0;
  LineCounts counts;
  std::array<uint64_t, 4> recent{};

  // Most touches repeat one that the same group has just made, and can skip the history.
  void touch(int32_t x, int32_t y, uint32_t quad) {
    const uint64_t line = first_line + y * lines_across + x;
    const uint32_t group = quad / kGroupQuads;
    const uint64_t tag = line * kImageOpLanes + group + 1;
    if (std::exchange(recent[x % 2U + y % 2U * 2], tag) != tag) history.touch(line, group, counts);
  }
};

void touch_boxes(const LineBoxes& boxes, LevelLines& lines) {
  const auto& [across, down] = boxes.lines;
  for (uint32_t quads = boxes.boxed; quads != 0; quads &= quads - 1) {
    const uint32_t quad = std::countr_zero(quads);
    for (int32_t y = down[0][quad]; y <= down[1][quad]; ++y) {
      for (int32_t x = across[0][quad]; x <= across[1][quad]; ++x) lines.touch(x, y, quad);
    }
  }
}

void touch_taps(const Taps& taps, uint32_t quads, const LineLayout& layout, LevelLines& lines) {
  for (; quads != 0; quads &= quads - 1) {
    const uint32_t quad = std::countr_zero(quads);
    for (uint32_t lane = quad * kQuadLanes; lane < (quad + 1) * kQuadLanes; ++lane) {
      for (uint32_t corner = 0; corner < taps.corners && taps.members[lane] != 0; ++corner) {
        lines.touch(taps.x[corner][lane] / layout.texels[0],
                    taps.row[corner][lane] / layout.texels[1], quad);
      }
    }
  }
}

void note_groups_and_layers(const Quads& quads, RunFootprint& run) {
  uint32_t groups = 0;
  float first_layer = std::numeric_limits<float>::max();
  float last_layer = 0;
  for (uint32_t quad = 0; quad < quads.count; ++quad) {
    groups |= uint32_t{quads.lanes[quad] > 0} << (quad / kGroupQuads);
    first_layer = std::min(first_layer, quads.layer[0][quad]);
    last_layer = std::max(last_layer, quads.layer[1][quad]);
  }
  run.groups = std::popcount(groups);
  run.first_layer = static_cast<int32_t>(std::min(first_layer, last_layer));
  run.last_layer = static_cast<int32_t>(last_layer);
}

}  // namespace

RunFootprint measure_run(const TextureAccess& access, uint32_t image, LineHistory& history) {
  Lookup lookup;
  locate(access, LookupPurpose::kFootprint, lookup);
  Quads quads;
  reduce_to_quads(access, lookup, quads);
  RunFootprint run{.filters = quads.filters, .level_mask = lookup.levels};
  note_groups_and_layers(quads, run);

  const LineLayout layout = line_layout(access.texture);
  history.begin_run();
  for (uint32_t levels = lookup.levels; levels != 0; levels &= levels - 1) {
    const uint32_t level = std::countr_zero(levels);
    const auto [width, height, depth] = access.texture.shape(level).size;
    LevelLines lines{history, (uint64_t{image} * kMaxTextureLevels + level) << kLineNumberBits,
                     static_cast<uint64_t>((width - 1) / layout.texels[0] + 1)};
    LineBoxes boxes;
    find_line_boxes(access, quads, level, layout, boxes);
    touch_boxes(boxes, lines);
    if (boxes.scattered != 0) {
      Taps taps;
      place_taps(access, lookup, level, taps);
      touch_taps(taps, boxes.scattered, layout, lines);
    }
    const uint64_t layer_lines = lines.lines_across * ((height - 1) / layout.texels[1] + 1) * depth;
    run.levels[level] = {lines.counts, boxes.covered_bytes, float(layer_lines * kLineBytes)};
  }
  return run;
}

}  // namespace tilecast::shader
