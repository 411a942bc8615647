#include "cli/capture_options.h"

#include <fmt/core.h>

#include <cstdio>

#include "base/error.h"
#include "base/text.h"
#include "capture/file/capture_file.h"

namespace tilecast::cli {

std::vector<Option> CaptureOptions::options(const std::string& default_frames) {
  return {written_file({"-o,--output", &output, "The capture to write", "OUT.tcap", true}),
          {"--frame", &frame,
           "The frame that ends in the Nth present (default: " + default_frames + ")", "N"},
          {"--frames", &frames, "A range of frames", "A-B"}};
}

std::optional<FrameRange> CaptureOptions::range() const {
  if (!frame.empty() && !frames.empty()) throw InputError("give --frame or --frames, not both");
  if (frame.empty() && frames.empty()) return std::nullopt;
  return parse_frame_range(frame.empty() ? frames : frame);
}

void print_written(const CaptureOptions& options) {
  const CaptureFile file(options.output);
  const size_t count = file.frame_count();
  const Frame first = file.frame(0);
  std::string frames = fmt::format("frame {}", first.number);
  if (first.number == 0) {
    frames = "the whole program, which never presents";
  } else if (count > 1) {
    frames = fmt::format("frames {}-{}", first.number, first.number + count - 1);
  }
  if (const auto range = options.range(); range && first.number != 0 && count < range->count()) {
    frames += fmt::format(" (only {} of the {} asked for were drawn)", count, range->count());
  }
  size_t draws = 0;
  for (const Pass& pass : first.passes) draws += pass.draws.size();
  fmt::print(stderr, "tilecast: wrote {} ({}): {}, {}with {} draw{}\n", printable(options.output),
             format_bytes(std::filesystem::file_size(options.output)), frames,
             count > 1 ? "the first " : "", draws, draws == 1 ? "" : "s");
}

}  // namespace tilecast::cli
