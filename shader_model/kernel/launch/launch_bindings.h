// The data of a Launch, as the interpreter and a device take it.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "shader_model/kernel/launch/launch.h"
#include "shader_model/texture/sampler.h"

namespace tilecast::kernel {

// Not for several threads at once, because reading generates data.
class LaunchBindings : public shader::Bindings {
 public:
  struct Buffer {
    BufferData data;
    bool uniform = false;  // not a storage buffer
  };

  // A buffer without a count has `open_bytes`. Throws InputError for data that the kernel has no
  // binding for.
  LaunchBindings(const shader::Module& module, const Launch& launch, uint64_t open_bytes);

  std::span<const std::byte> push_constants() const override;
  shader::BufferBinding buffer(shader::BindingPoint point) const override;
  shader::BufferBinding buffer_at(uint64_t device_address) const override;
  const shader::Texture* texture(shader::BindingPoint point) const override;
  Sampler sampler(shader::BindingPoint point) const override;

  std::map<Binding, Buffer>& buffers() { return buffers_; }
  // No images, arrays of buffers or device addresses.
  bool has_only_plain_buffers() const { return only_plain_buffers_; }
  // What was not given and may change the time, for the report.
  const std::vector<std::string>& assumptions() const { return assumptions_; }

 private:
  void bind_images(const shader::Module& module, const Launch& launch);

  std::string push_constants_;
  mutable std::map<Binding, Buffer> buffers_;
  std::map<Binding, shader::Texture> images_;
  std::vector<std::string> assumptions_;
  bool only_plain_buffers_ = true;
};

}  // namespace tilecast::kernel
