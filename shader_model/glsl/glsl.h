// GLSL to SPIR-V, and validation of SPIR-V that a user brings.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shader_model/ir/interface.h"

namespace tilecast::shader {

using Spirv = std::vector<uint32_t>;

struct GlslOptions {
  std::optional<Stage> stage;  // for a file, taken from .vert, .frag or .comp in its name if absent
  std::vector<std::filesystem::path> include_folders;
  std::vector<std::string> defines;  // NAME or NAME=VALUE
  uint32_t vulkan_minor_version = 2;
  bool debug_lines = true;  // also embeds the source
};

// These throw InputError with the compiler's or the validator's message. The first call in a
// process takes about 50 ms.
Spirv compile_glsl(std::string_view source, Stage stage, const GlslOptions& options = {});

// A GLSL file compiled, or a SPIR-V file (known by its magic number) validated.
Spirv load_shader(const std::filesystem::path& path, const GlslOptions& options = {});

}  // namespace tilecast::shader
