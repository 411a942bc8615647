#pragma once

#include <filesystem>
#include <string>

#include "capture/layer/objects/device.h"

namespace tilecast::layer {

// The settings of capture/layer/settings.h.
struct Options {
  std::filesystem::path output;
  uint32_t first_frame = 1;
  uint32_t last_frame = 1;
  double delay_s = 0;
  std::filesystem::path trigger;
  bool exit_when_done = false;
  bool replay = false;
  bool replay_loads_state = false;
  std::filesystem::path status;
  Disguise disguise;
  std::string problem;  // why a setting cannot be used; empty if all can
};

Options read_options();

}  // namespace tilecast::layer
