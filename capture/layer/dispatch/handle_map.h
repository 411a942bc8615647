#pragma once

#include <memory>
#include <mutex>
#include <shared_mutex>
#include <unordered_map>

namespace tilecast::layer {

// The loader's table, which an instance shares with its physical devices and a device with its
// queues and command buffers.
inline void* dispatch_key(void* dispatchable) { return *static_cast<void**>(dispatchable); }

// Owns what the layer keeps for dispatchable handles. Any thread may use it.
template <typename Object>
class HandleMap {
 public:
  Object& add(void* key, std::unique_ptr<Object> object) {
    const std::lock_guard lock(mutex_);
    return *(objects_[key] = std::move(object));
  }

  Object& at(void* key) const {
    const std::shared_lock lock(mutex_);
    return *objects_.at(key);
  }

  std::unique_ptr<Object> take(void* key) {
    const std::lock_guard lock(mutex_);
    auto node = objects_.extract(key);
    return node ? std::move(node.mapped()) : nullptr;
  }

  template <typename Predicate>
  void erase_if(Predicate predicate) {
    const std::lock_guard lock(mutex_);
    std::erase_if(objects_, [&](const auto& entry) { return predicate(*entry.second); });
  }

  bool empty() const {
    const std::shared_lock lock(mutex_);
    return objects_.empty();
  }

 private:
  mutable std::shared_mutex mutex_;
  std::unordered_map<void*, std::unique_ptr<Object>> objects_;
};

// One object for the process. It is never destroyed, because programs call Vulkan while they exit.
template <typename Object>
Object& lasting() {
  static auto* const object = new Object;
  return *object;
}

}  // namespace tilecast::layer
