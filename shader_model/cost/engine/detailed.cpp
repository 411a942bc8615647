// Steps the resident warps of one core. Each issues in order, and each unit serves requests in the
// order in which they arrive. A new warp takes the place of each that ends.
#include <algorithm>
#include <cmath>
#include <functional>
#include <queue>

#include "shader_model/cost/engine/latencies.h"
#include "shader_model/cost/engine/weighting.h"

namespace tilecast::shader {
namespace {

constexpr uint32_t kWarmUpWaves = 6;
constexpr uint32_t kMeasuredWaves = 12;
constexpr uint32_t kLeastMeasuredWarps = 256;
// A warp that would run more instructions than this runs a share of each loop's rounds.
constexpr double kLongestTrace = 3000;

// Deals out whole runs of each block to one warp after another, so that their means are right.
class TraceDealer {
 public:
  TraceDealer(const MachineCode& code, const std::vector<float>& runs, double share)
      : code_(code), runs_(runs), share_(share), owed_(runs.size(), 0.5) {}

  // The blocks of a loop, inner loops included, are spread evenly over its rounds.
  void deal(std::vector<uint32_t>& trace) {
    trace.clear();
    for (uint32_t begin = 0; begin < code_.blocks.size();) {
      const uint32_t end = std::max(code_.blocks[begin].loop_end, begin + 1);
      const float most = *std::max_element(runs_.begin() + begin, runs_.begin() + end);
      const auto rounds = static_cast<uint32_t>(std::ceil(std::min(most * share_, kLongestTrace)));
      for (uint32_t round = 0; round < rounds; ++round) {
        for (uint32_t index = begin; index < end; ++index) {
          if (code_.blocks[index].begin == code_.blocks[index].end) continue;
          owed_[index] += runs_[index] * share_ / rounds;
          if (owed_[index] < 1) continue;
          owed_[index] -= 1;
          trace.push_back(index);
        }
      }
      begin = end;
    }
  }

 private:
  const MachineCode& code_;
  const std::vector<float>& runs_;
  double share_;
  std::vector<double> owed_;
};

struct WarpState {
  uint32_t step = 0;  // in its group's trace
  uint32_t instruction = 0;
  double all_done = 0;        // when its results will all have arrived
  std::vector<double> ready;  // by instruction
};

// Warps that start together and meet at barriers. Without barriers, each is alone.
struct WarpGroup {
  std::vector<uint32_t> trace;
  uint32_t serial = 0;
  uint32_t arrived = 0;  // at a barrier or at the end
  double started = 0;
};

struct CoreSetup {
  const MachineCode& code;
  const ShaderCore& core;
  std::vector<float> work;  // by instruction
  ByUnit<double> latencies;
  double warp_width = 1;
  uint32_t resident_warps = 1;
  double launch_cycles = 0;
};

class CoreSimulator {
 public:
  CoreSimulator(CoreSetup setup, TraceDealer dealer)
      : setup_(std::move(setup)),
        code_(setup_.code),
        dealer_(std::move(dealer)),
        group_warps_(code_.barrier_warps),
        groups_(setup_.resident_warps / group_warps_),
        warps_(setup_.resident_warps, {.ready = std::vector<double>(code_.instructions.size())}),
        first_measured_(kWarmUpWaves * groups_.size()),
        measured_(std::max<uint32_t>(kMeasuredWaves * groups_.size(),
                                     kLeastMeasuredWarps / group_warps_)) {}

  // By Little's law, from the mean life of a warp. The first wave starts `spacing` apart.
  double cycles_per_warp(double spacing) {
    for (uint32_t group = 0; group < groups_.size(); ++group) {
      launch(group, group * group_warps_ * spacing);
    }
    while (finished_ < measured_) {
      const auto [now, warp] = events_.top();
      events_.pop();
      step(warp, now);
    }
    return lived_cycles_ / measured_ / setup_.resident_warps;
  }

 private:
  using Event = std::pair<double, uint32_t>;  // a time and a warp

  void launch(uint32_t index, double now) {
    WarpGroup& group = groups_[index];
    dealer_.deal(group.trace);
    group.serial = launched_++;
    group.started = now;
    for (uint32_t warp = index * group_warps_; warp < (index + 1) * group_warps_; ++warp) {
      warps_[warp].step = 0;
      warps_[warp].instruction = group.trace.empty() ? 0 : code_.blocks[group.trace[0]].begin;
      events_.emplace(now + setup_.launch_cycles, warp);
    }
  }

  bool is_last_to_arrive(WarpGroup& group) const {
    group.arrived = (group.arrived + 1) % group_warps_;
    return group.arrived == 0;
  }

  void step(uint32_t warp, double now) {
    const uint32_t index = warp / group_warps_;
    WarpGroup& group = groups_[index];
    WarpState& state = warps_[warp];
    if (state.step == group.trace.size()) {
      if (!is_last_to_arrive(group)) return;
      if (group.serial - first_measured_ < measured_) {
        lived_cycles_ += now - group.started;
        ++finished_;
      }
      launch(index, now);
    } else if (code_.instructions[state.instruction].role != Role::kBarrier) {
      advance(warp, issue(state, now));
    } else if (is_last_to_arrive(group)) {
      for (uint32_t member = index * group_warps_; member < (index + 1) * group_warps_; ++member) {
        advance(member, now + setup_.core.barrier_cycles);
      }
    }
  }

  // Returns when the turn starts.
  double take_turn(Unit unit, double work, double now) {
    double& free_at = free_at_[server_of(unit)];
    const double start = std::max(now, free_at);
    free_at = start + work / (setup_.core.*kUnitTimings[unit]).per_cycle;
    return start;
  }

  // Returns when the warp may issue again. It waits for an arithmetic unit, but only leaves a
  // request with the others.
  double issue(WarpState& state, double now) {
    const MachineInstruction& instruction = code_.instructions[state.instruction];
    const Unit unit = instruction.unit;
    const double work = setup_.work[state.instruction];
    double done = 0;
    if (is_arithmetic(unit)) {
      double start =
          std::max(take_turn(Unit::kIssue, instruction.issue, now), take_turn(unit, work, now));
      if (unit == Unit::kSpecial && setup_.core.rules.special_blocks_convert) {
        start = std::max(start, take_turn(Unit::kConvert, setup_.warp_width, now));
      }
      now = start;
      done = start + setup_.latencies[unit];
    } else {
      take_turn(unit, work, now);
      done = free_at_[server_of(unit)];
      if (gives_result(instruction.role)) done += setup_.latencies[unit];
    }
    state.ready[state.instruction] = done;
    state.all_done = std::max(state.all_done, done);
    return now + setup_.latencies[Unit::kIssue];
  }

  // Moves to the next instruction, and wakes the warp when its operands are there.
  void advance(uint32_t warp, double earliest) {
    WarpState& state = warps_[warp];
    const std::vector<uint32_t>& trace = groups_[warp / group_warps_].trace;
    if (++state.instruction == code_.blocks[trace[state.step]].end) {
      if (++state.step < trace.size()) state.instruction = code_.blocks[trace[state.step]].begin;
      earliest = std::max(earliest, state.all_done);
    } else {
      const MachineInstruction& next = code_.instructions[state.instruction];
      if (next.role == Role::kBarrier) earliest = std::max(earliest, state.all_done);
      for (const uint32_t producer : next.waits_for) {
        if (producer != kNone) earliest = std::max(earliest, state.ready[producer]);
      }
    }
    events_.emplace(earliest, warp);
  }

  const CoreSetup setup_;
  const MachineCode& code_;
  TraceDealer dealer_;
  const uint32_t group_warps_;
  std::vector<WarpGroup> groups_;
  std::vector<WarpState> warps_;
  const uint32_t first_measured_;
  const uint32_t measured_;
  std::priority_queue<Event, std::vector<Event>, std::greater<>> events_;
  ByUnit<double> free_at_;
  uint32_t launched_ = 0;
  uint32_t finished_ = 0;
  double lived_cycles_ = 0;
};

}  // namespace

CoreTime detailed_core_time(const Variant& variant, const ShaderCore& core, const RunFacts& facts,
                            const MemoryConditions& memory) {
  const MachineCode& code = *variant.code;
  const WarpSummary summary = summarise(variant, core.rules, facts);
  CoreTime time = core_time(summary, core, memory);

  double length = 0;
  for (const Unit unit : kUnits) length += summary.instructions[unit];
  const double share = std::min(kLongestTrace / std::max(length, 1.), 1.);
  const Weighting weighting = weigh(variant, core.rules, facts);
  CoreSimulator simulator({.code = code,
                           .core = core,
                           .work = instruction_work(code, weighting),
                           .latencies = mean_latencies(summary, core, memory, time),
                           .warp_width = static_cast<double>(variant.warp_width),
                           .resident_warps = std::max(variant.resident_warps, code.barrier_warps),
                           .launch_cycles = core.launch_cycles * share},
                          TraceDealer(code, weighting.runs, share));
  time.cycles_per_warp = simulator.cycles_per_warp(time.cycles_per_warp * share) / share;
  return time;
}

}  // namespace tilecast::shader
