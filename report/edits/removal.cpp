#include "report/edits/removal.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "report/edits/work_items.h"

namespace tilecast::report {
namespace {

void remove_repeats(std::vector<Dependency>& dependencies) {
  const auto fields = [](const Dependency& d) {
    return std::tuple(d.after_pass, d.source_stages, d.destination_stages, d.source_access,
                      d.destination_access);
  };
  std::ranges::sort(dependencies, {}, fields);
  dependencies.erase(std::ranges::unique(dependencies, {}, fields).begin(), dependencies.end());
}

// `kept_before[i]` counts the survivors ahead of item i, and has one more element than the items.
template <typename Item>
void keep_survivors(std::vector<Item>& items, const std::vector<uint32_t>& kept_before) {
  for (uint32_t i = 0; i < items.size(); ++i) {
    if (kept_before[i + 1] > kept_before[i] && kept_before[i] != i) {
      items[kept_before[i]] = std::move(items[i]);
    }
  }
  items.resize(kept_before.back());
}

std::shared_ptr<const CellGrid> grid_of_survivors(const CellGrid& grid,
                                                  const std::vector<uint32_t>& kept_before,
                                                  ErasedCells cells) {
  CellGrid kept{.columns = grid.columns, .rows = grid.rows, .layers = grid.layers};
  kept.draws.reserve(grid.draws.size());
  for (size_t cell = 0; cell < grid.cells.size(); ++cell) {
    for (uint32_t i = grid.starts[cell]; i < grid.starts[cell + 1]; ++i) {
      const uint32_t draw = grid.draws[i].draw;
      if (kept_before[draw + 1] == kept_before[draw] && cells == ErasedCells::kVanish) continue;
      kept.draws.emplace_back(grid.draws[i]).draw = kept_before[draw + 1] - 1;
    }
    if (kept.draws.size() == kept.starts.back()) continue;
    kept.cells.push_back(grid.cells[cell]);
    kept.starts.push_back(kept.draws.size());
  }
  return std::make_shared<const CellGrid>(std::move(kept));
}

std::vector<uint32_t> count_survivors(const std::vector<bool>& erased) {
  std::vector<uint32_t> kept_before(erased.size() + 1);
  for (size_t i = 0; i < erased.size(); ++i) kept_before[i + 1] = kept_before[i] + !erased[i];
  return kept_before;
}

}  // namespace

void blank_pass(PassWork& pass) {
  pass = {.kind = PassKind::kTransfer,
          .name = std::move(pass.name),
          .queue = pass.queue,
          .submit = pass.submit,
          .dependencies = std::move(pass.dependencies)};
}

bool is_blank(const PassWork& pass) {
  return pass.kind == PassKind::kTransfer && pass.transfers.empty();
}

void remove_blank_passes(Workload& workload) {
  if (std::ranges::none_of(workload.passes, is_blank)) return;
  struct Queue {
    uint32_t last_kept = kNone;
    std::vector<Dependency> orphans;
  };
  std::map<uint32_t, Queue> queues;
  std::vector<uint32_t> stand_in;  // for each pass, itself or the survivor before it on its queue
  std::vector<PassWork> kept;
  for (PassWork& pass : workload.passes) {
    Queue& queue = queues[pass.queue];
    for (Dependency dependency : pass.dependencies) {
      dependency.after_pass =
          dependency.after_pass < stand_in.size() ? stand_in[dependency.after_pass] : kNone;
      queue.orphans.push_back(dependency);
    }
    if (!is_blank(pass)) {
      remove_repeats(queue.orphans);
      pass.dependencies = std::exchange(queue.orphans, {});
      queue.last_kept = kept.size();
      kept.push_back(std::move(pass));
    }
    stand_in.push_back(queue.last_kept);
  }
  workload.passes = std::move(kept);
}

void erase_draws(PassWork& pass, const std::vector<bool>& erased, ErasedCells cells) {
  const uint32_t count = erased.size();
  const std::vector<uint32_t> kept_before = count_survivors(erased);
  if (kept_before.back() == count) return;
  keep_survivors(pass.draws, kept_before);
  const uint32_t last_draw = std::max(kept_before.back(), 1U) - 1;
  for (DrawWork& draw : pass.draws) {
    for (uint32_t* occluder : {&draw.fragments.first_occluder, &draw.fragments.last_occluder}) {
      *occluder = std::min(kept_before[std::min(*occluder, count)], last_draw);
    }
  }
  for (AttachmentClear& clear : pass.clears) {
    clear.before_draw = kept_before[std::min(clear.before_draw, count)];
  }
  pass.grid = grid_of_survivors(*pass.grid, kept_before, cells);
}

void drop_work(Workload& workload, const Selection& selection) {
  for (const uint32_t index : selection.touched_passes()) {
    PassWork& pass = workload.passes[index];
    std::vector<bool> erased(item_count(pass));
    for (uint32_t i = 0; i < erased.size(); ++i) erased[i] = selection.has_draw({index, i});
    if (pass.kind == PassKind::kCompute) keep_survivors(pass.dispatches, count_survivors(erased));
    if (selection.has_pass(index) || (pass.kind == PassKind::kCompute && pass.dispatches.empty())) {
      blank_pass(pass);
    } else if (pass.kind == PassKind::kRender) {
      erase_draws(pass, erased, ErasedCells::kVanish);
    }
  }
}

}  // namespace tilecast::report
