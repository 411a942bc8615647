#pragma once

#include <vector>

#include "scenes/gltf/materials.h"

namespace tilecast::scenes {

// A primitive with its morph targets applied at these weights. One with no positions has no
// vertices. Throws InputError.
Mesh load_primitive(const tinygltf::Model& model, const tinygltf::Primitive& primitive,
                    const std::vector<double>& morph_weights, const UvChoice& uv);

}  // namespace tilecast::scenes
