// The values of glTF accessors. Each throws InputError for one that does not fit its buffer view.
#pragma once

#include <vector>

#include "scenes/content/mesh.h"
#include "scenes/gltf/document.h"

namespace tilecast::scenes {

// Missing components are those of (0, 0, 0, 1).
std::vector<vec4> read_vectors(const tinygltf::Model& model, int accessor);
std::vector<mat4> read_matrices(const tinygltf::Model& model, int accessor);
std::vector<uint32_t> read_indices(const tinygltf::Model& model, int accessor);

// What a normalised integer of this type is multiplied by.
float normalising_scale(int component_type);

}  // namespace tilecast::scenes
