// A kernel and all that it is run with, as a user describes them.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "gpu/core/shader_core.h"
#include "shader_model/exec/workgroup.h"
#include "shader_model/glsl/glsl.h"
#include "shader_model/kernel/launch/contents.h"

namespace tilecast::kernel {

struct Binding {
  uint32_t set = 0;
  uint32_t index = 0;

  auto operator<=>(const Binding&) const = default;
};

struct ImageShape {
  VkExtent3D extent{1, 1, 1};
  VkFormat format = VK_FORMAT_R8G8B8A8_UNORM;
};

struct Launch {
  shader::GroupCounts groups{1, 1, 1};
  std::vector<double> push_constants;    // each takes the type that the kernel reads there
  std::map<Binding, Contents> buffers;   // the others hold zeros, and have no end
  std::map<Binding, ImageShape> images;  // the others have a texel for each thread
};

// These throw InputError.
shader::GroupCounts round_up_groups(const std::vector<double>& counts);  // X[, Y[, Z]]
// "[SET.]BINDING=CONTENTS", with files looked for in `folder`.
void add_buffer(Launch& launch, std::string_view text, const std::filesystem::path& folder = {});
// "[SET.]BINDING=WxH[xD][,FORMAT]"
void add_image(Launch& launch, std::string_view text);

struct KernelSource {
  std::filesystem::path file;  // GLSL or SPIR-V
  std::vector<std::string> include_folders;
  std::vector<std::string> defines;    // NAME or NAME=VALUE
  std::vector<std::string> constants;  // ID=VALUE
  std::string entry_point;
};

struct Kernel {
  shader::Spirv spirv;
  shader::EntryPoint entry;
  std::shared_ptr<const shader::Module> module;
};

// These throw InputError, also if such a core could not start the kernel. Its warp width is the
// kernel's subgroup size.
Kernel load_kernel(const KernelSource& source, const CoreRules& rules);
Kernel make_kernel(shader::Spirv spirv, shader::EntryPoint entry, const CoreRules& rules);

}  // namespace tilecast::kernel
