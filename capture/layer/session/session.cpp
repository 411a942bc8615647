#include "capture/layer/session/session.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <thread>
#include <utility>

#include "base/partial_file.h"
#include "base/text.h"
#include "capture/layer/session/presented.h"
#include "capture/layer/settings.h"

namespace tilecast::layer {
namespace {

struct ProcessSession {
  std::optional<Session> session;
  pid_t process = 0;
};

void end_session_at_exit() {
  ProcessSession& current = lasting<ProcessSession>();
  // A forked child inherits this handler, and must leave its parent's file alone.
  if (current.process != getpid()) return;
  const std::lock_guard lock(state_mutex());
  // The writer keeps state for each thread, and that of this one is already destroyed.
  std::thread([&] { current.session->program_ended(); }).join();
}

}  // namespace

Session::Session(Options options) : options_(std::move(options)) {
  logging_wanted() = true;
  if (options_.delay_s == 0 && options_.trigger.empty()) uncounted_presents_ = 0;
  if (options_.output.empty()) stop();
  if (!options_.problem.empty()) fail(options_.problem);
}

void Session::report(std::string_view word, std::string_view detail) const {
  const std::string line = std::string(word) + ' ' + printable(detail) + '\n';
  if (!options_.status.empty()) {
    std::ofstream file(options_.status, std::ios::app | std::ios::ate);
    if (static_cast<uint64_t>(file.tellp()) + line.size() <= largest_file_bytes()) file << line;
  } else if (word == kStatusComplete || word == kStatusFailed) {
    std::fprintf(stderr, "tilecast: capture %s", line.c_str());
  }
}

void Session::device_created() { report(kStatusDevice, ""); }

void Session::stop() {
  stopped_ = true;
  logging_wanted() = false;
  capture_.reset();
}

void Session::fail(std::string_view cause) {
  // On a full disk, dropping the partial file makes room for the report.
  stop();
  report(kStatusFailed, cause);
}

bool Session::start_is_due() const {
  const std::chrono::duration<double> waited = std::chrono::steady_clock::now() - started_;
  std::error_code ignored;
  return waited.count() >= options_.delay_s &&
         (options_.trigger.empty() || std::filesystem::exists(options_.trigger, ignored));
}

bool Session::is_wanted(uint32_t present) const {
  return uncounted_presents_ && present - *uncounted_presents_ >= options_.first_frame;
}

FrameRecord& Session::open_frame(const Device& device) {
  if (!capture_) capture_ = std::make_unique<Capture>(options_.output);
  if (!capture_->frame) {
    capture_->frame.emplace(capture_->store, capture_->images);
    capture_->frame->frame.origin = {program_invocation_short_name, device.name,
                                     options_.disguise.gpu_name};
  }
  return *capture_->frame;
}

// The replayer loads the state from command pools that it destroys before the frame begins.
bool Session::holds_only_loaded_state() const {
  return options_.replay_loads_state && presents_ == 0 &&
         std::ranges::all_of(early_pools_, [](const auto& pool) { return pool.expired(); });
}

void Session::note_passes_from(const Device& device, VkCommandPool pool) {
  if (options_.replay_loads_state && presents_ == 0) {
    early_pools_.emplace_back(device.command_pools.find(pool));
  }
}

FrameRecord* Session::frame_for(const Device& device) {
  if (stopped_) return nullptr;
  if (holds_only_loaded_state()) capture_.reset();
  // Until there is a swapchain, all work is captured in case the program never presents.
  if (device.has_made_swapchain) may_never_present_ = false;
  if (is_wanted(presents_ + 1) || (may_never_present_ && start_is_due())) {
    has_unwritten_work_ = true;
    return &open_frame(device);
  }
  capture_.reset();
  return nullptr;
}

void Session::finish_file(uint32_t frames) {
  capture_->store.finish();
  report(kStatusComplete, std::to_string(frames));
}

void Session::presented(const Device& device, const VkPresentInfoKHR& info) {
  end_frame(device, &info);
}

void Session::frame_marked(const Device& device) {
  if (!device.has_made_swapchain) end_frame(device, nullptr);
}

void Session::end_frame(const Device& device, const VkPresentInfoKHR* info) try {
  ++presents_;
  may_never_present_ = false;
  if (stopped_) return;
  if (uncounted_presents_) report(kStatusPresents, std::to_string(presents_));
  if (!is_wanted(presents_)) {
    capture_.reset();
    if (!uncounted_presents_ && start_is_due()) uncounted_presents_ = presents_;
    return;
  }

  FrameRecord& record = open_frame(device);
  record.frame.number = presents_;
  record.frame.presented = info != nullptr ? presented_images(device, *info, record.tables)
                                           : last_colour_written(record.frame);
  Frame frame = record.settled();
  if (options_.replay && info != nullptr) drop_replayer_copies(frame);
  capture_->store.add_frame(frame);
  capture_->frame.reset();
  if (++capture_->frames_stored <= options_.last_frame - options_.first_frame) return;

  finish_file(capture_->frames_stored);
  stop();
  if (options_.exit_when_done) {
    std::fflush(nullptr);
    std::_Exit(EXIT_SUCCESS);
  }
} catch (const std::exception& error) {
  fail(error.what());
}

void Session::write_whole_program() {
  if (!std::exchange(has_unwritten_work_, false)) return;
  capture_->store.add_frame(capture_->frame->settled());
  finish_file(1);
}

void Session::last_device_destroyed() try {
  if (!capture_ || presents_ > 0) return;
  // A program that only tries a device out, before it opens its window, draws nothing.
  const bool shades = std::ranges::any_of(capture_->frame->frame.passes, [](const Pass& pass) {
    return pass.kind != PassKind::kTransfer;
  });
  if (shades) write_whole_program();
} catch (const std::exception& error) {
  fail(error.what());
}

void Session::program_ended() try {
  if (capture_ && capture_->frames_stored > 0) {
    finish_file(capture_->frames_stored);
  } else if (capture_ && presents_ == 0 && !capture_->frame->frame.passes.empty()) {
    write_whole_program();
  }
  stop();
} catch (const std::exception& error) {
  fail(error.what());
}

void start_session() {
  ProcessSession& current = lasting<ProcessSession>();
  Options options = read_options();
  if (current.session) {
    if (!instances().empty() || current.session->options().output == options.output) return;
    current.session->program_ended();
  } else {
    std::atexit(end_session_at_exit);
  }
  current.process = getpid();
  current.session.emplace(std::move(options));
}

Session& session() { return *lasting<ProcessSession>().session; }

}  // namespace tilecast::layer
