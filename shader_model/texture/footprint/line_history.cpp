#include "shader_model/texture/footprint/line_history.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace tilecast::shader {

void LineHistory::grow() {
  constexpr size_t kFewestEntries = 512;
  constexpr size_t kMostEntries = size_t{1} << 20;  // as many lines as the largest cache holds
  if (entries_.size() == kMostEntries) return begin_sample();
  const std::vector<Entry> old =
      std::exchange(entries_, std::vector<Entry>(std::max(kFewestEntries, 2 * entries_.size())));
  hash_shift_ = 64 - std::countr_zero(entries_.size());
  for (const Entry& entry : old) {
    if (entry.run >= sample_start_) find(entry.line) = entry;
  }
}

}  // namespace tilecast::shader
