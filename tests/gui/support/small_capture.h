#pragma once

#include <filesystem>

#include "base/files.h"

namespace tilecast::gui_test {

// Two frames of 512x256 pixels, numbered 1 and 2, of which the second is the slower:
//
//   0 shadows   "caster", into a map that pass 2 samples
//   1 unused    "waste", into an image that nothing reads
//   2 main      "sky" everywhere, then "rock" on the left half and "water" on the right, both
//               labelled "world"; "water" is costly, and frame 1 lacks it
struct SmallCapture {
  SmallCapture();

  TemporaryFolder folder;
  std::filesystem::path path = folder.path() / "small.tcap";
  std::filesystem::path damaged = folder.path() / "damaged.tcap";  // its first half
};

}  // namespace tilecast::gui_test
