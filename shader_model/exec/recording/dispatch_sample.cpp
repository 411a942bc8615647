// Samples a dispatch in clusters of up to 2x2x2 neighbouring workgroups.
//
// Along each axis the first group of a cluster stands for the one at the dispatch's edge, which
// finds nothing cached, and the second for all the others, which find what their neighbour left.
// Between rows, the lines of the groups that were skipped pass through the cache too. For regular
// kernels such as a matrix product or a stencil, that gives the traffic of the whole dispatch.

#include <algorithm>
#include <cmath>

#include "shader_model/exec/recording/recording.h"
#include "shader_model/exec/run/group_runner.h"
#include "shader_model/exec/workgroup.h"

namespace tilecast::shader {
namespace {

// The points of the R3 sequence (Roberts, "The Unreasonable Effectiveness of Quasirandom
// Sequences") are evenly spread however many of them are taken.
GroupCounts cluster_origin(uint64_t index, GroupCounts groups) {
  constexpr double kRoot = 1.2207440846057594;  // of x^4 = x + 1
  GroupCounts origin{};
  double step = 1;
  for (size_t axis = 0; axis < origin.size(); ++axis) {
    step /= kRoot;
    const double place = std::fmod(0.5 + step * static_cast<double>(index), 1.0);
    origin[axis] = std::min(static_cast<uint32_t>(place * groups[axis] / 2) * 2,
                            groups[axis] - std::min(groups[axis], 2U));
  }
  return origin;
}

class DispatchSampler {
 public:
  DispatchSampler(const std::shared_ptr<const Module>& module, const Bindings& bindings,
                  GroupCounts groups, const DispatchSampling& sampling)
      : groups_(groups),
        sampling_(sampling),
        runner_(compile(module, {.profile = true}), bindings, groups),
        recording_(*module) {}

  ShaderProfile run() {
    clusters_ = affordable_clusters();
    runner_.surroundings().recording = &recording_;
    for (uint32_t index = 0; index < clusters_; ++index) {
      recording_.memory().begin_cluster();
      runner_.surroundings().overlay.clear();
      run_along(2, cluster_origin(sampling_.seed % kSeeds + index, groups_), 1.0 / clusters_);
    }
    return recording_.finish(1.0 * groups_[0] * groups_[1] * groups_[2] * runner_.group_threads());
  }

 private:
  // Known beforehand, from a trial of one workgroup, so that the weights add up to the whole.
  uint32_t affordable_clusters() {
    double clusters = 1;
    double cluster_groups = 1;
    GroupCounts middle = sampling_.base_group;
    for (size_t axis = 0; axis < groups_.size(); ++axis) {
      clusters *= std::ceil(groups_[axis] / 2.0);
      cluster_groups *= std::min(groups_[axis], 2U);
      middle[axis] += groups_[axis] / 2;
    }
    clusters =
        std::min(clusters, sampling_.max_threads / (cluster_groups * runner_.group_threads()));
    if (clusters < 2) return 1;
    const double cluster_steps = cluster_groups * static_cast<double>(runner_.run(middle));
    return std::clamp(static_cast<double>(sampling_.budget_steps) / cluster_steps, 1.0, clusters);
  }

  // Runs the part of the cluster that spans the axes up to this one. Returns the lines that the
  // whole dispatch would add to the cache along those axes.
  double run_along(int axis, GroupCounts group, double miss_weight) {
    if (axis < 0) return run_group(group, miss_weight);
    const double first = run_along(axis - 1, group, miss_weight);
    if (groups_[axis] == 1) return first;
    ++group[axis];
    const double others = groups_[axis] - 1;
    const double second = run_along(axis - 1, group, miss_weight * others);
    recording_.memory().skip_lines(std::min(second * (others - 1), kLargestSkip));
    return first + second * others;
  }

  double run_group(GroupCounts group, double miss_weight) {
    double weight = 1.0 / clusters_;
    for (size_t axis = 0; axis < group.size(); ++axis) {
      group[axis] += sampling_.base_group[axis];
      weight *= std::max(groups_[axis] / 2.0, 1.0);
    }
    recording_.begin_sample(weight, miss_weight);
    const uint64_t seen = recording_.memory().lines_seen();
    runner_.run(group);
    return static_cast<double>(std::max(recording_.memory().lines_seen(), seen) - seen);
  }

  static constexpr uint64_t kSeeds = 1 << 20;
  static constexpr double kLargestSkip = 1 << 30;  // far beyond any cache

  GroupCounts groups_;
  DispatchSampling sampling_;
  GroupRunner runner_;
  Recording recording_;
  uint32_t clusters_ = 1;
};

}  // namespace

ShaderProfile profile_dispatch(const std::shared_ptr<const Module>& module,
                               const Bindings& bindings, GroupCounts groups,
                               const DispatchSampling& sampling) {
  if (std::ranges::count(groups, 0U) > 0) return {};
  return DispatchSampler(module, bindings, groups, sampling).run();
}

}  // namespace tilecast::shader
