#pragma once

#include "shader_model/exec/bindings.h"

namespace tilecast::shader {

// One integer as the first push constant, and buffers full of zeros.
class CountBindings : public Bindings {
 public:
  explicit CountBindings(int32_t count) : count_(count) {}

  std::span<const std::byte> push_constants() const override {
    return std::as_bytes(std::span(&count_, 1));
  }
  BufferBinding buffer(BindingPoint point) const override {
    return {.id = point.binding, .size_bytes = uint64_t{1} << 31, .read = [](uint64_t, uint64_t) {
              return std::span<const std::byte>();
            }};
  }
  BufferBinding buffer_at(uint64_t) const override { return {}; }
  const Texture* texture(BindingPoint) const override { return nullptr; }
  Sampler sampler(BindingPoint) const override { return {}; }

 private:
  int32_t count_;
};

}  // namespace tilecast::shader
