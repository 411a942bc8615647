#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>

#include "shader_model/texture/texture.h"

namespace tilecast::shader {

class Texture;

struct BindingPoint {
  uint32_t set = 0;
  uint32_t binding = 0;
  uint32_t element = 0;
};

struct BufferBinding {
  uint32_t id = 0;            // the caller's name for the buffer, so that aliases share cache lines
  uint64_t offset_bytes = 0;  // of the bound range in that buffer
  uint64_t size_bytes = 0;
  // Part of the bound range. Called only when values are needed, because it may have to unpack
  // them. The result may be short, and what is missing reads as zero.
  std::function<std::span<const std::byte>(uint64_t offset_bytes, uint64_t size_bytes)> read;
};

// The data that a shader runs on. Called from any thread; the results outlive the run. A missing
// descriptor is null or empty, and behaves as under robust access.
class Bindings {
 public:
  virtual ~Bindings() = default;

  virtual std::span<const std::byte> push_constants() const = 0;
  virtual BufferBinding buffer(BindingPoint point) const = 0;
  // The rest of the buffer that holds a device address.
  virtual BufferBinding buffer_at(uint64_t device_address) const = 0;
  // Any image, input attachment or texel buffer.
  virtual const Texture* texture(BindingPoint point) const = 0;
  virtual Sampler sampler(BindingPoint point) const = 0;
};

}  // namespace tilecast::shader
