// oneTBB behind a light header.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

namespace tilecast {

// Calls body(i) for each i below `count`, on any thread. An exception stops the loop and is passed
// on.
void parallel_for(size_t count, const std::function<void(size_t)>& body);

void in_parallel(const std::function<void()>& first, const std::function<void()>& second);

size_t thread_count();
size_t thread_index();

// A value for each thread that asks for one. A thread must not start a parallel loop while using
// it.
template <typename Value>
class PerThread {
 public:
  template <typename... Arguments>
  Value& local(const Arguments&... arguments) {
    std::optional<Value>& value = slots_[thread_index()].value;
    return value ? *value : value.emplace(arguments...);
  }

  template <typename Visit>
  void for_each(Visit visit) const {
    for (const Slot& slot : slots_) {
      if (slot.value) visit(*slot.value);
    }
  }

 private:
  // Apart, so that threads share no cache line.
  struct alignas(64) Slot {
    std::optional<Value> value;
  };

  std::vector<Slot> slots_ = std::vector<Slot>(thread_count());
};

}  // namespace tilecast
