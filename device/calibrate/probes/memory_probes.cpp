// Loads, shared memory, caches, bandwidths and atomics.

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <random>

#include "device/calibrate/probes/probes.h"

namespace tilecast::device {
namespace {

// As in shaders/memory.comp.
enum class Access : uint8_t {
  kChase,
  kResumedChase,
  kSharedChase,
  kStream,
  kAtomic,
  kSharedAtomic,
  kAtomicChase
};
constexpr uint32_t kSharedWords = 1024;

constexpr uint32_t kLineWords = 16;
constexpr uint32_t kWordsPerKib = 256;
constexpr uint32_t kSmallestKib = 1;
constexpr uint32_t kLargestKib = 128 * 1024;  // the largest buffer that every device binds
constexpr uint32_t kLatencyTrips = 4096;
constexpr double kBanks = 32;

ComputeProbe memory_probe(Access step, uint32_t words, uint32_t stride) {
  return {.shader = "memory.comp",
          .step = static_cast<uint32_t>(step),
          .mask = words - 1,
          .stride = stride};
}

// One cycle through all lines, in an order that defeats prefetching.
std::vector<uint32_t> make_chain(uint32_t kib) {
  std::vector<uint32_t> order(kib * kWordsPerKib / kLineWords);
  std::iota(order.begin(), order.end(), 0);
  std::shuffle(order.begin(), order.end(), std::minstd_rand(kib));
  std::vector<uint32_t> words(kib * kWordsPerKib);
  for (size_t index = 0; index < order.size(); ++index) {
    words[order[index] * kLineWords] = order[(index + 1) % order.size()] * kLineWords;
  }
  return words;
}

double warp_latency(Workbench& bench, ComputeProbe probe, uint32_t trips = kLatencyTrips) {
  probe.trips = trips;
  return bench.latency_cycles(probe, bench.gpu().core.rules.warp_width);
}

// How far the busiest of loads and arithmetic hides the other, when both take about as long.
void probe_overlap(Workbench& bench, ComputeProbe loads, double load_gap) {
  constexpr double kMostFmas = 128;
  const double fma_gap = 1 / bench.gpu().core.fma.per_cycle;
  loads.option = 4 * static_cast<uint32_t>(std::clamp(load_gap / fma_gap, 4.0, kMostFmas) / 4);
  const double arithmetic_gap = loads.option * fma_gap;
  bench.measured("compute.serial_share",
                 (bench.gap_cycles(loads) - std::max(load_gap, arithmetic_gap)) /
                     std::min(load_gap, arithmetic_gap));
}

}  // namespace

// Threads that load from one line are served together, and those on different lines are not.
void probe_loads(Workbench& bench) {
  constexpr uint32_t kCachedKib = 8;
  const std::vector<uint32_t> chain = make_chain(kCachedKib);
  ComputeProbe scattered = memory_probe(Access::kChase, chain.size(), kLineWords);
  scattered.words = chain;
  ComputeProbe together = scattered;
  together.stride = 0;
  const double scattered_gap = bench.gap_cycles(scattered);
  bench.set("core.buffers_use_texture", 0);
  bench.measured("core.load_store.per_cycle", 1 / scattered_gap);
  // On one core, so that the ratio does not depend on how many are free.
  const auto on_one_core = [&](ComputeProbe probe) {
    probe.trips = kLatencyTrips / 32;
    return bench.latency_cycles(probe, bench.large_group_threads());
  };
  const double lanes =
      std::exp2(std::round(std::log2(on_one_core(scattered) / on_one_core(together))));
  bench.measured("core.access_lanes", std::min<double>(lanes, bench.gpu().core.rules.warp_width));
  probe_overlap(bench, scattered, scattered_gap);

  const ComputeProbe shared = memory_probe(Access::kSharedChase, kSharedWords, 1);
  const double lanes_per_pass = std::min<double>(bench.gpu().core.rules.access_lanes, kBanks);
  bench.measured("core.shared.per_cycle", 1 / (bench.gap_cycles(shared) * lanes_per_pass));
  bench.measured("core.shared.latency_cycles", warp_latency(bench, shared));
}

// The latency of a load rises where its chain outgrows a cache.
void probe_caches(Workbench& bench) {
  constexpr double kFirstRise = 1.1;
  constexpr uint32_t kTrips = 16384;
  std::vector<double> latencies;  // by doubling size
  for (uint32_t kib = kSmallestKib; kib <= kLargestKib; kib *= 2) {
    const std::vector<uint32_t> chain = make_chain(kib);
    ComputeProbe chase = memory_probe(Access::kResumedChase, chain.size(), 0);
    chase.words = chain;
    latencies.push_back(warp_latency(bench, chase, kTrips));
  }
  // A larger chain is never faster, so whatever says so is noise.
  for (size_t size = latencies.size() - 1; size-- > 0;) {
    latencies[size] = std::min(latencies[size], latencies[size + 1]);
  }
  const auto last_within = [&](double latency) -> size_t {
    return std::ranges::upper_bound(latencies, latency) - latencies.begin() - 1;
  };
  const double hit = latencies.front();
  const size_t last_level = last_within((hit + latencies.back()) / 2);
  const size_t first_level = std::min(last_within(hit * kFirstRise), last_level);
  const double l2_hit = latencies[(first_level + last_level + 1) / 2];
  bench.measured("core.load_store.latency_cycles", hit);
  bench.measured("memory.load_store_cache_kib", kSmallestKib << first_level);
  bench.measured("memory.l2_kib", kSmallestKib << last_level);
  bench.measured("memory.l2_latency_cycles", l2_hit - hit);
  bench.measured("memory.dram_latency_ns",
                 (latencies.back() - l2_hit) * cycle_ms(bench.gpu()) * 1e6);
}

// One word from each line, so that the load/store unit is not what limits it.
void probe_bandwidths(Workbench& bench) {
  const auto bytes_per_core_cycle = [&](uint32_t kib) {
    const std::vector<uint32_t> zeros(kib * kWordsPerKib);
    ComputeProbe stream = memory_probe(Access::kStream, zeros.size(), 1);
    stream.words = zeros;
    stream.trips = 1;
    return kLineWords * sizeof(uint32_t) / bench.gap_cycles(stream);
  };
  const MemorySystem& memory = bench.gpu().memory;
  const double within_l2_kib = std::min(memory.l2_kib / 2, 16 * memory.load_store_cache_kib);
  bench.measured("memory.l2_bytes_per_cycle",
                 bytes_per_core_cycle(std::bit_floor(static_cast<uint32_t>(within_l2_kib))));
  const double bytes_per_cycle = bytes_per_core_cycle(kLargestKib) * bench.gpu().cores;
  bench.measured("dram_gb_per_s", bytes_per_cycle / cycle_ms(bench.gpu()) * 1e-6);
  // The measured rates already hold every loss.
  bench.set("memory.dram_efficiency", 1);
  bench.set("memory.bus_bytes_per_cycle",
            std::max(memory.bus_bytes_per_cycle, 2 * bytes_per_cycle));
  bench.set("schedule.serial_share", 0);
}

void probe_atomics(Workbench& bench) {
  constexpr uint32_t kSpreadWords = 4096;
  const double gap = bench.gap_cycles(memory_probe(Access::kAtomic, kSpreadWords, 1));
  bench.measured("core.atomic.per_cycle", 1 / gap);
  bench.measured("core.shared_atomic_cost",
                 bench.gap_cycles(memory_probe(Access::kSharedAtomic, kSharedWords, 1)) / gap);
  bench.measured("compute.contended_atomic_cycles",
                 bench.gap_cycles(memory_probe(Access::kAtomic, 1, 1)) / bench.gpu().cores);
  bench.measured("core.atomic.latency_cycles",
                 bench.latency_cycles({.shader = "memory.comp",
                                       .step = static_cast<uint32_t>(Access::kAtomicChase),
                                       .trips = kLatencyTrips},
                                      1));
}

}  // namespace tilecast::device
