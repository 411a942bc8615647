#include "report/study/groups.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <set>

#include "base/error.h"
#include "base/text.h"
#include "report/edits/work_items.h"

namespace tilecast::report {
namespace {

constexpr std::array<std::string_view, 4> kGroupings = {"shader", "label", "texture", "pass"};

std::set<std::string> group_names(const Workload& workload, DrawRef ref, GroupBy by) {
  const WorkItem item = work_item(workload, ref);
  const PassWork& pass = workload.passes[ref.pass];
  std::set<std::string> names;
  if (by == GroupBy::kShader) {
    if (item.shader.shader != kNone) names.insert(workload.shaders[item.shader.shader].name);
  } else if (by == GroupBy::kTexture) {
    for (const ImageId image : item.images_read) names.insert(image_name(workload, image));
  } else if (by == GroupBy::kPass) {
    names.insert(pass.name);
  } else if (item.label != kNone) {
    const std::string& label = workload.labels[item.label];
    for (size_t end = 0; end != std::string::npos;) {
      end = label.find('/', end + 1);
      names.insert(label.substr(0, end));
    }
  }
  if (names.empty()) names.insert(fmt::format("(no {})", name_of(by)));
  return names;
}

}  // namespace

GroupBy parse_group_by(std::string_view text) {
  const auto found = std::ranges::find(kGroupings, lower_case(text));
  if (found == kGroupings.end()) {
    throw InputError(fmt::format("cannot group by '{}': use shader, label, texture or pass", text));
  }
  return static_cast<GroupBy>(found - kGroupings.begin());
}

std::string_view name_of(GroupBy by) { return kGroupings[static_cast<size_t>(by)]; }

std::vector<Group> group_work(const PricedFrame& frame, GroupBy by) {
  std::map<std::string, Group> by_name;
  for_each_item(frame.workload, [&](DrawRef ref) {
    for (const std::string& name : group_names(frame.workload, ref, by)) {
      Group& group = by_name[name];
      group.draws.push_back(ref);
      if (by != GroupBy::kPass) group.cost += cost_of(frame.estimate, ref);
    }
  });
  for (size_t pass = 0; by == GroupBy::kPass && pass < frame.workload.passes.size(); ++pass) {
    by_name[frame.workload.passes[pass].name].cost += frame.estimate.passes[pass];
  }
  std::vector<Group> groups;
  groups.reserve(by_name.size());
  for (auto& [name, group] : by_name) groups.emplace_back(std::move(group)).name = name;
  std::ranges::stable_sort(groups, std::greater(), [](const Group& g) { return g.cost.time_ms; });
  return groups;
}

}  // namespace tilecast::report
