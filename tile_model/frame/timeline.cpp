// Every time in a frame is the latest of some times that the frame before left behind, each plus a
// constant. So one walk over the passes gives a matrix in max-plus algebra, and the steady interval
// between frames is its largest cycle mean. That is exact, and never grows when a phase shrinks.
#include "tile_model/frame/timeline.h"

#include <algorithm>
#include <limits>
#include <vector>

#include "tile_model/frame/stages.h"

namespace tilecast {
namespace {

// What a frame leaves behind: for each kind of work, when the last ended and when barriers let the
// next start; and when each hardware queue fell free. Transfers have no queue of their own.
constexpr size_t kFirstEnd = 0;
constexpr size_t kFirstGate = kQueueCount;
constexpr size_t kFirstFree = 2 * kQueueCount;
constexpr size_t kCarried = 3 * kQueueCount - 1;
constexpr double kNever = -std::numeric_limits<double>::infinity();

struct Moment {
  std::array<double, kCarried> after_ms{};  // each of the carried times
  double ms = 0;                            // if all of those are zero
  uint32_t pass = kNone;                    // whose end it is

  void wait_for(const Moment& other) {
    for (size_t i = 0; i < kCarried; ++i) after_ms[i] = std::max(after_ms[i], other.after_ms[i]);
    if (other.ms > ms) pass = other.pass;
    ms = std::max(ms, other.ms);
  }

  void advance(double work_ms) {
    for (double& delay_ms : after_ms) delay_ms += work_ms;
    ms += work_ms;
  }
};

using CarriedTimes = std::array<Moment, kCarried>;

// Karp's algorithm, with walks that may start anywhere.
double largest_cycle_mean(const CarriedTimes& matrix) {
  std::array<std::array<double, kCarried>, kCarried + 1> longest{};
  for (size_t steps = 1; steps <= kCarried; ++steps) {
    longest[steps].fill(kNever);
    for (size_t to = 0; to < kCarried; ++to) {
      for (size_t from = 0; from < kCarried; ++from) {
        longest[steps][to] =
            std::max(longest[steps][to], longest[steps - 1][from] + matrix[to].after_ms[from]);
      }
    }
  }
  double largest = 0;
  for (size_t node = 0; node < kCarried; ++node) {
    if (longest[kCarried][node] == kNever) continue;
    double least = -kNever;
    for (size_t steps = 0; steps < kCarried; ++steps) {
      const double gained = longest[kCarried][node] - longest[steps][node];
      least = std::min(least, gained / static_cast<double>(kCarried - steps));
    }
    largest = std::max(largest, least);
  }
  return largest;
}

class Timeline {
 public:
  explicit Timeline(size_t passes) {
    for (size_t i = 0; i < kCarried; ++i) {
      now_[i].after_ms.fill(kNever);
      now_[i].after_ms[i] = 0;
    }
    ends_.reserve(kQueueCount + 2 * passes);
    for (size_t queue = 0; queue < kQueueCount; ++queue) {
      ends_.push_back(now_[kFirstEnd + queue]);
      latest_[queue] = queue;
    }
    latest_after_pass_.reserve(passes + 1);
    latest_after_pass_.push_back(latest_);
  }

  void add_barrier(const Dependency& dependency) {
    const QueueSet sources = source_queues(dependency.source_stages);
    const QueueSet destinations = destination_queues(dependency.destination_stages);
    // kNone, the frame before, wraps round to the first entry.
    const size_t entry =
        std::min<size_t>(dependency.after_pass + 1U, latest_after_pass_.size() - 1);
    for (size_t source = 0; source < kQueueCount; ++source) {
      for (size_t queue = 0; queue < kQueueCount && sources[source]; ++queue) {
        if (destinations[queue])
          now_[kFirstGate + queue].wait_for(ends_[latest_after_pass_[entry][source]]);
      }
    }
  }

  void add_pass(uint32_t index, PassEstimate& pass) {
    const Moment* previous_phase = nullptr;
    for (size_t queue = 0; queue < kQueueCount; ++queue) {
      Phase& phase = pass.phases[queue];
      if (phase.work_ms <= 0) continue;
      Moment& free = now_[kFirstFree + static_cast<size_t>(phase.runs_on)];
      const double free_ms = free.ms;
      free.wait_for(now_[kFirstGate + queue]);
      if (previous_phase != nullptr) {
        free.wait_for(*previous_phase);
      } else if (queue == static_cast<size_t>(Queue::kFragment)) {
        free.wait_for(now_[kFirstGate + static_cast<size_t>(Queue::kGeometry)]);
      }
      phase.start_ms = free.ms;
      phase.bubble_ms = free.ms - free_ms;
      phase.waited_for = phase.bubble_ms > 0 ? free.pass : kNone;
      free.advance(phase.work_ms);
      free.pass = index;
      phase.end_ms = free.ms;
      now_[kFirstEnd + queue].wait_for(free);
      previous_phase = &now_[kFirstEnd + queue];
      latest_[queue] = ends_.size();
      ends_.push_back(*previous_phase);
    }
    latest_after_pass_.push_back(latest_);
  }

  TimelineLengths lengths() const {
    return {std::ranges::max(now_, {}, &Moment::ms).ms, largest_cycle_mean(now_)};
  }

 private:
  using IndexByQueue = std::array<size_t, kQueueCount>;  // into ends_

  CarriedTimes now_;
  std::vector<Moment> ends_;
  IndexByQueue latest_{};
  std::vector<IndexByQueue> latest_after_pass_;  // starting with the frame before
};

}  // namespace

TimelineLengths lay_out_timeline(std::span<const PassWork> work, std::span<PassEstimate> passes) {
  Timeline timeline(passes.size());
  for (uint32_t index = 0; index < passes.size(); ++index) {
    for (const Dependency& dependency : work[index].dependencies) timeline.add_barrier(dependency);
    timeline.add_pass(index, passes[index]);
  }
  return timeline.lengths();
}

}  // namespace tilecast
