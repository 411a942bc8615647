#pragma once

#include <map>

#include "scenes/content/scene.h"
#include "scenes/gltf/document.h"

namespace tilecast::scenes {

// The coordinates with which a material's textures are read: those of its first texture.
struct UvChoice {
  int set = 0;
  glm::mat3 transform{1};
};

struct LoadedMaterial {
  uint32_t index = 0;
  UvChoice uv;
};

// Adds materials and their textures to a scene when they are first used.
class MaterialLoader {
 public:
  MaterialLoader(const tinygltf::Model& model, Scene& scene) : model_(model), scene_(scene) {}

  // -1 is glTF's default material.
  const LoadedMaterial& material(int index);

 private:
  std::optional<uint32_t> texture(int index, bool srgb);
  std::shared_ptr<const Bitmap> bitmap(int image);

  const tinygltf::Model& model_;
  Scene& scene_;
  std::map<int, LoadedMaterial> materials_;
  std::map<std::pair<int, bool>, uint32_t> textures_;
  std::map<int, std::shared_ptr<const Bitmap>> bitmaps_;
  uint64_t texel_count_ = 0;
};

// The object's name, or one made of its kind and index.
std::string name_or(const std::string& name, const char* kind, int index);

}  // namespace tilecast::scenes
