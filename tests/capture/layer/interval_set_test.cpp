#include "capture/layer/contents/interval_set.h"

#include <gtest/gtest.h>

#include <bitset>
#include <random>

namespace tilecast::layer {
namespace {

using ByteFlags = std::bitset<64>;

ByteFlags flags_of(const std::vector<Interval>& intervals) {
  ByteFlags flags;
  for (const Interval each : intervals) {
    for (uint64_t i = each.begin; i < each.end; ++i) flags.set(i);
  }
  return flags;
}

TEST(IntervalSet, AgreesWithAFlagForEachByte) {
  std::mt19937 random(1);
  const auto any_interval = [&] { return Interval{random() % 64, random() % 65}; };
  IntervalSet set;
  ByteFlags expected;
  for (int step = 0; step < 2000; ++step) {
    const Interval change = any_interval();
    if (random() % 2 == 0) {
      set.insert(change);
      expected |= flags_of({change});
    } else {
      set.erase(change);
      expected &= ~flags_of({change});
    }
    const Interval asked = any_interval();
    ASSERT_EQ(flags_of(set.present(asked)), expected & flags_of({asked}));
    ASSERT_EQ(flags_of(set.missing(asked)), ~expected & flags_of({asked}));
  }
}

}  // namespace
}  // namespace tilecast::layer
