// A render pass is a geometry phase and then a fragment phase. In each, draws take their turns and
// a draw's units work side by side.
#include <algorithm>
#include <optional>

#include "tile_model/geometry/geometry_flow.h"
#include "tile_model/passes/fragment_demand.h"
#include "tile_model/passes/passes.h"
#include "tile_model/pricing/cache_contents.h"
#include "tile_model/tiles/direct_traffic.h"
#include "tile_model/tiles/layout.h"
#include "tile_model/tiles/tile_balance.h"
#include "tile_model/visibility/visibility.h"

namespace tilecast {
namespace {

class RenderPassPricer {
 public:
  RenderPassPricer(uint32_t index, PassEstimate& estimate, const PricingContext& context)
      : pass_(context.workload.passes[index]),
        estimate_(estimate),
        context_(context),
        gpu_(context.gpu),
        rates_(context.rates) {
    estimate.layout = choose_layout(pass_, context);
    estimate.attachments.resize(pass_.attachments.size());
    estimate.draws.resize(pass_.draws.size());
    tiles_ = context.cache.tiles_of(pass_, estimate.layout);
    if (estimate.layout.mode == RenderMode::kDirect)
      direct_.emplace(pass_, *tiles_, estimate, context);
    resolve_visibility({pass_, context.traits, context.histories[index], gpu_.fragment,
                        estimate.layout, estimate.draws});
  }

  void price() {
    spread_ms_.reserve(pass_.draws.size());
    for (size_t index = 0; index < pass_.draws.size(); ++index) add_draw(index);

    Cost overhead;
    if (direct_) {
      add_demand(overhead, direct_->add_clears_and_resolves(), rates_);
    } else {
      add_tile_traffic(overhead);
    }
    add_clear_commands(overhead);
    // Hiding stores behind shading cannot make DRAM faster than it is.
    const double bytes = fragment_.dram.total_bytes() + overhead.dram.total_bytes();
    extend_to(overhead, Unit::kDram, bytes * rates_.dram_byte_ms);
    if (!gpu_.fragment.shared_rasteriser) {
      extend_to(overhead, Unit::kImbalance, scheduled_tiles_ms(*tiles_, spread_ms_, gpu_.cores));
    }
    // Vertices can be shaded while cores only write tiles back or wait for the last one.
    const double fragment_core_ms = fragment_.time_ms;

    const double start_ms = gpu_.schedule.pass_us * 1e-3 * estimate_.layout.rounds / 2;
    add_time(overhead, Unit::kFixedCost, start_ms);
    add_cost(fragment_, overhead);
    if (!pass_.draws.empty()) {
      add_time(overhead, Unit::kFixedCost, start_ms);
      add_time(estimate_.layout.sorts_primitives ? geometry_ : fragment_, Unit::kFixedCost,
               start_ms);
    }
    estimate_.overhead = overhead;
    set_phase(estimate_, Queue::kGeometry, geometry_, geometry_core_ms_, gpu_);
    set_phase(estimate_, Queue::kFragment, fragment_, fragment_core_ms, gpu_);
  }

 private:
  void add_draw(size_t index) {
    const DrawWork& work = pass_.draws[index];
    DrawEstimate& draw = estimate_.draws[index];
    GeometryDemand demand = geometry_demand(work, estimate_.layout, draw, context_);
    Demand& rendering = demand.rendering;
    const uint32_t tiles = index < tiles_->draws.size() ? tiles_->draws[index].tiles : 0;
    add_fragments(rendering, pass_, work, direct_ ? std::min(tiles, 1U) : tiles, draw, context_);
    if (direct_) rendering.dram += direct_->add_draw(work);

    draw.geometry_ms = add_demand(draw, demand.binning, rates_).ms;
    add_cost(geometry_, draw);
    Cost fragments;
    draw.fragment_ms = add_demand(fragments, rendering, rates_).ms;
    add_cost(fragment_, fragments);
    add_cost(draw, fragments);
    finish(draw);
    geometry_core_ms_ += demand.binning.shader_ms;
    spread_ms_.push_back(std::max(
        {rendering.shader_ms, rendering.busy[Unit::kRasteriser], rendering.busy[Unit::kBlend]}));
  }

  // A tile is loaded before it is shaded. A core writes one tile back while it shades the next, so
  // only tiles with little to shade wait for that; a bin must be stored before the next can start.
  void add_tile_traffic(Cost& overhead) {
    const TileTraffic traffic = tile_traffic(pass_, *tiles_, estimate_, context_);
    add_demand(overhead, traffic.loads, rates_);
    const DemandTime stores = add_demand(overhead, traffic.stores, rates_);
    if (estimate_.layout.mode != RenderMode::kTiles) return;
    const double beside_ms = stores.ms * traffic.busy_share;
    const double sum_ms = beside_ms + fragment_.time_ms;
    const double hidden_ms =
        sum_ms - rates_.overlapped_ms(std::max(beside_ms, fragment_.time_ms), sum_ms);
    overhead.time_ms -= hidden_ms;
    overhead.limiting[stores.limit] -= hidden_ms;
  }

  // Each is drawn as a rectangle.
  void add_clear_commands(Cost& overhead) const {
    for (const AttachmentClear& clear : pass_.clears) {
      const VkExtent2D& size = clear.rect.rect.extent;
      const double pixels = static_cast<double>(size.width) * size.height * clear.rect.layerCount;
      add_time(overhead, Unit::kBlend,
               pixels / gpu_.fragment.pixels_per_cycle * rates_.core_cycle_ms);
    }
  }

  void extend_to(Cost& overhead, Unit unit, double phase_ms) const {
    const double missing_ms = std::max(0.0, phase_ms - fragment_.time_ms - overhead.time_ms);
    overhead.time_ms += missing_ms;
    overhead.limiting[unit] += missing_ms;
  }

  const PassWork& pass_;
  PassEstimate& estimate_;
  const PricingContext& context_;
  const Gpu& gpu_;
  const Rates& rates_;
  std::shared_ptr<const TileSummary> tiles_;
  std::optional<DirectTraffic> direct_;
  Cost geometry_;
  Cost fragment_;
  double geometry_core_ms_ = 0;
  std::vector<double> spread_ms_;  // by draw
};

}  // namespace

PassEstimate price_render_pass(uint32_t index, const PricingContext& context) {
  PassEstimate estimate;
  const PassWork& pass = context.workload.passes[index];
  if (!pass.attachments.empty() || !pass.draws.empty())
    RenderPassPricer(index, estimate, context).price();
  return estimate;
}

}  // namespace tilecast
