#include "shader_model/exec/recording/memory_tally.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "base/memory_line.h"

namespace tilecast::shader {
namespace {

constexpr uint64_t kSmallestCacheLines = 1024 / kLineBytes;
constexpr size_t kMaxTrackedLines = 1 << 21;
constexpr size_t kMaxTrackedAddresses = 1 << 16;

// Patterns cost most to find, so they are found for ever fewer of an instruction's runs. The
// strides are odd so as not to keep step with a loop or with a workgroup's batches.
uint64_t pattern_stride(uint64_t run) {
  constexpr uint64_t kRunsBetweenSteps = 4;
  return std::bit_floor(run / kRunsBetweenSteps) | 1;
}

ByWarpWidth per_warp(const WarpSums& sums, const WarpSums& warps) {
  ByWarpWidth means{};
  for (size_t level = 0; level < means.size(); ++level) {
    means[level] = static_cast<float>(sums[level] / warps[level]);
  }
  return means;
}

}  // namespace

void MemoryTally::begin_sample(double weight, double miss_weight) {
  weight_ = weight;
  miss_weight_ = miss_weight;
  ++sample_;
}

void MemoryTally::begin_cluster() {
  in_cluster_ = true;
  cluster_start_ = stack_.now();
  lines_seen_ = 0;
}

void MemoryTally::record(const MemoryRunRecord& run) {
  if (weight_ <= 0) return;
  InstructionTally& tally = instructions_[run.instruction];
  const uint64_t stride = pattern_stride(tally.runs);
  const bool finds_patterns = tally.runs++ % stride == 0;
  constexpr int kBufferShift = 40;
  const uint64_t base = (uint64_t{run.buffer->id} << kBufferShift) + run.buffer->offset_bytes;
  const LaneAccesses accesses{run.lanes, base, run.offsets_bytes, run.size_bytes};
  if (finds_patterns) record_patterns(tally, accesses, weight_ * static_cast<double>(stride));
  if (run.atomic) record_addresses(tally, accesses);
  if (run.on_chip) return;
  record_lines(tally, accesses, run.writes);
  uint64_t& bytes = tally.buffer_bytes[run.buffer->id];
  bytes = std::max(bytes, run.buffer->size_bytes);
}

void MemoryTally::record_patterns(InstructionTally& tally, const LaneAccesses& accesses,
                                  double weight) {
  const WarpCounts warps = count_warps(accesses.lanes);
  const WarpPatterns patterns = find_patterns(accesses);
  for (size_t level = 0; level < kWarpWidths; ++level) {
    tally.warps[level] += weight * warps[level];
    tally.lines[level] += weight * patterns.lines[level];
    tally.bank_conflicts[level] += weight * patterns.bank_conflicts[level];
    tally.same_address[level] += weight * patterns.same_address[level];
  }
}

void MemoryTally::record_addresses(InstructionTally& tally, const LaneAccesses& accesses) const {
  tally.atomic_lanes += weight_ * count_lanes(accesses.lanes);
  if (tally.addresses.size() >= kMaxTrackedAddresses) return;
  for_each_lane(accesses.lanes, [&](uint32_t lane) { ++tally.addresses[accesses.address(lane)]; });
}

MemoryTally::LineUse& MemoryTally::find_line(uint64_t line) {
  constexpr uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
  const size_t mask = table_.size() - 1;
  size_t slot = line * kGoldenRatio >> std::countl_zero(mask);
  while (table_[slot].time >= cluster_start_ && table_[slot].line != line) slot = (slot + 1) & mask;
  return table_[slot];
}

void MemoryTally::grow_table() {
  constexpr size_t kFewestLines = 1024;
  if (table_.size() >= kMaxTrackedLines) {
    cluster_start_ = stack_.now();
    lines_seen_ = 0;
    return;
  }
  const std::vector<LineUse> old =
      std::exchange(table_, std::vector<LineUse>(std::max(kFewestLines, 4 * table_.size())));
  for (const LineUse& use : old) {
    if (use.time >= cluster_start_) find_line(use.line) = use;
  }
}

void MemoryTally::record_lines(InstructionTally& tally, const LaneAccesses& accesses, bool writes) {
  if (2 * (lines_seen_ + 2 * kBatchLanes) > table_.size()) grow_table();
  tally.lanes += miss_weight_ * count_lanes(accesses.lanes);
  const uint32_t now = stack_.now();
  int64_t used = 0;
  // Lines that were last used together are looked up in the stack together.
  uint32_t last_time = 0;
  int64_t reused = 0;
  const auto settle = [&] {
    if (reused == 0) return;
    const uint64_t distance = stack_.lines_since(last_time) + used - reused;
    const size_t reach = std::bit_width((distance - 1) / kSmallestCacheLines);
    tally.lines_by_reach[std::min(reach, kCacheSizes - 1)] +=
        miss_weight_ * static_cast<double>(reused);
    stack_.remove(last_time, std::exchange(reused, 0));
  };
  const auto touch = [&](uint64_t line) {
    LineUse& use = find_line(line);
    if (use.time == now) return;
    if (use.time != last_time) settle();
    ++used;
    if (use.time < cluster_start_) {
      use = {line, now, sample_, &tally, static_cast<float>(miss_weight_), writes};
      tally.lines_by_reach.back() += miss_weight_;
      ++lines_seen_;
      return;
    }
    // The first write to a line sends it to memory in the end, even though it hits.
    if (writes && !std::exchange(use.dirty, true)) {
      tally.lines_by_reach.back() += miss_weight_;
      stack_.remove(std::exchange(use.time, now), 1);
      return;
    }
    // A line that two separate samples share is not one of many like it, so it is fetched once.
    if (!in_cluster_ && use.sample != sample_ && use.first_user != nullptr) {
      std::exchange(use.first_user, nullptr)->lines_by_reach.back() -=
          std::max(use.first_weight - 1, 0.0F);
    }
    last_time = std::exchange(use.time, now);
    ++reused;
  };
  for_each_lane(lanes_on_new_lines(accesses), [&](uint32_t lane) {
    const uint64_t first = accesses.address(lane) / kLineBytes;
    const uint64_t last = (accesses.address(lane) + accesses.size_bytes - 1) / kLineBytes;
    touch(first);
    if (last != first) touch(last);
  });
  settle();
  stack_.advance(used);
}

MissCurve MemoryTally::miss_curve(const InstructionTally& tally, double scale) {
  MissCurve curve{};
  if (tally.lanes <= 0) return curve;
  // First uses beyond the size of the buffers are really repeats that the sample was too small to
  // see. They come in no known order, so each hits as often as the cache holds its line.
  double footprint_lines = 0;
  for (const auto& [id, bytes] : tally.buffer_bytes) {
    footprint_lines += std::ceil(static_cast<double>(bytes) / kLineBytes);
  }
  const double first_uses = std::max(tally.lines_by_reach.back(), 0.0);
  const double compulsory = std::min(first_uses, footprint_lines / scale);
  double misses = 0;
  for (size_t size = kCacheSizes; size-- > 0;) {
    const double held =
        static_cast<double>(kSmallestCacheLines << size) / std::max(footprint_lines, 1.0);
    const double repeats =
        size + 1 < kCacheSizes ? (first_uses - compulsory) * std::max(1 - held, 0.0) : 0;
    curve[size] = static_cast<float>((compulsory + repeats + misses) * kLineBytes / tally.lanes);
    misses += tally.lines_by_reach[size];
  }
  return curve;
}

// One over the chance that two of the sampled atomics meet on an address.
float MemoryTally::distinct_addresses(const InstructionTally& tally, double scale) {
  double uses = 0;
  double meetings = 0;
  for (const auto& [address, count] : tally.addresses) {
    uses += count;
    meetings += static_cast<double>(count) * (count - 1);
  }
  const double all = tally.atomic_lanes * scale;
  return static_cast<float>(meetings > 0 ? std::min(uses * (uses - 1) / meetings, all) : all);
}

std::vector<MemoryProfile> MemoryTally::finish(double scale) const {
  std::vector<MemoryProfile> profiles;
  profiles.reserve(instructions_.size());
  for (const auto& [instruction, tally] : instructions_) {
    profiles.push_back({.instruction = instruction,
                        .lines_per_warp = per_warp(tally.lines, tally.warps),
                        .bank_conflicts_per_warp = per_warp(tally.bank_conflicts, tally.warps),
                        .same_address_per_warp = per_warp(tally.same_address, tally.warps),
                        .distinct_addresses = distinct_addresses(tally, scale),
                        .miss_bytes_per_run = miss_curve(tally, scale)});
  }
  return profiles;
}

}  // namespace tilecast::shader
