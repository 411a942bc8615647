#include "gui/model/document.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "frontend/analysis/analyse.h"
#include "tile_model/price.h"

namespace tilecast::gui {

Document load_document(const InputOptions& options, Progress& progress) {
  Document document{progress.input, open_input(progress.input, options)};
  const size_t count = std::min(document.capture.frame_count(), kMostFrames);
  if (count == 0) throw InputError("the capture has no frames");
  for (size_t index = 0; index < count; ++index) {
    const auto note_progress = [&](double share) {
      if (progress.cancelled) throw InputError("loading was cancelled");
      progress.share = (index + share) / count;
    };
    note_progress(0);
    document.frames.push_back(std::make_shared<const Workload>(
        analyse(document.capture.frame(index), {.on_progress = note_progress})));
  }
  return document;
}

std::vector<double> frame_times_ms(const Document& document, const Gpu& gpu) {
  std::vector<double> times_ms;
  times_ms.reserve(document.frames.size());
  for (const auto& workload : document.frames) {
    PricingCache cache;
    times_ms.push_back(price(*workload, gpu, cache).time_ms);
  }
  return times_ms;
}

size_t frame_to_show(const Document& document, std::optional<uint32_t> number, const Gpu& gpu) {
  const auto& frames = document.frames;
  if (number) {
    const auto found = std::ranges::find(frames, *number, &Workload::frame_number);
    if (found != frames.end()) return found - frames.begin();
    throw InputError(fmt::format("frame {} is not among the opened frames, {} to {}", *number,
                                 frames.front()->frame_number, frames.back()->frame_number));
  }
  if (frames.size() == 1) return 0;
  const std::vector<double> times_ms = frame_times_ms(document, gpu);
  return std::ranges::max_element(times_ms) - times_ms.begin();
}

}  // namespace tilecast::gui
