// Which descriptors a shader reads and writes, so that only those are read back.
#pragma once

#include <cstdint>
#include <map>
#include <span>

namespace tilecast::layer {

// Neither is set for a binding of which only the size is asked.
struct BindingUse {
  bool read = false;
  bool written = false;
};

using SetUse = std::map<uint32_t, BindingUse>;

struct ShaderUse {
  std::map<uint32_t, SetUse> sets;
  bool uses_addresses = false;  // of buffers
  bool writes_addresses = false;
};

// Adds what any function of the module does. Where a pointer cannot be followed, its variable
// counts as read and written.
void add_shader_use(std::span<const uint32_t> spirv, ShaderUse& use);

}  // namespace tilecast::layer
