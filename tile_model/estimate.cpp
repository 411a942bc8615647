#include "tile_model/estimate.h"

#include <algorithm>
#include <numeric>

namespace tilecast {

UnitTimes& UnitTimes::operator+=(const UnitTimes& other) {
  for (size_t unit = 0; unit < kUnitCount; ++unit) ms[unit] += other.ms[unit];
  return *this;
}

double UnitTimes::sum() const { return std::accumulate(ms.begin(), ms.end(), 0.0); }

Unit UnitTimes::largest() const {
  const auto* most = std::ranges::max_element(ms);
  return *most > 0 ? static_cast<Unit>(most - ms.begin()) : Unit::kFixedCost;
}

std::string_view unit_name(Unit unit) {
  static constexpr std::array<std::string_view, kUnitCount> kNames = {
      "arithmetic", "load/store",  "varying",  "texture", "latency",   "tiler",     "rasteriser",
      "blend",      "tile memory", "L2 cache", "DRAM",    "imbalance", "fixed cost"};
  return kNames[static_cast<size_t>(unit)];
}

std::string_view queue_name(Queue queue) {
  static constexpr std::array<std::string_view, kQueueCount> kNames = {"geometry", "fragment",
                                                                       "compute", "transfer"};
  return kNames[static_cast<size_t>(queue)];
}

std::string_view mode_name(RenderMode mode) {
  static constexpr std::array<std::string_view, 3> kNames = {"tiles", "bins", "direct"};
  return kNames[static_cast<size_t>(mode)];
}

std::string_view describe(DepthLoss loss) {
  switch (loss) {
    case DepthLoss::kNone:
      break;
    case DepthLoss::kWritesDepth:
      return "its shader writes depth";
    case DepthLoss::kWritesStencil:
      return "its shader writes stencil";
    case DepthLoss::kWritesMemory:
      return "its shader writes memory";
    case DepthLoss::kDiscards:
      return "its shader discards";
    case DepthLoss::kWritesSampleMask:
      return "its shader writes the sample mask";
    case DepthLoss::kAlphaToCoverage:
      return "it uses alpha to coverage";
    case DepthLoss::kBlends:
      return "it blends";
    case DepthLoss::kPartialColourWrite:
      return "it leaves some colour unwritten";
    case DepthLoss::kReadsTile:
      return "its shader reads an input attachment";
    case DepthLoss::kReadsCoverage:
      return "its shader reads coverage";
    case DepthLoss::kDepthCompare:
      return "its depth test is off or has no direction";
    case DepthLoss::kDirectionChange:
      return "it reverses the depth test";
    case DepthLoss::kStencilTest:
      return "it uses stencil";
    case DepthLoss::kDepthOnlyAfterColour:
      return "it writes only depth after colour was drawn";
    case DepthLoss::kEarlierDraw:
      return "an earlier draw turned it off";
    case DepthLoss::kDepthLoaded:
      return "the pass loads depth";
    case DepthLoss::kDirectRendering:
      return "the pass is not binned";
  }
  return "";
}

std::string_view describe(CompressionLoss loss) {
  switch (loss) {
    case CompressionLoss::kNone:
      break;
    case CompressionLoss::kNoHardware:
      return "this GPU has no framebuffer compression";
    case CompressionLoss::kStorageUsage:
      return "it has storage usage";
    case CompressionLoss::kMultisampled:
      return "it is multisampled";
    case CompressionLoss::kFormat:
      return "this GPU does not compress its format";
    case CompressionLoss::kLayout:
      return "it is linear, 3D, sparse or aliased";
    case CompressionLoss::kMutableOrTransient:
      return "it is transient or has a mutable format";
    case CompressionLoss::kSmallTiles:
      return "the pass's tiles are smaller than 16x16";
  }
  return "";
}

}  // namespace tilecast
