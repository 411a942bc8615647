// ThreadSanitizer cannot see the synchronisation inside oneTBB, so it is told that a loop's tasks
// run after the loop starts and before it ends. Tasks stay unordered among themselves.
#pragma once

#ifdef TILECAST_THREAD_SANITIZER
#include <sanitizer/tsan_interface.h>
#endif

namespace tilecast {

// Lasts as long as the loop.
class TaskOrder {
 public:
  // Lasts as long as one task.
  class Task {
   public:
    explicit Task(TaskOrder& loop) : loop_(loop) { acquire(&loop_.start_); }
    ~Task() { release(&loop_.end_); }

   private:
    TaskOrder& loop_;
  };

  TaskOrder() { release(&start_); }
  ~TaskOrder() { acquire(&end_); }

 private:
#ifdef TILECAST_THREAD_SANITIZER
  static void acquire(void* event) { __tsan_acquire(event); }
  static void release(void* event) { __tsan_release(event); }
#else
  static void acquire(void* /*event*/) {}
  static void release(void* /*event*/) {}
#endif

  char start_ = 0;
  char end_ = 0;
};

}  // namespace tilecast
