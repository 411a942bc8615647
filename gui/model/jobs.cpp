#include "gui/model/jobs.h"

#include <chrono>
#include <exception>
#include <utility>

namespace tilecast::gui {

void Jobs::start(std::function<Finish()> work, Fail fail) {
  std::packaged_task<Finish()> task(std::move(work));
  Job& job = running_.emplace_back(Job{task.get_future(), std::move(fail)});
  job.thread = std::jthread([this, task = std::move(task)]() mutable {
    task();
    wake_();
  });
}

bool Jobs::poll() {
  // They leave the list first, because finishing one may start another.
  std::list<Job> done;
  for (auto job = running_.begin(); job != running_.end();) {
    const auto current = job++;
    if (current->result.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
      done.splice(done.end(), running_, current);
    }
  }
  for (Job& job : done) {
    try {
      job.result.get()();
    } catch (const std::exception& error) {
      job.fail(error.what());
    }
  }
  return !done.empty();
}

void Jobs::finish_all() {
  while (busy()) {
    running_.front().result.wait();
    poll();
  }
}

}  // namespace tilecast::gui
