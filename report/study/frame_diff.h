// What changed the time between two frames.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/study/priced_frame.h"

namespace tilecast::report {

// What was added has no `before`, and what was removed no `after`.
template <typename Ref>
struct Change {
  std::optional<Ref> before;
  std::optional<Ref> after;
  std::string name;
  double before_ms = 0;
  double after_ms = 0;
  std::vector<std::string> causes;

  double change_ms() const { return after_ms - before_ms; }
};

// Only what has changed, the largest change first.
struct FrameDiff {
  std::vector<Change<uint32_t>> passes;
  std::vector<Change<DrawRef>> draws;  // and dispatches
  size_t unchanged_draws = 0;
};

FrameDiff diff_frames(const PricedFrame& before, const PricedFrame& after);

}  // namespace tilecast::report
