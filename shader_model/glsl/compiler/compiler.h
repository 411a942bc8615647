// The entry points of the library that holds glslang and SPIRV-Tools. It is loaded on first use,
// because their relocations and static tables would otherwise slow every start of the program.
#pragma once

#include <string>

#include "shader_model/glsl/glsl.h"

namespace tilecast::shader {

struct GlslSource {
  std::string name;
  std::string text;
  Stage stage = Stage::kVertex;
};

// Both return false, and fill `log`, for a shader that is not valid.
extern "C" {
[[gnu::visibility("default")]] bool tilecast_compile_glsl(const GlslSource& source,
                                                          const GlslOptions& options, Spirv& spirv,
                                                          std::string& log);
[[gnu::visibility("default")]] bool tilecast_validate_spirv(const Spirv& spirv, std::string& log);
}

}  // namespace tilecast::shader
