#include "shader_model/exec/recording/warp_patterns.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <random>
#include <set>

#include "base/memory_line.h"

namespace tilecast::shader {
namespace {

WarpPatterns count_warp_by_warp(const LaneAccesses& accesses) {
  WarpPatterns patterns;
  for (uint32_t level = 0; level < kWarpWidths; ++level) {
    for (uint32_t first = 0; first < kBatchLanes; first += 1U << level) {
      std::set<uint64_t> lines;
      std::map<uint64_t, std::set<uint64_t>> banks;
      std::map<uint64_t, size_t> uses;
      size_t fullest_bank = 0;
      size_t most_uses = 0;
      for_each_lane(accesses.lanes & first_lanes(1U << level) << first, [&](uint32_t lane) {
        const uint64_t address = accesses.address(lane);
        most_uses = std::max(most_uses, ++uses[address]);
        for (uint64_t byte = address; byte < address + accesses.size_bytes; byte += 2) {
          lines.insert(byte / kLineBytes);
          std::set<uint64_t>& bank = banks[byte / 4 % 32];
          bank.insert(byte / 4);
          fullest_bank = std::max(fullest_bank, bank.size());
        }
      });
      patterns.lines[level] += lines.size();
      patterns.bank_conflicts[level] += fullest_bank;
      patterns.same_address[level] += most_uses;
    }
  }
  return patterns;
}

TEST(WarpPatterns, AgreeWithCountingEachWarpSeparately) {
  std::mt19937_64 random(1);
  for (uint32_t trial = 0; trial < 60; ++trial) {
    const uint32_t size = std::array{2U, 4U, 12U, 16U}[trial % 4];
    const uint32_t elements = std::array{1U, 9U, 100U, 99999U, 500U}[trial % 5];
    std::array<uint32_t, kBatchLanes> offsets{};
    std::ranges::generate(offsets, [&] { return random() % elements * size; });
    const LaneSet lanes = trial % 3 == 0 ? kAllLanes : to_set({random(), random()});
    const LaneAccesses accesses{lanes, random() % 64 * 4, offsets.data(), size};
    const WarpPatterns expected = count_warp_by_warp(accesses);
    const WarpPatterns found = find_patterns(accesses);
    EXPECT_EQ(found.lines, expected.lines) << trial;
    EXPECT_EQ(found.bank_conflicts, expected.bank_conflicts) << trial;
    EXPECT_EQ(found.same_address, expected.same_address) << trial;
  }
}

}  // namespace
}  // namespace tilecast::shader
