#include "tile_model/tiles/direct_traffic.h"

#include <algorithm>

#include "tile_model/tiles/layout.h"

namespace tilecast {

DirectTraffic::DirectTraffic(const PassWork& pass, const TileSummary& tiles, PassEstimate& estimate,
                             const PricingContext& context)
    : pass_(pass), estimate_(estimate), context_(context), shares_(pass.attachments.size()) {
  for (size_t index = 0; index < shares_.size(); ++index) {
    shares_[index] =
        compress(pass.attachments[index], estimate.layout, estimate.attachments[index], context);
  }
  double accesses = 0;
  for (const DrawWork& draw : pass.draws) accesses += draw.fragments.pixels_depth_passed;
  const double repeats =
      accesses - static_cast<double>(tiles.touched_cells) * kCellSidePx * kCellSidePx;
  if (repeats > 0) missed_share_ -= context.gpu.bins.direct_cache_share * repeats / accesses;
}

Traffic DirectTraffic::record(uint32_t attachment, const Traffic& bytes) {
  estimate_.attachments[attachment].loaded_bytes += bytes.read_bytes;
  estimate_.attachments[attachment].stored_bytes += bytes.write_bytes;
  return bytes;
}

Traffic DirectTraffic::add_draw(const DrawWork& draw) {
  const double passed = static_cast<double>(draw.fragments.samples_passed) * missed_share_;
  Traffic total;
  for_each_target(pass_, draw, [&](uint32_t index) {
    const Traffic bytes = sample_traffic(pass_.attachments[index], context_.traits[draw.state]);
    const double samples = passed * shares_[index];
    total += record(index, {bytes.read_bytes * samples, bytes.write_bytes * samples});
  });
  for (const uint32_t index : pass_.subpasses[draw.subpass].inputs) {
    if (index == kNone) continue;
    const double bytes = plane_bytes(pass_.attachments[index].format, true, false);
    total += record(index, {bytes * passed * shares_[index], 0});
  }
  return total;
}

Demand DirectTraffic::add_clears_and_resolves() {
  const Gpu& gpu = context_.gpu;
  const double pixels = area_pixels(pass_);
  Demand demand;
  for (uint32_t index = 0; index < pass_.attachments.size(); ++index) {
    const AttachmentBytes bytes = attachment_bytes(pass_, index, gpu.tiles);
    const bool compressed = estimate_.attachments[index].uncompressed == CompressionLoss::kNone;
    // A clear is drawn over every pixel, and compresses as well as anything can.
    const double clear_share = compressed ? gpu.compression.min_share : 1;
    const double resolved = bytes.resolved_from > 0 ? bytes.stored : 0;
    const double read = resolved > 0 ? bytes.resolved_from * shares_[index] : 0;
    const double written = bytes.cleared * clear_share + resolved * shares_[index];
    demand.dram += record(index, {read * pixels, written * pixels});
    const double steps = (bytes.cleared > 0 ? 1 : 0) + (resolved > 0 ? 1 : 0);
    demand.busy[Unit::kBlend] +=
        steps * pixels / gpu.tiles.write_pixels_per_cycle * context_.rates.core_cycle_ms;
  }
  return demand;
}

}  // namespace tilecast
