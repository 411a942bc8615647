#pragma once

#include <map>
#include <memory>
#include <string_view>
#include <vector>

#include "shader_model/exec/bindings.h"
#include "shader_model/glsl/glsl.h"
#include "shader_model/texture/sampler.h"

namespace tilecast::shader {

// Buffers and images of set 0. A buffer's id is its binding, plus kElementIds for each element.
class TestBindings final : public Bindings {
 public:
  static constexpr uint32_t kElementIds = 100;

  void add_buffer(uint32_t id, std::span<const std::byte> bytes, uint64_t device_address = 0);
  // Buffers of zeros that take no memory.
  void add_empty_buffer(uint32_t id, uint64_t size_bytes);
  void add_image(uint32_t id, TextureView view, std::vector<std::vector<std::byte>> levels);

  std::span<const std::byte> push_constants() const override { return constants; }
  BufferBinding buffer(BindingPoint point) const override;
  BufferBinding buffer_at(uint64_t device_address) const override;
  const Texture* texture(BindingPoint point) const override;
  Sampler sampler(BindingPoint /*point*/) const override { return sampler_state; }

  std::vector<std::byte> constants;
  Sampler sampler_state;
  mutable std::map<uint32_t, uint32_t> reads;  // of each buffer or image

 private:
  struct HeldBuffer {
    std::vector<std::byte> bytes;
    uint64_t size_bytes = 0;
    uint64_t device_address = 0;
  };

  BufferBinding rest_of(uint32_t id, uint64_t offset_bytes) const;

  std::map<uint32_t, HeldBuffer> buffers_;
  std::map<uint32_t, Texture> textures_;
};

std::shared_ptr<const Module> parse_glsl(std::string_view source, Stage stage);

}  // namespace tilecast::shader
