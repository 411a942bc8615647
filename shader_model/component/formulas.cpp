#include "shader_model/component/formulas.h"

#include <algorithm>
#include <cmath>

#include "base/memory_line.h"
#include "shader_model/cost/machine_code.h"

namespace tilecast::component {
namespace {

using shader::kWordBytes;
using shader::Unit;

constexpr uint32_t kGroupThreads = 256;
constexpr double kWordsPerLine = double{kLineBytes} / kWordBytes;

// How many of `places` are hit by `throws` at random.
double places_hit(double throws, double places) {
  return places <= 1 ? 1 : places * -std::expm1(throws * std::log1p(-1 / places));
}

// How often the place that is hit most is hit: the sum over k of the chance that some place is hit
// k times, with each place's hits taken as Poisson's.
double most_hits(double throws, double places) {
  if (places <= 1) return throws;
  const double mean = throws / places;
  double exactly = std::exp(-mean);
  double fewer = 0;
  double most = 0;
  for (int hits = 1; hits <= throws; ++hits) {
    fewer += exactly;
    exactly *= mean / hits;
    most += 1 - std::pow(fewer, places);
  }
  return std::max(most, 1.0);
}

// A warp whose instructions each wait for the one before.
class Chain {
 public:
  explicit Chain(const CoreRules& rules)
      : rules_(rules), part_lanes_(std::min(rules.access_lanes, rules.warp_width)) {
    warp_.warp_width = rules.warp_width;
    warp_.resident_warps = std::max(most_warps(rules), group_warps());
  }

  double part_lanes() const { return part_lanes_; }

  void arithmetic(double instructions) {
    warp_.work[Unit::kIssue] += instructions * rules_.warp_width;
    add(Unit::kConvert, instructions, instructions * rules_.warp_width);
  }

  // `turns` are those of one part of the warp.
  void access(Unit unit, double turns, double runs = 1) {
    add(unit, runs, runs * turns * rules_.warp_width / part_lanes_);
  }

  void load_own_word() {
    access(Unit::kLoadStore, std::ceil(part_lanes_ / kWordsPerLine));
    for (float& bytes : warp_.load_miss_bytes) bytes += kWordBytes * rules_.warp_width;
  }

  // Of lines that are taken at random from `footprint_bytes`.
  void miss(double lines, double footprint_bytes) {
    double cache_bytes = kBytesPerKib;
    for (float& bytes : warp_.load_miss_bytes) {
      bytes += lines * kLineBytes * std::max(1 - cache_bytes / footprint_bytes, 0.0);
      cache_bytes *= 2;
    }
  }

  void barrier() {
    warp_.path.barriers += 1;
    warp_.barrier_warps = group_warps();
  }

  uint32_t group_warps() const { return (kGroupThreads - 1) / rules_.warp_width + 1; }

  kernel::Dispatch dispatch(double threads, double contended_updates = 0) const {
    return {warp_, std::ceil(threads / kGroupThreads), kGroupThreads, contended_updates};
  }

 private:
  void add(Unit unit, double instructions, double work) {
    warp_.instructions[unit] += instructions;
    warp_.path.latencies[unit] += instructions;
    warp_.work[unit] += work;
  }

  const CoreRules& rules_;
  double part_lanes_;
  shader::WarpSummary warp_;
};

double copy_ms(double bytes, double gb_per_s) { return bytes / (gb_per_s * 1e6); }

}  // namespace

double submit_ms(const HostLink& host) { return host.submit_us * 1e-3; }

TransferTime transfer_time(double bytes, const HostLink& host) {
  if (bytes == 0) return {};
  return {copy_ms(bytes, host.copy_gb_per_s),
          host.unified_memory ? 0 : submit_ms(host) + copy_ms(bytes, host.link_gb_per_s)};
}

kernel::Dispatch dispatch_of(const Search& search, const CoreRules& rules) {
  constexpr double kInstructionsPerStep = 7;  // the middle, its address, a test and the new range
  Chain chain(rules);
  chain.load_own_word();
  const double touched_lines = std::ceil(search.touched_edges / kWordsPerLine);
  double all_lines = 0;
  for (int step = 0; std::ldexp(1, step) < search.edges; ++step) {
    // Each step has twice as many edges to choose from as the one before.
    const double choices = std::ldexp(search.touched_edges / search.edges, step);
    const double lines = std::clamp(choices, 1.0, touched_lines);
    all_lines = std::min(all_lines + lines, touched_lines + step);
    chain.arithmetic(kInstructionsPerStep);
    chain.access(Unit::kLoadStore, places_hit(chain.part_lanes(), lines));
    chain.miss(places_hit(rules.warp_width, lines), all_lines * kLineBytes);
  }
  return chain.dispatch(search.count);
}

kernel::Dispatch dispatch_of(const AtomicAdd& add, const CoreRules& rules) {
  constexpr double kAddressInstructions = 2;
  Chain chain(rules);
  chain.arithmetic(kAddressInstructions);
  const double lines = std::ceil(add.addresses / kWordsPerLine);
  const double turns =
      std::max(most_hits(chain.part_lanes(), add.addresses), places_hit(chain.part_lanes(), lines));
  chain.access(Unit::kAtomic, turns * (add.shared ? rules.shared_atomic_cost : 1));
  if (add.shared) return chain.dispatch(add.count);
  chain.miss(places_hit(rules.warp_width, lines), lines * kLineBytes);
  return chain.dispatch(add.count, add.count / add.addresses);
}

kernel::Dispatch dispatch_of(const Reduction& reduction, const CoreRules& rules) {
  constexpr double kAccessesPerAdd = 3;
  const Unit shared = rules.shared_memory_bytes != 0 ? Unit::kShared : Unit::kLoadStore;
  Chain chain(rules);
  chain.load_own_word();
  chain.access(shared, 1);
  for (uint32_t adders = kGroupThreads / 2; adders > 0; adders /= 2) {
    const double adding_share = std::ceil(1.0 * adders / rules.warp_width) / chain.group_warps();
    chain.barrier();
    chain.arithmetic(2 + adding_share);  // a test and a branch, and the add
    chain.access(shared, 1, kAccessesPerAdd * adding_share);
  }
  chain.access(Unit::kAtomic, 1, 1.0 / chain.group_warps());
  return chain.dispatch(reduction.count, reduction.count / kGroupThreads);
}

}  // namespace tilecast::component
