// Where the shader to analyse comes from. These throw InputError.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "report/shader/shader_analysis.h"
#include "report/what_if/what_if.h"

namespace tilecast::report {

struct ShaderFileOptions {
  std::vector<std::string> include_folders;
  std::vector<std::string> defines;    // NAME or NAME=VALUE
  std::vector<std::string> constants;  // ID=VALUE
  std::string stage;                   // empty: from the file's name
  std::string entry_point;
  std::vector<WhatIf> what_ifs;  // only fp16 has a meaning without a frame
};

struct CapturedShaderChoice {
  std::string target;  // as for a what-if; the costliest draw or dispatch that it names is taken
  std::string stage;   // empty: a draw's fragment shader if it has one
};

// Whether `input` names a frame (a capture, a model or a bundled scene) and not a shader file.
bool names_frame(const std::filesystem::path& input);

// GLSL or SPIR-V.
ShaderSubject shader_from_file(const std::filesystem::path& path, const ShaderFileOptions& options);

ShaderSubject shader_from_frame(Workload workload, const CapturedShaderChoice& choice,
                                const Gpu& gpu);

}  // namespace tilecast::report
