#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <vector>

namespace tilecast::layer {

// Bytes from `begin` up to but not including `end`.
struct Interval {
  uint64_t begin = 0;
  uint64_t end = 0;

  bool empty() const { return end <= begin; }
  uint64_t size() const { return empty() ? 0 : end - begin; }
  Interval within(Interval other) const {
    return {std::max(begin, other.begin), std::min(end, other.end)};
  }
  // The least that covers both.
  Interval hull(Interval other) const {
    if (empty() || other.empty()) return empty() ? other : *this;
    return {std::min(begin, other.begin), std::max(end, other.end)};
  }
};

class IntervalSet {
 public:
  void insert(Interval interval);
  void erase(Interval interval);
  void clear() { ends_.clear(); }

  // The parts of the interval that are in the set, or that are not, in order.
  std::vector<Interval> present(Interval interval) const;
  std::vector<Interval> missing(Interval interval) const;

 private:
  using Runs = std::map<uint64_t, uint64_t>;
  Runs::const_iterator first_reaching(uint64_t position) const;

  Runs ends_;  // by beginning; no two touch
};

}  // namespace tilecast::layer
