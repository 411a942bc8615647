// What to change in a frame, and what each change would save on one GPU:
//
//   1.84 ms, 33.2 MB   Nothing reads what is stored
//                      'scene depth' in pass 2
//                      Store it with STORE_OP_DONT_CARE.
//
// A rule finds the objects that it applies to and proposes an edit. The edit is made on a copy of
// the Workload, which is priced again; a proposal that saves nothing is dropped.
#pragma once

#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "report/study/priced_frame.h"
#include "report/what_if/what_if.h"
#include "tile_model/price.h"

namespace tilecast::report {

// All the repeats of one fault.
struct Finding {
  std::string_view rule;
  std::string_view problem;
  std::string_view fix;
  std::string objects;  // the costliest by name, and a count of the rest
  Selection selection;
  std::optional<WhatIf> what_if;  // that previews the fix
  // Each by this fix alone, so savings need not add up.
  double saved_ms = 0;
  double saved_bytes = 0;
};

// Largest saving first. With a limit, proposals that cannot make the list are not priced.
std::vector<Finding> advise(const PricedFrame& frame, PricingCache& cache,
                            size_t most = std::numeric_limits<size_t>::max());

}  // namespace tilecast::report
