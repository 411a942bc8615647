// The buffers and images of one draw or dispatch, each looked up on first use.
#pragma once

#include <span>
#include <vector>

#include "shader_model/exec/bindings.h"
#include "shader_model/ir/module.h"

namespace tilecast::shader {

// A range of memory whose bytes are fetched only as far as they are asked for.
class BufferView {
 public:
  explicit BufferView(BufferBinding binding) : binding_(std::move(binding)) {}
  explicit BufferView(std::span<const std::byte> bytes = {})
      : binding_{.size_bytes = bytes.size()}, window_(bytes), window_end_(bytes.size()) {}

  const BufferBinding& binding() const { return binding_; }

  // The bytes from `first` on, at least up to `end` unless they are missing or out of range.
  std::span<const std::byte> bytes(uint64_t first, uint64_t end) {
    if (first < window_start_ || end > window_end_) widen(first, end);
    const uint64_t skipped = first - window_start_;
    return skipped < window_.size() ? window_.subspan(skipped) : std::span<const std::byte>();
  }

 private:
  void widen(uint64_t first, uint64_t end);

  BufferBinding binding_;
  std::span<const std::byte> window_;
  uint64_t window_start_ = 0;
  uint64_t window_end_ = 0;
};

// A reference that it returns lasts until the next look-up.
class Resources {
 public:
  void reset(const Module& module, const Bindings& bindings);

  BufferView& buffer(uint32_t resource, uint32_t element);

  // Any that is not shared, scratch or device memory.
  BufferView& buffer(const MemoryAccess& access, uint32_t element);

  struct DeviceBuffer {
    uint64_t address = 0;  // of its first byte
    BufferView view;
  };
  DeviceBuffer& buffer_at(uint64_t address);

  const Texture* texture(uint32_t resource, uint32_t element);
  const Sampler& sampler(uint32_t resource, uint32_t element);

 private:
  template <class Found>
  struct Cache {
    std::vector<uint64_t> keys;
    std::vector<Found> entries;
  };

  template <class Found, class Find>
  Found& look_up(Cache<Found>& cache, uint32_t resource, uint32_t element, Find find);

  const Module* module_ = nullptr;
  const Bindings* bindings_ = nullptr;
  BufferView constants_;
  Cache<BufferView> buffers_;
  Cache<const Texture*> textures_;
  Cache<Sampler> samplers_;
  std::vector<DeviceBuffer> device_buffers_;
};

inline uint64_t device_address(uint32_t high, uint32_t low, const MemoryAccess& access) {
  return (uint64_t{high} << 32 | low) + static_cast<int32_t>(access.offset_bytes);
}

using Scalars = std::array<uint32_t, 4>;

// What a load gives for these bytes. Missing ones count as zeros.
Scalars decode_scalars(std::span<const std::byte> bytes, Type type, uint32_t count);

// The results of kQuerySize, kQueryLevels or kQuerySamples.
Scalars query_image(Op op, const Texture* texture, uint32_t level);

}  // namespace tilecast::shader
