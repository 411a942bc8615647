// A frame's captured resources, in the form that shaders read them.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "capture/frame/frame.h"
#include "shader_model/exec/bindings.h"

namespace tilecast::frontend {

// The part of [offset, offset + size) of a bound range that the capture holds.
std::span<const std::byte> read_range(const BlobSource& blobs, const BufferRange& range,
                                      uint64_t offset_bytes, uint64_t size_bytes);

// A texture for each view and texel buffer that a descriptor names. Its id is the ImageId, or kNone
// for a texel buffer.
class FrameTextures {
 public:
  explicit FrameTextures(const Frame& frame);
  ~FrameTextures();

  const shader::Texture* find(const Descriptor& descriptor) const;

 private:
  std::vector<std::unique_ptr<shader::Texture>> of_views_;
  std::map<const Descriptor*, std::unique_ptr<shader::Texture>> of_texel_buffers_;
};

// What one draw or dispatch has bound.
class CommandBindings final : public shader::Bindings {
 public:
  CommandBindings(const Frame& frame, const FrameTextures& textures, const ShaderData& data)
      : frame_(frame), textures_(textures), data_(data) {}

  std::span<const std::byte> push_constants() const override { return data_.push_constants; }
  shader::BufferBinding buffer(shader::BindingPoint point) const override;
  shader::BufferBinding buffer_at(uint64_t device_address) const override;
  const shader::Texture* texture(shader::BindingPoint point) const override;
  Sampler sampler(shader::BindingPoint point) const override;

 private:
  const Descriptor* find(shader::BindingPoint point) const;

  const Frame& frame_;
  const FrameTextures& textures_;
  const ShaderData& data_;
};

}  // namespace tilecast::frontend
