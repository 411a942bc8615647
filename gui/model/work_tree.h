// Passes and draws as a tree that can be grouped, filtered, sorted and folded.
#pragma once

#include <deque>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "gui/model/focus.h"
#include "report/study/groups.h"

namespace tilecast::gui {

enum class SortKey : uint8_t { kOrder, kName, kTime, kBottleneck, kTraffic };

struct TreeQuery {
  report::GroupBy group_by = report::GroupBy::kPass;  // in a pass, draws nest by debug label
  // Words that must all occur, in any letter case, in a draw's name, number, label, pass, shader or
  // bottleneck.
  std::string filter;
  SortKey sort_key = SortKey::kTime;
  bool descending = true;

  bool operator==(const TreeQuery&) const = default;
};

enum class NodeKind : uint8_t { kPass, kGroup, kItem };

struct TreeNode {
  NodeKind kind = NodeKind::kItem;
  std::string_view name;
  report::DrawRef ref;         // of an item; of the others, their first
  const Cost* cost = nullptr;  // under a filter, that of the items that match
  std::string key;             // names a pass or group from one tree to the next
  std::vector<uint32_t> children;
};

struct TreeRow {
  uint32_t node = 0;
  uint32_t depth = 0;
  bool open = false;
};

using OpenKeys = std::set<std::string>;

// It refers to the frame's workload and estimate.
class WorkTree {
 public:
  WorkTree() = default;
  WorkTree(const report::PricedFrame& frame, const TreeQuery& query);
  WorkTree(WorkTree&&) = default;
  WorkTree& operator=(WorkTree&&) = default;

  const TreeNode& node(uint32_t index) const { return nodes_[index]; }
  double largest_ms() const;  // at the top level
  double largest_nested_ms() const { return largest_nested_ms_; }

  // Under a filter everything is open.
  std::vector<TreeRow> rows(const OpenKeys& open) const;

  // The nodes from the top down to the first that is the selected pass or draw; empty if none is.
  std::vector<uint32_t> path_to(const Focus& focus) const;

  std::vector<report::DrawRef> items_under(uint32_t node) const;

 private:
  uint32_t add(uint32_t parent, TreeNode node);
  uint32_t add_item(const report::PricedFrame& frame, uint32_t parent, report::DrawRef ref);
  void add_pass(const report::PricedFrame& frame, uint32_t pass);
  void add_groups(const report::PricedFrame& frame, report::GroupBy by);
  bool matches(const report::PricedFrame& frame, report::DrawRef ref) const;
  bool matches(std::string_view text) const;
  void tidy(uint32_t node, const TreeQuery& query);

  std::vector<std::string> words_;
  std::vector<TreeNode> nodes_{TreeNode()};  // the first is the root
  double largest_nested_ms_ = 0;
  std::deque<Cost> sums_;
  std::deque<std::string> names_;
};

bool is_selected(const TreeNode& node, const Focus& focus);

}  // namespace tilecast::gui
