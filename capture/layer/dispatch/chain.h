// Reading and copying Vulkan's structures and their pNext chains.
#pragma once

#include <vulkan/vulkan_core.h>

#include <cstring>
#include <memory>
#include <memory_resource>
#include <span>

namespace tilecast::layer {

// Copies that live until the arena is released. Nothing in it has a destructor.
class Arena {
 public:
  void* copy_bytes(const void* source, size_t size_bytes);

  // Null for no source or no elements.
  template <typename T>
  T* copy(const T* source, size_t count = 1) {
    return static_cast<T*>(copy_bytes(source, count * sizeof(T)));  // NOLINT(bugprone-sizeof-*)
  }

  template <typename T>
  std::span<T> make(size_t count) {
    T* first = std::pmr::polymorphic_allocator<T>(&memory_).allocate(count);
    std::uninitialized_value_construct_n(first, count);
    return {first, count};
  }

  void release() { memory_.release(); }

 private:
  std::pmr::monotonic_buffer_resource memory_;
};

template <typename T>
const T* find_in_chain(const void* chain, VkStructureType type) {
  const auto* link = static_cast<const VkBaseInStructure*>(chain);
  while (link != nullptr && link->sType != type) link = link->pNext;
  return reinterpret_cast<const T*>(link);
}

// For a chain that the caller fills in.
template <typename T>
T* find_in_output(void* chain, VkStructureType type) {
  return const_cast<T*>(find_in_chain<T>(chain, type));
}

// Zero for a type that is newer than the headers.
size_t structure_bytes(VkStructureType type);

// Replaces the chain, as far as the structure of that type, by a copy, because the program's own
// may be read-only. Null if there is no such structure, or an unknown one comes before it.
void* unshare_chain(const void*& chain, VkStructureType type, Arena& arena);

template <typename T>
T* edit_in_chain(const void*& chain, VkStructureType type, Arena& arena) {
  return static_cast<T*>(unshare_chain(chain, type, arena));
}

}  // namespace tilecast::layer
