// Rendering with no tile memory: each draw reads and writes its targets through a small cache.
#pragma once

#include <vector>

#include "tile_model/tiles/tile_traffic.h"

namespace tilecast {

class DirectTraffic {
 public:
  // All of these add to the estimate's attachments.
  DirectTraffic(const PassWork& pass, const TileSummary& tiles, PassEstimate& estimate,
                const PricingContext& context);

  Traffic add_draw(const DrawWork& draw);
  Demand add_clears_and_resolves();

 private:
  Traffic record(uint32_t attachment, const Traffic& bytes);

  const PassWork& pass_;
  PassEstimate& estimate_;
  const PricingContext& context_;
  std::vector<double> shares_;  // bytes in memory over raw bytes, by attachment
  double missed_share_ = 1;     // of the draws' accesses
};

}  // namespace tilecast
