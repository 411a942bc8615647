#include "capture/layer/session/player.h"

#include <utility>

#include "capture/layer/record/recorder.h"

namespace tilecast::layer {
namespace {

class Player {
 public:
  Player(Queue& queue, const Submission& submission, FrameRecord* record)
      : playback_(queue, submission.waits) {
    if (record == nullptr) return;
    recorder_.emplace(Recorder{*record, playback_, *queue.device, queue, record->progress(queue)});
    while_recording([&] {
      record->buffers.begin_submit(playback_);
      record->images.begin_submit();
    });
  }

  void play(const CommandLog& log) {
    if (recorder_) recorder_->bound = {};
    if (held_.empty()) playback_.forget_state();
    for_each_command(log, [&](const LoggedCommand& command) { play(command); });
  }

  // Returns what made the capture fail, if anything did.
  std::exception_ptr finish() {
    emit_held();
    while_recording([&] { recorder_->record.targets.fetch_stores(playback_); });
    playback_.finish();
    while_recording([&] {
      FrameRecord& record = recorder_->record;
      record.targets.settle(record.frame);
      recorder_->progress.last_pass_open = false;
      ++record.submit;
    });
    return failure_ ? failure_ : playback_.failure();
  }

 private:
  bool is_recording() const { return recorder_ && !failure_ && !playback_.failure(); }

  void while_recording(const auto& work) {
    if (!is_recording()) return;
    try {
      work();
    } catch (const std::exception&) {
      failure_ = std::current_exception();
    }
  }

  void emit_held() {
    for (const LoggedCommand& command : held_) playback_.emit(command);
    held_.clear();
  }

  void play(const LoggedCommand& command) {
    if (command.type->record != nullptr) {
      while_recording([&] { command.type->record(*recorder_, command.arguments); });
    }
    held_.push_back(command);
    if (is_recording() && recorder_->render_pass) return;
    emit_held();
    while_recording([&] { commands_emitted(*recorder_); });
    if (is_recording() && playback_.holds_much_staging() && recorder_->bound.active_queries == 0 &&
        !recorder_->bound.predicate.buffer) {
      playback_.flush();
      while_recording([&] { recorder_->record.targets.settle(recorder_->record.frame); });
    }
  }

  Playback playback_;
  std::optional<Recorder> recorder_;
  std::vector<LoggedCommand> held_;  // of a render pass, until all that it reads is fetched
  std::exception_ptr failure_;
};

}  // namespace

PlayOutcome play(Queue& queue, const Submission& submission, FrameRecord* record) {
  PlayOutcome outcome;
  try {
    Player player(queue, submission, record);
    for (VkCommandBuffer buffer : submission.command_buffers) {
      player.play(command_logs().at(buffer));
    }
    outcome.failure = player.finish();
  } catch (const DriverError& error) {
    return {error.result(), std::current_exception()};
  } catch (const std::exception&) {
    return {VK_ERROR_OUT_OF_HOST_MEMORY, std::current_exception()};
  }
  if (!submission.signals.empty() || submission.fence != VK_NULL_HANDLE) {
    outcome.result = submit_to_driver(queue, {{}, {}, submission.signals, submission.fence});
  }
  return outcome;
}

}  // namespace tilecast::layer
