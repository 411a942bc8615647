// EXT_meshopt_compression and KHR_draco_mesh_compression.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "scenes/content/mesh.h"
#include "scenes/gltf/document.h"

namespace tilecast::scenes {

// Gives each compressed buffer view a buffer of its own with the decoded bytes.
void decode_meshopt_views(tinygltf::Model& model);

struct PrimitiveData {
  std::map<std::string, std::vector<vec4>> attributes;  // missing components are (0, 0, 0, 1)
  std::vector<uint32_t> indices;
};

// The indices, and those attributes that the primitive's Draco data holds.
PrimitiveData decode_draco(const tinygltf::Model& model, const tinygltf::Primitive& primitive);

}  // namespace tilecast::scenes
