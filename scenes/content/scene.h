// What the renderer draws, whether it was read from a file or generated. Y is up, as in glTF.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "scenes/content/mesh.h"

namespace tilecast::scenes {

struct Bitmap {
  uint32_t width = 0;
  uint32_t height = 0;
  std::vector<uint8_t> rgba;
};

enum class Wrap { kRepeat, kMirror, kClamp };

struct Texture {
  std::string name;
  std::shared_ptr<const Bitmap> bitmap;  // textures that differ only in sampling share one
  bool srgb = true;
  bool mipmaps = true;
  bool blend_levels = true;
  bool linear_magnify = true;
  bool linear_minify = true;
  std::array<Wrap, 2> wrap = {Wrap::kRepeat, Wrap::kRepeat};
};

// The values of these two are those of shaders/constants.glsl.
enum class AlphaMode { kOpaque, kMask, kBlend };
enum class Shading { kPhysical, kLambert, kUnlit };

enum MapSlot {
  kColorMap,
  kMetallicRoughnessMap,
  kNormalMap,
  kOcclusionMap,
  kEmissiveMap,
  kMapSlots
};

// glTF's metallic-roughness model.
struct Material {
  std::string name;
  vec4 color{1};
  float metallic = 0;
  float roughness = 0.9F;
  vec3 emissive{0};
  std::array<std::optional<uint32_t>, kMapSlots> maps;  // indices of textures
  float normal_scale = 1;
  float occlusion_strength = 1;
  AlphaMode alpha = AlphaMode::kOpaque;
  float alpha_cutoff = 0.5F;
  bool double_sided = false;
  Shading shading = Shading::kPhysical;
  bool mirror = false;        // lies in the plane y = 0 and shows the reflection pass
  bool writes_depth = false;  // its shader sets gl_FragDepth
  uint32_t noise_octaves = 0;
};

struct Instance {
  mat4 transform{1};
  vec4 tint{1};
};

struct Draw {
  std::string name;
  uint32_t mesh = 0;
  uint32_t material = 0;
  std::vector<Instance> instances = {Instance{}};  // all mirrored, or none
  uint32_t first_joint = 0;
  bool casts_shadow = true;
  bool reflected = true;
};

struct Sphere {
  vec3 center{0};
  float radius = 1;
};

struct Camera {
  mat4 world_from_view{1};  // looks along -z
  float vertical_fov = 0.8F;
  std::optional<float> orthographic_half_height;
  float near_distance = 0.1F;
  float far_distance = 1000;
};

struct PointLight {
  vec3 position{0};
  float range = 1;
  vec3 intensity{1};
};

// Colours are linear.
struct Environment {
  vec3 to_sun{-0.25F, 0.8F, 0.55F};
  vec3 sun_color{1.25F, 1.18F, 1.05F};
  vec3 zenith{0.24F, 0.30F, 0.42F};
  vec3 horizon{0.36F, 0.38F, 0.40F};
  vec3 ground{0.16F, 0.15F, 0.14F};
  float fog_per_metre = 0;
  std::optional<uint32_t> clouds;  // a texture; without one no sky is drawn
};

// A rectangle of the on-screen display, in units of the picture's height.
struct Sprite {
  std::string name;
  vec2 anchor{0};  // from (0, 0) at the picture's top left to (1, 1)
  vec2 offset{0};  // from the anchor to the centre
  vec2 size{0};
  uint32_t texture = 0;
  vec4 tint{1};
};

struct Scene {
  std::vector<Mesh> meshes;
  std::vector<Texture> textures;
  std::vector<Material> materials;
  std::vector<Draw> draws;
  std::vector<mat4> joints;
  std::vector<PointLight> lights;
  std::vector<Sprite> sprites;
  Camera camera;
  Environment environment;
  std::optional<Sphere> shadowed_region;  // by default all that is drawn
};

// Appends an element and returns its index.
template <typename T>
uint32_t add(std::vector<T>& list, T element) {
  list.push_back(std::move(element));
  return static_cast<uint32_t>(list.size() - 1);
}

Camera camera_looking_at(vec3 eye, vec3 target, float vertical_fov);

// For each draw, the sphere around its posed mesh, before the instances' transforms.
std::vector<Sphere> draw_bounds(const Scene& scene);

Sphere transformed(const Sphere& sphere, const mat4& transform);

// Around all that is drawn.
Sphere scene_bounds(const Scene& scene);

}  // namespace tilecast::scenes
