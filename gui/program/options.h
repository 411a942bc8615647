// The arguments that `tilecast view` hands on; its --help explains them.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace tilecast::gui {

struct Options {
  std::string input;
  std::string gpu;
  std::vector<std::string> settings;
  std::vector<std::string> what_ifs;
  std::optional<uint32_t> frame;
  std::string replayer;
  std::string select;
  std::vector<std::string> show;
  std::vector<uint32_t> size;  // empty, or a width and a height
  std::optional<float> scale;
  std::string screenshot;
  std::string text_file;
};

// Throws InputError.
Options parse_options(int argc, char** argv);

}  // namespace tilecast::gui
