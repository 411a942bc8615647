#include "scenes/render/shaders.h"

#include <map>

#include "device/vulkan/buffer.h"

namespace tilecast::scenes {

device::Shader bundled_shader(const std::string& file, const std::vector<Macro>& macros) {
  static const std::map<std::string, std::vector<uint32_t>> kVariants = {
#include "embedded_shaders.inc"
  };
  std::string name = file;
  for (const Macro& macro : macros) {
    if (macro.defined) name.append("+").append(macro.name);
  }
  return {.spirv = kVariants.at(name), .name = name};
}

device::Shader specialised(device::Shader shader, const ShaderConstants& constants) {
  shader.constants = device::values_of<uint32_t>(device::bytes_of_value(constants));
  return shader;
}

}  // namespace tilecast::scenes
