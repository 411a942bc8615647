#pragma once

#include <nlohmann/json_fwd.hpp>

namespace tilecast::scenes {

// Throws InputError unless this is glTF 2, needs no unknown extension, and each member that the
// loader uses has the right type and refers to something that exists. tinygltf checks none of that.
void check_gltf_schema(const nlohmann::json& root);

}  // namespace tilecast::scenes
