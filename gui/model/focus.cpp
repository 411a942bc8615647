#include "gui/model/focus.h"

#include <algorithm>

#include "report/study/priced_frame.h"

namespace tilecast::gui {
namespace {

std::optional<uint32_t> carry_item(report::DrawRef ref, const Workload& from, const Workload& to) {
  const PassWork& before = from.passes[ref.pass];
  const PassWork& after = to.passes[ref.pass];
  if (before.kind == PassKind::kCompute) {
    if (before.dispatches.size() == after.dispatches.size()) return ref.index;
    return std::nullopt;
  }
  const uint64_t signature = before.draws[ref.index].signature;
  if (before.draws.size() == after.draws.size()) return ref.index;
  const auto same = std::ranges::find(after.draws, signature, &DrawWork::signature);
  if (same == after.draws.end()) return std::nullopt;
  return same - after.draws.begin();
}

}  // namespace

std::optional<report::DrawRef> Focus::draw() const {
  if (!item) return std::nullopt;
  return report::DrawRef{*pass, *item};
}

Focus carry(const Focus& focus, const Workload& from, const Workload& to) {
  Focus carried = focus;
  if (focus.item) carried.item = carry_item(*focus.draw(), from, to);
  carried.marked.draws.clear();
  for (const report::DrawRef ref : focus.marked.draws) {
    if (const auto index = carry_item(ref, from, to))
      carried.marked.draws.push_back({ref.pass, *index});
  }
  report::sort_distinct(carried.marked.draws);
  return carried;
}

std::string target_of(const Focus& focus) {
  if (focus.item) return report::number_of(*focus.draw());
  return focus.pass ? std::to_string(*focus.pass) : "";
}

}  // namespace tilecast::gui
