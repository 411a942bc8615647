#include "tests/fuzz/spirv/spirv_seeds.h"

#include <spirv-tools/optimizer.hpp>
#include <stdexcept>

#include "shader_model/glsl/glsl.h"
#include "tests/fuzz/common/seed_files.h"

namespace tilecast::fuzz {
namespace {

// glslang keeps variables in memory; an optimiser's output has phis, and no names to waste changes.
shader::Spirv with_phis(const shader::Spirv& spirv) {
  spvtools::Optimizer optimizer(SPV_ENV_VULKAN_1_2);
  optimizer.RegisterPass(spvtools::CreateStripDebugInfoPass())
      .RegisterPass(spvtools::CreateSSARewritePass())
      .RegisterPass(spvtools::CreateAggressiveDCEPass());
  shader::Spirv result;
  if (!optimizer.Run(spirv.data(), spirv.size(), &result)) {
    throw std::logic_error("a seed shader cannot be optimised");
  }
  return result;
}

}  // namespace

std::vector<Bytes> spirv_seeds() {
  std::vector<Bytes> seeds;
  for (const std::filesystem::path& path : seed_files({".vert", ".frag", ".comp"})) {
    const shader::Spirv spirv =
        shader::load_shader(path, {.debug_lines = path.extension() == ".vert"});
    seeds.push_back(bytes_of(spirv));
    seeds.push_back(bytes_of(with_phis(spirv)));
  }
  return seeds;
}

}  // namespace tilecast::fuzz
