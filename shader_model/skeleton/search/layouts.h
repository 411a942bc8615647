// The layouts that a search chooses from.
#pragma once

#include <string>
#include <vector>

#include "shader_model/skeleton/emit/layout.h"

namespace tilecast::skeleton {

// In an order that is random, but always the same.
std::vector<Layout> all_layouts(const Nest& nest);

// How many doublings, halvings and other changes turn one into the other.
int distance_between(const Layout& first, const Layout& second);

// Such as "j, i": the parallel loops along x, y and z.
std::string describe_order(const Layout& layout, const Nest& nest);

}  // namespace tilecast::skeleton
