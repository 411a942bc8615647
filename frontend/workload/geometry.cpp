#include "frontend/workload/geometry.h"

namespace tilecast {

double tile_overlaps(const ExtentSums& extents, double tile_width_px, double tile_height_px) {
  // A box of w pixels reaches 1 + (w - 1) / tile columns on average, and likewise for rows.
  const double extra_width_px = extents.width_px - extents.count;
  const double extra_height_px = extents.height_px - extents.count;
  const double extra_area_px = extents.area_px - extents.width_px - extra_height_px;
  return extents.count + extra_width_px / tile_width_px + extra_height_px / tile_height_px +
         extra_area_px / (tile_width_px * tile_height_px);
}

}  // namespace tilecast
