// The table of passes and draws.
#pragma once

#include <utility>
#include <vector>

#include "gui/model/derived.h"
#include "gui/model/session.h"
#include "gui/model/work_tree.h"

namespace tilecast::gui {

struct TreeState {
  TreeQuery query;
  OpenKeys open;
  bool wants_filter = false;  // the keyboard is to go there

  Cached<std::pair<uint64_t, TreeQuery>, WorkTree> tree;
  std::vector<TreeRow> rows;
  bool rows_are_stale = true;
  uint64_t frame_serial = 0;
  uint64_t focus_serial = 0;
  std::string marked_key;  // of the group that was clicked
};

void draw_tree(TreeState& state, Session& session);

}  // namespace tilecast::gui
