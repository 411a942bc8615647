// The cost of a material or a system: draws and dispatches summed by what they have in common.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "report/study/priced_frame.h"

namespace tilecast::report {

// A draw goes by its fragment shader if it has one. It counts in full for each of its textures, and
// for each label that encloses it, so those groups overlap. Passes include their overhead.
enum class GroupBy : uint8_t { kShader, kLabel, kTexture, kPass };

GroupBy parse_group_by(std::string_view text);
std::string_view name_of(GroupBy by);

struct Group {
  std::string name;
  std::vector<DrawRef> draws;
  Cost cost;
};

// Costliest first.
std::vector<Group> group_work(const PricedFrame& frame, GroupBy by);

}  // namespace tilecast::report
