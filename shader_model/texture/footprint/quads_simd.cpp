#include <algorithm>
#include <limits>

#include "base/memory_line.h"
#include "base/simd.h"
#include "shader_model/texture/footprint/quads.h"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "shader_model/texture/footprint/quads_simd.cpp"
#include <hwy/foreach_target.h>

#include "shader_model/texture/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tilecast::shader::HWY_NAMESPACE::texturing {
namespace {

// A quad at the right mip level spans no more texels than this, however it is turned.
constexpr float kWidestCompactQuad = 5;
constexpr float kLongestReach = 16;
constexpr float kMostTexelsPerPixel = 0x1p16F;
// Lets a ratio that rounding has pushed just past a whole number keep that many probes.
constexpr float kProbeTolerance = 0.05F;
// A pixel this much thinner than it is long is taken to be a line.
constexpr float kFlatness = 1e-3F;

using QuadLanes = std::array<Floats, kQuadLanes>;

// Element n holds lane n of the quads from `quad` on. Lanes past the end are `missing`.
template <class T>
HWY_INLINE QuadLanes split_quads(const PerLane<T>& values, size_t quad, size_t lanes,
                                 float missing = 0) {
  QuadLanes v;
  for (size_t part = 0; part < kQuadLanes; ++part) {
    const size_t i = quad * kQuadLanes + part * kStep;
    v[part] = i < lanes ? BitCast(kF, load(values, i)) : floats(missing);
  }
  const Floats even[2] = {ConcatEven(kF, v[1], v[0]), ConcatEven(kF, v[3], v[2])};
  const Floats odd[2] = {ConcatOdd(kF, v[1], v[0]), ConcatOdd(kF, v[3], v[2])};
  return {ConcatEven(kF, even[1], even[0]), ConcatEven(kF, odd[1], odd[0]),
          ConcatOdd(kF, even[1], even[0]), ConcatOdd(kF, odd[1], odd[0])};
}

// Without an active lane the range is empty.
HWY_INLINE void store_range(const QuadLanes& values, const QuadLanes& levels, PerQuad<float>* ends,
                            size_t quad) {
  Floats low = floats(std::numeric_limits<float>::max());
  Floats high = Neg(low);
  for (size_t lane = 0; lane < kQuadLanes; ++lane) {
    const FloatMask active = levels[lane] >= Zero(kF);
    low = IfThenElse(And(active, values[lane] < low), values[lane], low);
    high = IfThenElse(And(active, values[lane] > high), values[lane], high);
  }
  Store(low, kF, &ends[0][quad]);
  Store(high, kF, &ends[1][quad]);
}

// Takes the derivatives and filter of each quad's first lane.
HWY_INLINE void store_pixel_shapes(const TextureAccess& access, const Lookup& lookup, size_t quad,
                                   Quads& quads) {
  const auto first = [&](const auto& values) { return split_quads(values, quad, lookup.lanes)[0]; };
  const bool line = access.texture.dimensions() == 1;
  const Floats ux = first(lookup.ddx[0]);
  const Floats uy = first(lookup.ddy[0]);
  const Floats vx = line ? Zero(kF) : first(lookup.ddx[1]);
  const Floats vy = line ? Zero(kF) : first(lookup.ddy[1]);
  const Floats square = ux * ux + vx * vx;
  const Floats area = Abs(ux * vy - vx * uy);
  // Vertices and invocations come in rows instead of quads; take the rows to be as far apart.
  Store(line ? Abs(ux) : IfThenElse(area > square * floats(kFlatness), area, square), kF,
        &quads.pixel_area[quad]);

  const Floats anisotropy = Max(first(lookup.anisotropy), floats(1));
  const Floats outermost = floats(0.5F) - floats(0.5F) / anisotropy;
  const FloatMask across = square > uy * uy + vy * vy;
  Store(Abs(IfThenElse(across, ux, uy)) * outermost, kF, &quads.probe_reach[0][quad]);
  Store(Abs(IfThenElse(across, vx, vy)) * outermost, kF, &quads.probe_reach[1][quad]);
  Store(Ceil(anisotropy - floats(kProbeTolerance)), kF, &quads.probes[quad]);
  Store(And(first(lookup.linear), floats(0.5F)), kF, &quads.filter_radius[quad]);
}

HWY_INLINE Floats area_at_level(const TextureAccess& access, Floats area, Floats level) {
  if (access.op.kind != ImageOpKind::kFetch) {
    const Floats side = to_floats(bit_at(to_ints(level)));
    area = area / (access.texture.dimensions() == 1 ? side : side * side);
  }
  return at_most(area, floats(kMostTexelsPerPixel));
}

HWY_INLINE void add_filters(const TextureAccess& access, size_t quad, Quads& quads) {
  const auto at = [&](const PerQuad<float>& values) { return Load(kF, &values[quad]); };
  const auto sum = [&](Floats values) { return GetLane(SumOfLanes(kF, at(quads.lanes) * values)); };
  const Floats level = Max(at(quads.level[1]), Zero(kF));
  const bool filters = access.op.kind == ImageOpKind::kSample;
  quads.filters.add({sum(floats(1)), filters ? 2 * sum(at(quads.filter_radius)) : 0,
                     sum(Ceil(level) - Floor(level) + floats(1)), sum(at(quads.probes)), sum(level),
                     sum(area_at_level(access, at(quads.pixel_area), level))},
                    1);
}

HWY_INLINE uint32_t quad_bits(FloatMask mask, size_t quad) {
  uint8_t bits[8] = {};
  StoreMaskBits(kF, mask, bits);
  return uint32_t{bits[0]} << quad;
}

// Sets the boxes along one axis, and gives the quads that one describes.
HWY_INLINE FloatMask box_axis(const TextureAccess& access, const Quads& quads, uint32_t level,
                              const LineLayout& layout, size_t axis, size_t quad,
                              LineBoxes& boxes) {
  const auto at = [&](const PerQuad<float>& values) { return Load(kF, &values[quad]); };
  const Axis wrapping = level_axis(access, level, axis);
  const Floats scale = floats(access.normalized() ? float(wrapping.size) : 1);
  const Floats low = at(quads.position[axis][0]) * scale;
  const Floats high = at(quads.position[axis][1]) * scale;
  const Floats reach = at_most(at(quads.probe_reach[axis]) * floats(1.0F / float(1 << level)),
                               floats(kLongestReach));
  const Floats radius = at(quads.filter_radius) + reach;
  // Offsets are constants nearly always.
  const Ints offset = ints(GetLane(integer_operand(access.op.offsets[axis], 0)));
  const Ints first = to_ints(Floor(low - radius)) + offset;
  const Ints last = to_ints(Floor(high + radius)) + offset;
  const Ints ends[2] = {Min(wrapping.wrapped(first), wrapping.wrapped(last)),
                        Max(wrapping.wrapped(first), wrapping.wrapped(last))};
  const Floats layer_start =
      axis == 0 ? Zero(kF) : at(quads.layer[0]) * floats(float(wrapping.size));
  for (size_t end = 0; end < 2; ++end) {
    Store(to_ints((layer_start + to_floats(ends[end])) / floats(float(layout.texels[axis]))), kI,
          &boxes.lines[axis][end][quad]);
  }
  const Floats span = Abs(high - low);
  return And(span <= floats(kWidestCompactQuad),
             to_floats(ends[1] - ends[0]) <= span + radius + radius + floats(1));
}

}  // namespace

void reduce(const TextureAccess& access, const Lookup& lookup, Quads& quads) {
  quads.count = (lookup.lanes / kQuadLanes + kStep - 1) / kStep * kStep;
  for (size_t quad = 0; quad < quads.count; quad += kStep) {
    const QuadLanes levels = split_quads(lookup.level, quad, lookup.lanes, kNoLevel);
    QuadLanes layers = split_quads(lookup.layer, quad, lookup.lanes);
    Floats lanes = Zero(kF);
    for (size_t lane = 0; lane < kQuadLanes; ++lane) {
      lanes += IfThenElseZero(levels[lane] >= Zero(kF), floats(1));
      layers[lane] = to_floats(BitCast(kI, layers[lane]));
    }
    Store(lanes, kF, &quads.lanes[quad]);
    store_range(levels, levels, quads.level, quad);
    store_range(layers, levels, quads.layer, quad);
    for (size_t axis = 0; axis < 2; ++axis) {
      const size_t present = axis < access.texture.dimensions() ? lookup.lanes : 0;
      store_range(split_quads(lookup.position[axis], quad, present), levels, quads.position[axis],
                  quad);
    }
    store_pixel_shapes(access, lookup, quad, quads);
    add_filters(access, quad, quads);
  }
}

void box_quads(const TextureAccess& access, const Quads& quads, uint32_t level,
               const LineLayout& layout, LineBoxes& boxes) {
  const Floats here = floats(float(level));
  const bool volume = access.texture.dimensions() == 3;
  Floats covered = Zero(kF);
  for (size_t quad = 0; quad < quads.count; quad += kStep) {
    const auto at = [&](const PerQuad<float>& values) { return Load(kF, &values[quad]); };
    const FloatMask members =
        And(at(quads.level[0]) < here + floats(1), at(quads.level[1]) > here - floats(1));
    if (AllFalse(kF, members)) continue;
    // Slices are far apart in memory, so a volume's samples are taken not to overlap.
    const Floats texels =
        volume ? floats(kMostTexelsPerPixel) : area_at_level(access, at(quads.pixel_area), here);
    const Floats most_bytes = floats(2 * kQuadLanes * kLineBytes) * at(quads.probes);
    covered += IfThenElseZero(members, at(quads.lanes)) *
               Min(texels * floats(layout.bytes_per_texel), most_bytes);

    FloatMask compact = And(at(quads.layer[0]) == at(quads.layer[1]),
                            at(quads.level[1]) - at(quads.level[0]) < floats(volume ? 0 : 1));
    for (size_t axis = 0; axis < 2; ++axis) {
      compact = And(compact, box_axis(access, quads, level, layout, axis, quad, boxes));
    }
    boxes.boxed |= quad_bits(And(compact, members), quad);
    boxes.scattered |= quad_bits(AndNot(compact, members), quad);
  }
  boxes.covered_bytes = GetLane(SumOfLanes(kF, covered));
}

}  // namespace tilecast::shader::HWY_NAMESPACE::texturing
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilecast::shader {

void reduce_to_quads(const TextureAccess& access, const Lookup& lookup, Quads& quads) {
  TILECAST_SIMD(texturing::reduce)(access, lookup, quads);
}

void find_line_boxes(const TextureAccess& access, const Quads& quads, uint32_t level,
                     const LineLayout& layout, LineBoxes& boxes) {
  TILECAST_SIMD(texturing::box_quads)(access, quads, level, layout, boxes);
}

}  // namespace tilecast::shader
#endif
