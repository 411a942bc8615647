#include "scenes/bundled/five_faults.h"

#include "scenes/bundled/procedural/noise.h"
#include "scenes/bundled/procedural/shapes.h"
#include "scenes/bundled/procedural/textures.h"

namespace tilecast::scenes {
namespace {

void add_paving_without_mipmaps(Scene& scene) {
  const Texture tile = paint("", 256, [](vec2 uv) { return vec4(masonry(uv).color, 1); });
  constexpr uint32_t kSide = 2048;
  auto bitmap = std::make_shared<Bitmap>(Bitmap{kSide, kSide});
  const size_t row_bytes = tile.bitmap->width * sizeof(uint32_t);
  for (uint32_t y = 0; y < kSide; ++y) {
    const auto row = tile.bitmap->rgba.begin() + y % tile.bitmap->height * row_bytes;
    for (uint32_t x = 0; x < kSide; x += tile.bitmap->width) {
      bitmap->rgba.insert(bitmap->rgba.end(), row, row + row_bytes);
    }
  }
  Material paving{"paving"};
  paving.maps[kColorMap] =
      add(scene.textures, {.name = "paving", .bitmap = bitmap, .mipmaps = false});
  const Mesh floor =
      surface(1, 1, vec2(8), [](vec2 at) { return vec3(at.x * 32 - 16, 0, 14 - at.y * 24); });
  scene.draws.push_back(
      {"paving", add(scene.meshes, finished(floor)), add(scene.materials, paving)});
}

void add_statues_twice(Scene& scene) {
  std::vector<vec2> profile;
  for (float height = 0; height < 3; height += 0.1F) {
    profile.emplace_back(0.62F + 0.3F * std::sin(height * 3.2F) * (1 - height / 5), height);
  }
  profile.emplace_back(0, 3);
  const uint32_t statue = add(scene.meshes, finished(lathe(profile, 32)));
  const uint32_t jade = add(
      scene.materials,
      {.name = "jade", .color = {0.15F, 0.5F, 0.35F, 1}, .roughness = 0.3F, .noise_octaves = 4});
  for (int i = 0; i < 6; ++i) {
    const vec3 position(static_cast<float>(i) * 2.2F - 5.5F, 0, 4);
    const Draw draw{"statue " + std::to_string(i), statue, jade, {{placed(position)}}};
    scene.draws.insert(scene.draws.end(), 2, draw);
  }
}

void add_walls(Scene& scene) {
  const uint32_t stone = add(scene.materials, relief_material(scene, "stone", 256, masonry));
  const uint32_t pier = add(scene.meshes, finished(box({4.4F, 12, 1}, 3)));
  for (int i = 0; i < 6; ++i) {
    const vec3 position(static_cast<float>(i) * 4.9F - 12.25F, 6, -3);
    scene.draws.push_back({"pier " + std::to_string(i), pier, stone, {{placed(position)}}});
  }
  const uint32_t marble = add(scene.materials, {.name = "parallax marble",
                                                .color = {0.8F, 0.35F, 0.2F, 1},
                                                .writes_depth = true,
                                                .noise_octaves = 6});
  scene.draws.push_back({.name = "marble wall",
                         .mesh = add(scene.meshes, finished(square())),
                         .material = marble,
                         .instances = {{placed({0, 7, -10}, 0, {22, 7, 1})}}});
}

}  // namespace

Scene five_faults_scene() {
  Scene scene{.camera = camera_looking_at({0, 2.6F, 12}, {0, 1.8F, 0}, 0.8F)};
  add_statues_twice(scene);
  add_paving_without_mipmaps(scene);
  add_walls(scene);
  return scene;
}

}  // namespace tilecast::scenes
