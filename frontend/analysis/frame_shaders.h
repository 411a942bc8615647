// The shaders of a frame, parsed and linked once for all its draws.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "frontend/input/linkage.h"
#include "frontend/workload/workload.h"
#include "shader_model/exec/bindings.h"

namespace tilecast::frontend {

struct ParsedShader {
  ShaderCode code;
  std::string failure;  // why there is no module
  std::vector<shader::BindingPoint> images_read;
  std::vector<shader::BindingPoint> images_written;
};

struct FrameShaders {
  std::vector<ParsedShader> shaders;
  // For each DrawState; null if it has no vertex shader that can run.
  std::vector<std::shared_ptr<const Linkage>> linkages;
};

FrameShaders parse_shaders(const Frame& frame);

}  // namespace tilecast::frontend
