// The part of a frame that an edit or a budget is about.
#pragma once

#include <algorithm>
#include <compare>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/workload/workload.h"

namespace tilecast::report {

template <typename Value>
void sort_distinct(std::vector<Value>& values) {
  std::ranges::sort(values);
  values.erase(std::ranges::unique(values).begin(), values.end());
}

// A draw of a render pass, or a dispatch of a compute pass.
struct DrawRef {
  uint32_t pass = 0;
  uint32_t index = 0;

  auto operator<=>(const DrawRef&) const = default;
};

// Each list is sorted and free of repeats.
struct Selection {
  std::vector<uint32_t> passes;  // those chosen as a whole
  std::vector<DrawRef> draws;    // those of `passes` included
  std::vector<ImageId> images;   // empty: any image

  bool has_pass(uint32_t pass) const;
  bool has_draw(DrawRef draw) const;
  bool has_image(ImageId image) const;
  std::vector<uint32_t> touched_passes() const;  // with those that have a selected draw
};

Selection select_frame(const Workload& workload);
Selection select_passes(const Workload& workload, std::vector<uint32_t> passes);
Selection select_draws(std::vector<DrawRef> draws);
// The images, with the draws that read them and the passes that draw into them.
Selection select_images(const Workload& workload, std::vector<ImageId> images);

// What a target names. That is the whole frame if it is empty; passes and draws for "3,5.17,6.0-9";
// images for "image:4,7"; the draws that use a shader for "shader:2"; and for other text, whatever
// has that name or else a name that contains it. Throws InputError if it names nothing.
Selection select(const Workload& workload, std::string_view target);

// A target that selects the same again.
std::string target_of(const Selection& selection);

}  // namespace tilecast::report
