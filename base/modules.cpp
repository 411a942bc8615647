#include "base/modules.h"

#include <dlfcn.h>
#include <fmt/core.h>

#include <stdexcept>

namespace tilecast {

std::filesystem::path installation_folder() {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path();
}

void* load_module_function(const char* library, const char* name) {
  void* module = dlopen((installation_folder() / "lib" / library).c_str(), RTLD_LAZY);
  void* function = module != nullptr ? dlsym(module, name) : nullptr;
  if (function == nullptr) {
    throw std::runtime_error(fmt::format("cannot load {}: {}", library, dlerror()));
  }
  return function;
}

}  // namespace tilecast
