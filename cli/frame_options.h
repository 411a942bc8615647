// The options of the commands that price captured frames.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "capture/file/capture_file.h"
#include "cli/shared_options.h"
#include "report/study/frames.h"
#include "report/text/pages.h"

namespace tilecast::cli {

struct FrameOptions : SharedOptions {
  std::optional<uint32_t> frame;
  std::string replayer;
  uint32_t top = report::PageOptions().rows;

  // The command's own options, and then those that all of these commands have.
  std::vector<Option> with_common(std::vector<Option> options);
  Option top_option();

  CaptureFile open(const std::string& input) const;
  report::FrameChoice choice() const;
  report::PageOptions page() const { return {output_style(), top, what_ifs}; }
};

Option input_option(std::string& input);

// Throws InputError if more than one is set; `names` is as in "--json and --csv".
void require_one_format(std::initializer_list<bool> flags, std::string_view names);

}  // namespace tilecast::cli
