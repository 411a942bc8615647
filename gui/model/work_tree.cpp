#include "gui/model/work_tree.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <sstream>
#include <utility>

#include "base/text.h"
#include "report/edits/removal.h"
#include "report/edits/work_items.h"

namespace tilecast::gui {
namespace {

using report::operator+=;

constexpr uint32_t kRoot = 0;
constexpr uint32_t kDeepestLabel = 16;

bool comes_before(const TreeNode& a, const TreeNode& b, SortKey key) {
  switch (key) {
    case SortKey::kOrder:
      return a.ref < b.ref;
    case SortKey::kName:
      return a.name < b.name;
    case SortKey::kTime:
      return a.cost->time_ms < b.cost->time_ms;
    case SortKey::kBottleneck:
      return unit_name(a.cost->bottleneck) < unit_name(b.cost->bottleneck);
    case SortKey::kTraffic:
      return a.cost->dram.total_bytes() < b.cost->dram.total_bytes();
  }
  return false;
}

}  // namespace

WorkTree::WorkTree(const report::PricedFrame& frame, const TreeQuery& query) {
  std::istringstream filter(lower_case(query.filter));
  for (std::string word; filter >> word;) words_.push_back(word);
  if (query.group_by == report::GroupBy::kPass) {
    for (uint32_t pass = 0; pass < frame.workload.passes.size(); ++pass) add_pass(frame, pass);
  } else {
    add_groups(frame, query.group_by);
  }
  tidy(kRoot, query);
  for (const uint32_t top : nodes_[kRoot].children) {
    for (const uint32_t child : nodes_[top].children) {
      largest_nested_ms_ = std::max(largest_nested_ms_, nodes_[child].cost->time_ms);
    }
  }
}

uint32_t WorkTree::add(uint32_t parent, TreeNode node) {
  nodes_[parent].children.push_back(nodes_.size());
  nodes_.push_back(std::move(node));
  return nodes_.size() - 1;
}

uint32_t WorkTree::add_item(const report::PricedFrame& frame, uint32_t parent,
                            report::DrawRef ref) {
  const Cost& cost = report::cost_of(frame.estimate, ref);
  return add(parent, {NodeKind::kItem, report::work_item(frame.workload, ref).name, ref, &cost});
}

void WorkTree::add_pass(const report::PricedFrame& frame, uint32_t pass) {
  const PassWork& work = frame.workload.passes[pass];
  std::vector<report::DrawRef> items;
  for (uint32_t index = 0; index < report::item_count(work); ++index) {
    if (matches(frame, {pass, index})) items.push_back({pass, index});
  }
  if (report::is_blank(work) || (items.empty() && !matches(work.name))) return;
  const bool whole = items.size() == report::item_count(work);
  const uint32_t top = add(kRoot, {NodeKind::kPass,
                                   work.name,
                                   {pass, 0},
                                   whole ? &frame.estimate.passes[pass] : nullptr,
                                   std::to_string(pass)});
  std::map<std::string_view, uint32_t> groups;
  for (const report::DrawRef ref : items) {
    const LabelId label = report::work_item(frame.workload, ref).label;
    const std::string_view path =
        label == kNone ? std::string_view() : frame.workload.labels[label];
    uint32_t parent = top;
    for (size_t start = 0, depth = 0; start < path.size() && depth < kDeepestLabel; ++depth) {
      const size_t end = std::min(path.find('/', start), path.size());
      const auto [group, is_new] = groups.try_emplace(path.substr(0, end));
      if (is_new) {
        group->second = add(parent, {NodeKind::kGroup, path.substr(start, end - start), ref,
                                     nullptr, fmt::format("{}/{}", pass, group->first)});
      }
      parent = group->second;
      start = end + 1;
    }
    // The rows above it give the rest of its label.
    std::string_view& name = nodes_[add_item(frame, parent, ref)].name;
    if (name == path && !name.ends_with('/')) name.remove_prefix(name.rfind('/') + 1);
  }
}

void WorkTree::add_groups(const report::PricedFrame& frame, report::GroupBy by) {
  for (report::Group& group : report::group_work(frame, by)) {
    if (!matches(group.name)) {
      std::erase_if(group.draws, [&](report::DrawRef ref) { return !matches(frame, ref); });
    }
    if (group.draws.empty()) continue;
    const uint32_t parent =
        add(kRoot, {NodeKind::kGroup, names_.emplace_back(group.name), group.draws[0], nullptr,
                    fmt::format("{}:{}", report::name_of(by), group.name)});
    for (const report::DrawRef ref : group.draws) add_item(frame, parent, ref);
  }
}

bool WorkTree::matches(std::string_view text) const {
  const std::string lower = lower_case(text);
  return std::ranges::all_of(
      words_, [&](const std::string& word) { return lower.find(word) != std::string::npos; });
}

bool WorkTree::matches(const report::PricedFrame& frame, report::DrawRef ref) const {
  if (words_.empty()) return true;
  const Workload& workload = frame.workload;
  const report::WorkItem item = report::work_item(workload, ref);
  return matches(fmt::format(
      "{} {} {} {} {} {}", item.name, report::number_of(ref),
      item.label == kNone ? "" : workload.labels[item.label], workload.passes[ref.pass].name,
      item.shader.shader == kNone ? "" : workload.shaders[item.shader.shader].name,
      unit_name(report::cost_of(frame.estimate, ref).bottleneck)));
}

// Sums and sorts, and leaves out the labels that set nothing apart.
void WorkTree::tidy(uint32_t index, const TreeQuery& query) {
  TreeNode& parent = nodes_[index];
  std::vector<uint32_t> kept;
  for (const uint32_t child : parent.children) {
    const std::vector<uint32_t>& below = nodes_[child].children;
    if (nodes_[child].kind != NodeKind::kItem) tidy(child, query);
    const bool is_label = index != kRoot && nodes_[child].kind == NodeKind::kGroup;
    if (is_label && (parent.children.size() == 1 || below.size() == 1)) {
      kept.insert(kept.end(), below.begin(), below.end());
    } else {
      kept.push_back(child);
    }
  }
  if (parent.cost == nullptr) {
    Cost& sum = sums_.emplace_back();
    for (const uint32_t child : kept) sum += *nodes_[child].cost;
    parent.cost = &sum;
  }
  std::ranges::stable_sort(kept, [&](uint32_t a, uint32_t b) {
    return comes_before(nodes_[query.descending ? b : a], nodes_[query.descending ? a : b],
                        query.sort_key);
  });
  parent.children = std::move(kept);
}

double WorkTree::largest_ms() const {
  double largest = 0;
  for (const uint32_t top : nodes_[kRoot].children)
    largest = std::max(largest, nodes_[top].cost->time_ms);
  return largest;
}

std::vector<TreeRow> WorkTree::rows(const OpenKeys& open) const {
  std::vector<TreeRow> rows;
  const auto visit = [&](const auto& self, uint32_t parent, uint32_t depth) -> void {
    for (const uint32_t child : nodes_[parent].children) {
      const TreeNode& node = nodes_[child];
      const bool is_open = !node.children.empty() && (!words_.empty() || open.contains(node.key));
      rows.push_back({child, depth, is_open});
      if (is_open) self(self, child, depth + 1);
    }
  };
  visit(visit, kRoot, 0);
  return rows;
}

std::vector<uint32_t> WorkTree::path_to(const Focus& focus) const {
  std::vector<uint32_t> path;
  const auto search = [&](const auto& self, uint32_t parent) -> bool {
    for (const uint32_t child : nodes_[parent].children) {
      path.push_back(child);
      if (is_selected(nodes_[child], focus) || self(self, child)) return true;
      path.pop_back();
    }
    return false;
  };
  search(search, kRoot);
  return path;
}

std::vector<report::DrawRef> WorkTree::items_under(uint32_t node) const {
  std::vector<report::DrawRef> items;
  for (std::vector<uint32_t> waiting = {node}; !waiting.empty();) {
    const TreeNode& next = nodes_[waiting.back()];
    waiting.pop_back();
    if (next.kind == NodeKind::kItem) items.push_back(next.ref);
    waiting.insert(waiting.end(), next.children.begin(), next.children.end());
  }
  report::sort_distinct(items);
  return items;
}

bool is_selected(const TreeNode& node, const Focus& focus) {
  if (node.kind == NodeKind::kItem) return focus.draw() == node.ref;
  return node.kind == NodeKind::kPass && !focus.item && focus.pass == node.ref.pass;
}

}  // namespace tilecast::gui
