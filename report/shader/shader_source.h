// Where the shader to analyse comes from. These throw InputError.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "report/shader/shader_analysis.h"

namespace tilecast::report {

struct ShaderFileOptions {
  std::vector<std::string> include_folders;
  std::vector<std::string> defines;    // NAME or NAME=VALUE
  std::vector<std::string> constants;  // ID=VALUE
  std::string stage;                   // empty: from the file's name
  std::string entry_point;
};

// GLSL or SPIR-V.
ShaderSubject shader_from_file(const std::filesystem::path& path, const ShaderFileOptions& options);

}  // namespace tilecast::report
