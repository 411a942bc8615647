#pragma once

#include <filesystem>

namespace tilecast {

// The folder above the one that holds this program.
std::filesystem::path installation_folder();

// A function of one of the project's own shared libraries, which are loaded only when needed so
// that they add nothing to start-up. Throws if the library or one that it needs is missing.
void* load_module_function(const char* library, const char* name);

}  // namespace tilecast
