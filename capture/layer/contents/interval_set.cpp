#include "capture/layer/contents/interval_set.h"

#include <iterator>

namespace tilecast::layer {

IntervalSet::Runs::const_iterator IntervalSet::first_reaching(uint64_t position) const {
  const auto after = ends_.upper_bound(position);
  return after != ends_.begin() && std::prev(after)->second >= position ? std::prev(after) : after;
}

void IntervalSet::insert(Interval interval) {
  if (interval.empty()) return;
  auto run = first_reaching(interval.begin);
  for (; run != ends_.end() && run->first <= interval.end; run = ends_.erase(run)) {
    interval = interval.hull({run->first, run->second});
  }
  ends_.emplace_hint(run, interval.begin, interval.end);
}

void IntervalSet::erase(Interval interval) {
  if (interval.empty()) return;
  Interval touched = interval;
  auto run = first_reaching(interval.begin);
  for (; run != ends_.end() && run->first <= interval.end; run = ends_.erase(run)) {
    touched = touched.hull({run->first, run->second});
  }
  insert({touched.begin, interval.begin});
  insert({interval.end, touched.end});
}

std::vector<Interval> IntervalSet::present(Interval interval) const {
  std::vector<Interval> parts;
  for (auto run = first_reaching(interval.begin); run != ends_.end() && run->first < interval.end;
       ++run) {
    const Interval part = interval.within({run->first, run->second});
    if (!part.empty()) parts.push_back(part);
  }
  return parts;
}

std::vector<Interval> IntervalSet::missing(Interval interval) const {
  std::vector<Interval> gaps;
  for (const Interval part : present(interval)) {
    if (part.begin > interval.begin) gaps.push_back({interval.begin, part.begin});
    interval.begin = part.end;
  }
  if (!interval.empty()) gaps.push_back(interval);
  return gaps;
}

}  // namespace tilecast::layer
