#include "tile_model/geometry/geometry_flow.h"

#include <algorithm>
#include <cmath>

namespace tilecast {
namespace {

using shader::VariantKind;

constexpr double kPositionBytes = 16;

double share_of(double part, double whole) { return whole > 0 ? std::min(part / whole, 1.0) : 0; }

// How the rasterised primitives fall on tiles.
struct Binning {
  double tile_primitives = 0;  // (primitive, tile) pairs
  double list_entries = 0;
  double reshaded = 0;  // primitives whose vertices are shaded again in each tile
  double reshaded_tile_primitives = 0;
};

Binning bin_primitives(const GeometryCounts& counts, const TileLayout& layout,
                       const GeometryEngine& engine) {
  Binning binning;
  uint32_t size_px = 1;
  for (const ExtentSums& extents : counts.extents) {
    size_px *= 2;
    if (extents.count == 0) continue;
    const double tiles = static_cast<double>(layout.columns) * layout.rows;
    const double pairs =
        std::min(tile_overlaps(extents, layout.width_px, layout.height_px), tiles * extents.count);
    binning.tile_primitives += pairs;
    const bool in_larger_list = engine.hierarchical_lists && size_px > layout.width_px;
    binning.list_entries +=
        in_larger_list ? std::min(pairs, tile_overlaps(extents, size_px, size_px)) : pairs;
    if (engine.flow == GeometryFlow::kReshaded ||
        (engine.flow == GeometryFlow::kDeferred && size_px <= engine.deferred_up_to_px)) {
      binning.reshaded += extents.count;
      binning.reshaded_tile_primitives += pairs;
    }
  }
  return binning;
}

class GeometryPricer {
 public:
  GeometryPricer(const DrawWork& draw, DrawEstimate& estimate, const PricingContext& context)
      : draw_(draw),
        counts_(draw.geometry),
        engine_(context.gpu.geometry),
        estimate_(estimate),
        context_(context),
        vertices_(engine_.reuse == VertexReuse::kFifo ? counts_.vertices_after_fifo32
                                                      : counts_.vertices_in_groups_of_4),
        surviving_share_(share_of(counts_.surviving_vertices, counts_.distinct_vertices)) {}

  GeometryDemand unsorted(const TileLayout& layout) {
    const double bins = static_cast<double>(layout.columns) * layout.rows;
    GeometryDemand demand;
    shade(demand.rendering, VariantKind::kMain, bins);
    fetch(demand.rendering, bins, bins);
    assemble(demand.rendering, bins);
    set_up(demand.rendering, counts_.rasterised);
    return demand;
  }

  GeometryDemand sorted(const TileLayout& layout) {
    const Binning binning = bin_primitives(counts_, layout, engine_);
    const double stored_share =
        surviving_share_ * (1 - share_of(binning.reshaded, counts_.rasterised));
    GeometryDemand demand;
    shade_before_binning(demand.binning, stored_share);
    assemble(demand.binning, 1);
    demand.binning.busy[Unit::kTiler] +=
        binning.list_entries * engine_.list_entry_cycles * context_.rates.cycle_ms;
    const double list_bytes = binning.list_entries * engine_.list_entry_bytes;
    move(demand.binning, {0, list_bytes});

    // Varyings are read only for primitives that reach the shader.
    const double shaded_share = share_of(estimate_.quads_shaded, draw_.fragments.quads.rasterised);
    const double stored_bytes = kPositionBytes + counts_.varying_bytes * shaded_share;
    move(demand.rendering, {list_bytes + vertices_ * stored_share * stored_bytes, 0});
    if (binning.reshaded > 0 && counts_.rasterised > 0) {
      const double runs = surviving_share_ * binning.reshaded_tile_primitives / counts_.rasterised;
      shade(demand.rendering, VariantKind::kMain, runs);
      // Neighbouring tiles find the attributes in the L2 cache.
      fetch(demand.rendering, surviving_share_ - stored_share, surviving_share_ - stored_share);
    }
    set_up(demand.rendering, binning.tile_primitives);
    return demand;
  }

 private:
  void shade_before_binning(Demand& demand, double stored_share) {
    const double stored_varying_bytes = vertices_ * stored_share * counts_.varying_bytes;
    if (engine_.flow == GeometryFlow::kWholeShader) {
      shade(demand, VariantKind::kMain, 1);
      fetch(demand, 1, 1);
    } else {
      shade(demand, VariantKind::kPosition, 1);
      if (stored_varying_bytes > 0) shade(demand, VariantKind::kVarying, stored_share);
      fetch(demand, 1, stored_share);
    }
    // The tiler reads positions from memory, so even culled ones are written.
    const double positions = engine_.flow == GeometryFlow::kPositionFirst ? 1 : stored_share;
    move(demand, {0, vertices_ * positions * kPositionBytes + stored_varying_bytes});
  }

  // `runs` is the mean for each vertex, as are the arguments of fetch().
  void shade(Demand& demand, VariantKind kind, double runs) {
    const double threads = vertices_ * runs;
    const ShaderId consumer = context_.workload.states[draw_.state].fragment_shader;
    const ShaderCost cost = add_shader(
        demand,
        {draw_.vertex, kind, consumer, kNone, threads, static_cast<double>(draw_.sub_draws)},
        context_);
    const double access_ms =
        threads * vector_accesses(kind) * engine_.vertex_cycles * context_.rates.core_cycle_ms;
    demand.shader_ms += access_ms;
    demand.busy[Unit::kLoadStore] += access_ms;
    estimate_.vertices_shaded += threads;
    estimate_.vertex_shading_ms += cost.time_ms + access_ms;
    estimate_.texture_bytes += cost.texture_bytes;
    if (cost.estimate.registers >= estimate_.vertex.registers) estimate_.vertex = cost.estimate;
  }

  // Each vertex has an address of its own, so its attributes and outputs do not coalesce.
  double vector_accesses(VariantKind kind) const {
    const auto vectors = [](double bytes) { return std::ceil(bytes / kPositionBytes); };
    const double position = kind == VariantKind::kVarying ? 0 : 2;
    return position + (kind == VariantKind::kPosition ? 0 : 1 + vectors(counts_.varying_bytes));
  }

  double position_fetch_share() const {
    return share_of(counts_.position_fetch_bytes, counts_.all_fetch_bytes);
  }

  void fetch(Demand& demand, double position_runs, double other_runs) {
    const double share =
        position_fetch_share() * position_runs + (1 - position_fetch_share()) * other_runs;
    move(demand, {counts_.distinct_fetch_bytes * share + counts_.index_bytes * position_runs, 0});
  }

  void assemble(Demand& demand, double times) const {
    const double cycles = vertices_ * engine_.position_cycles +
                          static_cast<double>(counts_.primitives) * engine_.primitive_cycles +
                          counts_.clipped * engine_.clip_cycles +
                          draw_.sub_draws * engine_.draw_cycles;
    demand.busy[Unit::kTiler] += times * cycles * context_.rates.cycle_ms;
  }

  void set_up(Demand& demand, double tile_primitives) const {
    demand.busy[Unit::kRasteriser] +=
        tile_primitives * context_.gpu.fragment.primitive_cycles * tile_cycle_ms(context_);
  }

  void move(Demand& demand, const Traffic& bytes) {
    demand.dram += bytes;
    estimate_.geometry_bytes += bytes.total_bytes();
  }

  const DrawWork& draw_;
  const GeometryCounts& counts_;
  const GeometryEngine& engine_;
  DrawEstimate& estimate_;
  const PricingContext& context_;
  double vertices_;  // shaded in one run over the draw
  double surviving_share_;
};

}  // namespace

GeometryDemand geometry_demand(const DrawWork& draw, const TileLayout& layout,
                               DrawEstimate& estimate, const PricingContext& context) {
  GeometryPricer pricer(draw, estimate, context);
  return layout.sorts_primitives ? pricer.sorted(layout) : pricer.unsorted(layout);
}

}  // namespace tilecast
