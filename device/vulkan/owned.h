#pragma once

#include <vulkan/vulkan.h>

#include <functional>
#include <utility>

namespace tilecast::device {

// Throws InputError naming `call` and the cause unless `result` is a success.
void check(VkResult result, const char* call);

// A Vulkan handle that is destroyed with this object.
template <typename Handle>
class Owned {
 public:
  Owned() = default;
  Owned(Handle handle, std::function<void()> destroy)
      : handle_(handle), destroy_(std::move(destroy)) {}
  Owned(Owned&& other) noexcept { swap(other); }
  Owned& operator=(Owned&& other) noexcept {
    swap(other);
    return *this;
  }
  ~Owned() {
    if (destroy_) destroy_();
  }

  Handle get() const { return handle_; }

 private:
  void swap(Owned& other) noexcept {
    std::swap(handle_, other.handle_);
    std::swap(destroy_, other.destroy_);
  }

  Handle handle_ = VK_NULL_HANDLE;
  std::function<void()> destroy_;
};

// Calls a vkCreate... function and pairs its result with the vkDestroy... function.
template <typename Info, typename Handle>
Owned<Handle> create(VkDevice device, const Info& info,
                     VkResult (*make)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
                     void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*),
                     const char* call) {
  Handle handle = VK_NULL_HANDLE;
  check(make(device, &info, nullptr, &handle), call);
  return {handle, [=] { destroy(device, handle, nullptr); }};
}

}  // namespace tilecast::device
