#include "shader_model/skeleton/search/projection.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/error.h"
#include "parallel/loops.h"
#include "shader_model/component/formulas.h"
#include "shader_model/kernel/launch/kernel_estimate.h"
#include "shader_model/kernel/timing/bottlenecks.h"
#include "shader_model/skeleton/search/layouts.h"

namespace tilecast::skeleton {
namespace {

constexpr size_t kBatchLayouts = 32;
constexpr size_t kLeaders = 3;  // whose neighbours are tried next
constexpr size_t kFewestFinalists = 16;

class Search {
 public:
  Search(const Skeleton& skeleton, const Nest& nest, const Gpu& gpu)
      : skeleton_(skeleton),
        nest_(nest),
        gpu_(gpu),
        uses_(find_uses(skeleton, nest)),
        untried_(all_layouts(nest)) {}

  NestProjection run(const SearchOptions& options) {
    while (scored_.size() < options.layouts && !untried_.empty()) {
      if (2 * scored_.size() >= options.layouts) put_neighbours_last();
      std::vector<ScoredLayout> batch =
          next_batch(std::min(kBatchLayouts, options.layouts - scored_.size()));
      score(batch);
      if (batch.empty() && scored_.empty() && !refusal_.empty()) break;
      std::ranges::move(batch, std::back_inserter(scored_));
      std::ranges::stable_sort(scored_, {}, &ScoredLayout::time_ms);
    }
    NestProjection projection{scored_.size(), std::move(scored_)};
    std::vector<ScoredLayout>& best = projection.best;
    best.resize(std::min(best.size(), std::max<size_t>(options.listed, kFewestFinalists)));
    for (ScoredLayout& finalist : best) {
      if (auto whole = emit_kernel({skeleton_, nest_, uses_, finalist.layout}))
        finalist.kernel = std::move(*whole);
    }
    std::erase_if(best,
                  [](const ScoredLayout& finalist) { return finalist.kernel.trip_share < 1; });
    // Loops that are too long to sample whole keep their quick estimates.
    std::vector<ScoredLayout> at_full_length = best;
    score(at_full_length);
    if (!at_full_length.empty()) best = std::move(at_full_length);
    if (best.empty()) {
      throw InputError(
          fmt::format("{}:{}: no layout suits this nest: {}", skeleton_.origin, nest_.line,
                      refusal_.empty() ? "its loops or its code are too long" : refusal_));
    }
    std::ranges::stable_sort(best, {}, &ScoredLayout::time_ms);
    best.resize(std::min<size_t>(best.size(), options.listed));
    return projection;
  }

 private:
  void put_neighbours_last() {
    std::vector<std::pair<int, Layout>> by_distance;
    for (const Layout& layout : untried_) {
      int nearest = INT32_MAX;
      for (const ScoredLayout& leader :
           std::span(scored_).first(std::min(kLeaders, scored_.size()))) {
        nearest = std::min(nearest, distance_between(layout, leader.layout));
      }
      by_distance.emplace_back(nearest, layout);
    }
    std::ranges::stable_sort(by_distance, std::greater{}, &std::pair<int, Layout>::first);
    std::ranges::transform(by_distance, untried_.begin(), &std::pair<int, Layout>::second);
  }

  // Without layouts that give the same code as an earlier one.
  std::vector<ScoredLayout> next_batch(size_t count) {
    std::vector<ScoredLayout> batch;
    for (; batch.size() < count && !untried_.empty(); untried_.pop_back()) {
      std::optional<EmittedKernel> kernel =
          emit_kernel({skeleton_, nest_, uses_, untried_.back(), true});
      if (kernel && sources_.insert(kernel->glsl).second)
        batch.push_back({untried_.back(), std::move(*kernel)});
    }
    return batch;
  }

  void estimate(ScoredLayout& scored) const {
    const kernel::Kernel compiled = kernel::make_kernel(
        shader::compile_glsl(scored.kernel.glsl, shader::Stage::kCompute, {.debug_lines = false}),
        {}, gpu_.core.rules);
    const auto [variant, dispatch, time] =
        estimate_kernel(sample_kernel(compiled, scored.kernel.launch), gpu_);
    scored.time_ms = time.start_ms + (time.steady_ms + time.tail_ms) / scored.kernel.trip_share;
    scored.bottleneck = part_name(main_part(rank_bottlenecks(dispatch, gpu_)));
    scored.registers = variant.registers;
    scored.occupancy = variant.occupancy;
  }

  // Drops those that the GPU cannot run.
  void score(std::vector<ScoredLayout>& layouts) {
    std::vector<std::string> refusals(layouts.size());
    parallel_for(layouts.size(), [&](size_t index) {
      try {
        estimate(layouts[index]);
      } catch (const InputError& error) {
        refusals[index] = error.what();
      }
    });
    for (size_t index = layouts.size(); index-- > 0;) {
      if (refusals[index].empty()) continue;
      refusal_ = refusals[index];
      layouts.erase(layouts.begin() + static_cast<ptrdiff_t>(index));
    }
  }

  const Skeleton& skeleton_;
  const Nest& nest_;
  const Gpu& gpu_;
  std::vector<ArrayUse> uses_;
  std::vector<Layout> untried_;  // the next is the last
  std::set<std::string> sources_;
  std::vector<ScoredLayout> scored_;
  std::string refusal_;
};

}  // namespace

Projection project(const Skeleton& skeleton, const Gpu& gpu, const SearchOptions& options) {
  if (options.layouts == 0 || options.listed == 0)
    throw InputError("a search needs at least one layout");
  Projection projection{.transfers = find_transfers(skeleton),
                        .launch_ms = component::submit_ms(gpu.host)};
  for (const ArrayTransfer& transfer : projection.transfers) {
    for (const double bytes : {transfer.upload_bytes, transfer.read_back_bytes}) {
      projection.transfer_ms += component::transfer_time(bytes, gpu.host).total_ms();
    }
  }
  for (const Nest& nest : skeleton.nests) {
    const NestProjection& found =
        projection.nests.emplace_back(Search(skeleton, nest, gpu).run(options));
    projection.kernel_ms += nest.repeats * found.best.front().time_ms;
  }
  return projection;
}

}  // namespace tilecast::skeleton
