// Tilers have no copy engine: what writes an image is drawn, and the rest is a small kernel.
#include <algorithm>

#include "tile_model/passes/passes.h"
#include "tile_model/tiles/attachments.h"

namespace tilecast {
namespace {

double count_pixels(const TransferEnd& end) {
  return static_cast<double>(end.extent.width) * end.extent.height * end.extent.depth *
         std::max(end.subresource.layerCount, 1U);
}

double count_samples(const TransferEnd& end, const PricingContext& context) {
  const std::vector<ImageWork>& images = context.workload.images;
  return end.image < images.size()
             ? hardware_samples(images[end.image].image.samples, context.gpu.tiles)
             : 1;
}

double stored_bytes(const TransferEnd& end, const PricingContext& context) {
  const bool image = end.image < context.stored_shares.size();
  return static_cast<double>(end.size_bytes) * count_samples(end, context) *
         (image ? context.stored_shares[end.image] : 1);
}

Demand transfer_demand(const Transfer& transfer, const PricingContext& context) {
  const Gpu& gpu = context.gpu;
  const Rates& rates = context.rates;
  Demand demand;
  demand.dram = {stored_bytes(transfer.source, context),
                 stored_bytes(transfer.destination, context)};
  demand.l2_bytes = static_cast<double>(transfer.source.size_bytes);
  demand.busy[Unit::kFixedCost] = gpu.geometry.draw_cycles * rates.cycle_ms;
  if (transfer.destination.image == kNone) return demand;
  const double pixels = count_pixels(transfer.destination);
  demand.busy[Unit::kTileMemory] = pixels / gpu.tiles.write_pixels_per_cycle * rates.core_cycle_ms;
  if (transfer.kind == TransferKind::kClear) return demand;
  const double samples = count_samples(transfer.source, context);
  demand.shader_ms = pixels * samples / gpu.core.texture.per_cycle * rates.core_cycle_ms;
  demand.busy[Unit::kTexture] = demand.shader_ms;
  return demand;
}

}  // namespace

PassEstimate price_transfer_pass(const PassWork& pass, const PricingContext& context) {
  PassEstimate estimate;
  if (pass.transfers.empty()) return estimate;
  Cost phase;
  bool draws = false;
  estimate.transfers.reserve(pass.transfers.size());
  for (const Transfer& transfer : pass.transfers) {
    Cost& cost = estimate.transfers.emplace_back();
    add_demand(cost, transfer_demand(transfer, context), context.rates);
    finish(cost);
    add_cost(phase, cost);
    draws |= transfer.destination.image != kNone;
  }
  const double core_ms = phase.time_ms;
  const Scheduling& schedule = context.gpu.schedule;
  add_time(estimate.overhead, Unit::kFixedCost,
           (draws ? schedule.pass_us : schedule.transfer_us) * 1e-3);
  add_cost(phase, estimate.overhead);
  set_phase(estimate, Queue::kTransfer, phase, core_ms, context.gpu);
  if (draws) estimate.phase(Queue::kTransfer).runs_on = Queue::kFragment;
  return estimate;
}

}  // namespace tilecast
