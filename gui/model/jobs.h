// Work that runs off the interface's thread, and hands its result back to that thread.
#pragma once

#include <functional>
#include <future>
#include <list>
#include <string>
#include <thread>

namespace tilecast::gui {

class Jobs {
 public:
  using Finish = std::function<void()>;
  using Fail = std::function<void(const std::string& message)>;

  // `wake` is called, from any thread, when poll() has something to do.
  explicit Jobs(std::function<void()> wake) : wake_(std::move(wake)) {}

  // Runs `work` on a thread of its own. A later poll() calls what it returned, or `fail` if it
  // threw.
  void start(std::function<Finish()> work, Fail fail);

  // Returns whether any job finished.
  bool poll();

  // Polls until no job is left.
  void finish_all();

  bool busy() const { return !running_.empty(); }

 private:
  struct Job {
    std::future<Finish> result;
    Fail fail;
    std::jthread thread;
  };

  std::function<void()> wake_;
  std::list<Job> running_;
};

}  // namespace tilecast::gui
