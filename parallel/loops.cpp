#include "parallel/loops.h"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <atomic>

#include "parallel/task_order.h"

namespace tilecast {

// Items differ a hundredfold in cost, so threads take them one at a time, in order.
void parallel_for(size_t count, const std::function<void(size_t)>& body) {
  std::atomic<size_t> next = 0;
  // Cancelled from outside, this loop would return unfinished to a caller that goes on.
  tbb::task_group_context context(tbb::task_group_context::isolated);
  TaskOrder order;
  tbb::parallel_for(
      size_t{0}, std::min(count, thread_count()),
      // Unchecked, because it must read its captures to find the order.
      [&](size_t /*worker*/) __attribute__((no_sanitize("thread"))) {
        const TaskOrder::Task task(order);
        while (!tbb::is_current_task_group_canceling()) {
          const size_t item = next.fetch_add(1, std::memory_order_relaxed);
          if (item >= count) return;
          body(item);
        }
      },
      tbb::simple_partitioner(), context);
}

void in_parallel(const std::function<void()>& first, const std::function<void()>& second) {
  parallel_for(2, [&](size_t i) { (i == 0 ? first : second)(); });
}

size_t thread_count() { return static_cast<size_t>(tbb::this_task_arena::max_concurrency()); }

size_t thread_index() {
  return static_cast<size_t>(std::max(tbb::this_task_arena::current_thread_index(), 0));
}

}  // namespace tilecast
