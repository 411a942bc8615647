// Decides which work is captured, and ends the file. There is one session for all of a process's
// devices, guarded by state_mutex(). None of its functions throws.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string_view>

#include "capture/layer/record/frame_record.h"
#include "capture/layer/session/options.h"

namespace tilecast::layer {

class Session {
 public:
  explicit Session(Options options);

  const Options& options() const { return options_; }
  uint32_t presents() const { return presents_; }

  void device_created();

  // The frame to which work submitted now belongs; null if that is not captured.
  FrameRecord* frame_for(const Device& device);
  // A command buffer of that pool has added passes to the frame.
  void note_passes_from(const Device& device, VkCommandPool pool);
  void presented(const Device& device, const VkPresentInfoKHR& info);
  // Counts as a present, unless the device has real ones.
  void frame_marked(const Device& device);

  // Gives up the capture. The program runs on.
  void fail(std::string_view cause);

  // Writes the work of a program that has not presented, in case it never will.
  void last_device_destroyed();
  // Also writes the frames that a range has so far.
  void program_ended();

 private:
  struct Capture {
    explicit Capture(const std::filesystem::path& path) : store(path), images(store) {}
    BlobStore store;
    ImageContents images;
    std::optional<FrameRecord> frame;
    uint32_t frames_stored = 0;
  };

  bool holds_only_loaded_state() const;
  bool start_is_due() const;
  bool is_wanted(uint32_t present) const;
  FrameRecord& open_frame(const Device& device);
  void end_frame(const Device& device, const VkPresentInfoKHR* info);
  void write_whole_program();
  void finish_file(uint32_t frames);
  void stop();
  void report(std::string_view word, std::string_view detail) const;

  Options options_;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  bool stopped_ = false;
  uint32_t presents_ = 0;
  std::optional<uint32_t> uncounted_presents_;  // known once the delay and trigger have passed
  bool may_never_present_ = true;
  bool has_unwritten_work_ = false;
  std::vector<std::weak_ptr<const CommandPoolObject>> early_pools_;  // before the first present
  std::unique_ptr<Capture> capture_;
};

// Begins a new session unless the present one is for the same file.
void start_session();
Session& session();

}  // namespace tilecast::layer
