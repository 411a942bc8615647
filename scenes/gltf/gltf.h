#pragma once

#include <filesystem>

#include "scenes/content/scene.h"

namespace tilecast::scenes {

// Reads the default scene of a .gltf or .glb file in its rest pose. Throws InputError.
Scene load_gltf(const std::filesystem::path& path);

}  // namespace tilecast::scenes
