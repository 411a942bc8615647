// What is selected, for all panels alike.
#pragma once

#include <optional>
#include <string>

#include "report/edits/selection.h"

namespace tilecast::gui {

struct Focus {
  std::optional<uint32_t> pass;
  std::optional<uint32_t> item;     // a draw or dispatch of that pass
  std::optional<VkOffset2D> pixel;  // picked in that pass's picture
  report::Selection marked;         // the objects of a piece of advice, or the draws of a group

  std::optional<report::DrawRef> draw() const;
  bool is_marked() const { return !marked.passes.empty() || !marked.draws.empty(); }
};

// The same objects in another revision of the frame, where what-ifs may have moved or removed
// draws. A draw that is gone leaves its pass selected.
Focus carry(const Focus& focus, const Workload& from, const Workload& to);

// A what-if's target for the selected pass or draw; empty if there is none.
std::string target_of(const Focus& focus);

}  // namespace tilecast::gui
