#include "shader_model/skeleton/emit/grid.h"

#include <fmt/core.h>

namespace tilecast::skeleton {
namespace {

void require(Iteration& iteration, const std::string& condition) {
  iteration.in_range += (iteration.in_range.empty() ? "" : " && ") + condition;
}

}  // namespace

Grid::Grid(const EmitRequest& request, Counters& counters, Code& code) {
  const Layout& layout = request.layout;
  for (size_t axis = 0; axis < request.nest.loops.size(); ++axis) {
    const Range& loop = request.nest.loops[layout.order[axis]];
    const int64_t threads = axis < layout.threads.size() ? layout.threads[axis] : 1;
    const int64_t work = axis < layout.work.size() ? layout.work[axis] : 1;
    const int64_t run = axis == 0 ? layout.vector_width : 1;
    const int64_t first = round_down(loop.first, run);
    const int64_t end = loop.first + loop.trips;
    groups_[axis] = (end - first - 1) / (threads * work) + 1;

    const auto declare = [&](std::string_view stem, std::string_view built_in, int64_t count) {
      const std::string name = fmt::format("{}_{}", stem, "xyz"[axis]);
      if (count > 1) code.line(fmt::format("int {} = int({}.{});", name, built_in, "xyz"[axis]));
      return counters.add(name, count);
    };
    const Affine tile_start =
        declare("group", "gl_WorkGroupID", groups_[axis]) * (threads * work) + Affine{first};
    const Affine own_start = tile_start + declare("thread", "gl_LocalInvocationID", threads) * run;
    axes_.push_back({loop.variable, tile_start, threads * work});

    std::vector<Iteration> iterations;
    for (int64_t item = 0; item < work; ++item) {
      const Affine value = own_start + Affine{item / run * run * threads + item % run};
      const Interval reach = counters.interval(value);
      for (Iteration iteration : iterations_) {
        iteration.counters[loop.variable] = value;
        if (reach.least < loop.first)
          require(iteration, fmt::format("{} >= {}", counters.text(value), loop.first));
        if (reach.most >= end)
          require(iteration, fmt::format("{} < {}", counters.text(value), end));
        iterations.push_back(std::move(iteration));
      }
    }
    iterations_ = std::move(iterations);
  }
}

double Grid::tile_iterations() const {
  double iterations = 1;
  for (const Axis& axis : axes_) iterations *= static_cast<double>(axis.tile);
  return iterations;
}

AffineNames Grid::tile_names(Counters& counters) const {
  AffineNames names;
  for (const Axis& axis : axes_)
    names[axis.variable] = axis.tile_start + counters.add(axis.variable, axis.tile);
  return names;
}

}  // namespace tilecast::skeleton
