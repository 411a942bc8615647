// The bundled shaders, which are compiled when the project is built.
#pragma once

#include <string>
#include <vector>

#include "device/vulkan/pipeline.h"

namespace tilecast::scenes {

// The specialisation constants of shaders/constants.glsl, in the order of their ids.
struct ShaderConstants {
  uint32_t instanced = 0;
  uint32_t points = 0;
  uint32_t maps = 0;
  uint32_t alpha_mode = 0;
  uint32_t shading = 0;
  uint32_t double_sided = 0;
  uint32_t mirror = 0;
  uint32_t noise_octaves = 0;
  uint32_t texture_taps = 0;
  uint32_t shadows = 0;
  uint32_t light_count = 0;
  uint32_t fog = 0;
  uint32_t tone_map = 0;
  uint32_t bloom = 0;
  uint32_t outline = 0;
};

struct Macro {
  const char* name;
  bool defined;
};

// The macros must be in the order that shaders/shaders.cmake gives them.
device::Shader bundled_shader(const std::string& file, const std::vector<Macro>& macros = {});
device::Shader specialised(device::Shader shader, const ShaderConstants& constants);

}  // namespace tilecast::scenes
