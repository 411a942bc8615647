// An opened input, with its frames analysed.
#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "capture/launch/input.h"
#include "frontend/workload/workload.h"
#include "gpu/gpu.h"

namespace tilecast::gui {

// Every frame's Workload stays in memory, so a long recording is opened in part.
inline constexpr size_t kMostFrames = 300;

struct Document {
  std::string input;
  CaptureFile capture;
  std::vector<std::shared_ptr<const Workload>> frames;  // never empty
};

// Shared between the thread that loads and the one that shows it.
struct Progress {
  std::string input;
  std::atomic<double> share = 0;
  std::atomic<bool> cancelled = false;
};

// Throws InputError for a bad input, and once `progress` is cancelled.
Document load_document(const InputOptions& options, Progress& progress);

std::vector<double> frame_times_ms(const Document& document, const Gpu& gpu);

// The index of the frame with that number, or else of the slowest. Throws InputError if no frame
// has the number.
size_t frame_to_show(const Document& document, std::optional<uint32_t> number, const Gpu& gpu);

}  // namespace tilecast::gui
