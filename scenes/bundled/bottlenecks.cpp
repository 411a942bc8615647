#include "scenes/bundled/bottlenecks.h"

#include "scenes/bundled/procedural/noise.h"
#include "scenes/bundled/procedural/shapes.h"
#include "scenes/bundled/procedural/textures.h"

namespace tilecast::scenes {
namespace {

// Looks along -z at the plane z = 0, of which it sees from y = -1 to 1.
Scene facing_the_origin() {
  constexpr float kDistance = 4;
  return {.camera = camera_looking_at({0, 0, kDistance}, vec3(0), 2 * std::atan(1 / kDistance))};
}

vec4 rainbow(float hue) {
  return {0.45F + 0.4F * glm::cos((hue + vec3(0, 0.33F, 0.67F)) * kTurn), 1};
}

// Wide enough for pictures of up to 3:1.
void add_wall(Scene& scene, const Material& material, float repeats) {
  Mesh wall;
  append(wall, square(repeats), placed(vec3(0), 0, vec3(3)));
  scene.draws.push_back(
      {"wall", add(scene.meshes, finished(wall)), add(scene.materials, material)});
}

vec3 trefoil(float along) {
  const float angle = along * kTurn;
  const float radius = 2 + std::cos(3 * angle);
  return vec3(radius * std::cos(2 * angle), radius * std::sin(2 * angle), std::sin(3 * angle)) /
         3.6F;
}

}  // namespace

Scene knots_scene() {
  Scene scene = facing_the_origin();
  const uint32_t knot =
      add(scene.meshes, finished(surface(28, 163, vec2(1), [](vec2 at) {
            const vec3 center = trefoil(at.y);
            const vec3 forward = glm::normalize(trefoil(at.y + 1e-3F) - center);
            const vec3 side = glm::normalize(glm::cross(forward, vec3(0, 0, 1)));
            const float angle = at.x * kTurn;
            return center +
                   (side * std::cos(angle) + glm::cross(forward, side) * std::sin(angle)) * 0.15F;
          })));
  const uint32_t paint = add(scene.materials, {.name = "knot", .shading = Shading::kLambert});
  constexpr int kColumns = 17;
  constexpr int kRows = 9;
  Random random(1);
  for (int i = 0; i < kColumns * kRows; ++i) {
    const vec3 position = vec3(i % kColumns - kColumns / 2, i / kColumns - kRows / 2, 0) * 0.205F;
    const mat4 transform = placed(position, random.between(-1, 1), vec3(0.1F));
    scene.draws.push_back(
        {"knot " + std::to_string(i), knot, paint, {{transform, rainbow(position.x / 4)}}});
  }
  return scene;
}

Scene smoke_scene() {
  Scene scene = facing_the_origin();
  Material smoke{.name = "smoke", .alpha = AlphaMode::kBlend, .shading = Shading::kUnlit};
  smoke.maps[kColorMap] = add(scene.textures, smoke_puff());
  const uint32_t material = add(scene.materials, smoke);
  const uint32_t puff = add(scene.meshes, finished(square()));
  constexpr int kLayers = 48;
  Random random(2);
  for (int i = 0; i < kLayers; ++i) {
    const vec3 position = random.within({-1.6F, -0.9F, -1}, {1.6F, 0.9F, 0});
    const vec4 tint = rainbow(position.x / 5 + position.y / 4) * vec4(1, 1, 1, 0.3F);
    scene.draws.push_back({"smoke " + std::to_string(i),
                           puff,
                           material,
                           {{placed(position, 0, {1.8F, 1.4F, 1}), tint}}});
  }
  return scene;
}

Scene plain_wall_scene() {
  Scene scene = facing_the_origin();
  add_wall(scene, {.name = "marble", .color = {0.5F, 0.8F, 0.7F, 1}, .shading = Shading::kLambert},
           1);
  return scene;
}

Scene stone_wall_scene() {
  Scene scene = facing_the_origin();
  Material stone = relief_material(scene, "stone", 1024, [](vec2 uv) {
    // Noise in every texel, which no framebuffer compression can shrink much.
    Relief relief = masonry(uv);
    const float speck = hash_to_unit(uv.x * 1024, uv.y * 1024);
    return Relief{relief.color * (0.8F + 0.4F * speck), relief.height + 0.04F * speck};
  });
  stone.shading = Shading::kLambert;
  add_wall(scene, stone, 3);
  return scene;
}

Scene relief_scene() {
  Scene scene = facing_the_origin();
  constexpr uint32_t kCells = 96;
  const uint32_t patch = add(scene.meshes, finished(surface(kCells, kCells, vec2(1), [](vec2 at) {
                               return vec3(at, 0.3F * fractal_noise(at * 3.0F, 4, 3));
                             })));
  const uint32_t gold =
      add(scene.materials,
          {.name = "gold", .color = {0.9F, 0.6F, 0.2F, 1}, .metallic = 0.7F, .roughness = 0.4F});
  // At 1080p a cell is 1.5 pixels wide, so its two triangles cover about a pixel each.
  constexpr float kPatchSide = kCells * 1.5F / 540;
  constexpr int kColumns = 8;
  constexpr int kRows = 5;
  for (int i = 0; i < kColumns * kRows; ++i) {
    const vec2 corner =
        (vec2(i % kColumns, i / kColumns) - vec2(kColumns, kRows) / 2.0F) * kPatchSide;
    scene.draws.push_back(
        {"relief " + std::to_string(i), patch, gold, {{placed({corner, 0}, 0, vec3(kPatchSide))}}});
  }
  return scene;
}

// After the published description of the geometry-culling test in github.com/azhirnov/as-en: one
// instanced draw of 10,976 spheres of 432 triangles, which grow with distance like levels of
// detail.
Scene spheres_scene(bool textured) {
  Scene scene{.camera = camera_looking_at(vec3(0), {0, 0, -1}, glm::radians(57.0F))};
  scene.camera.near_distance = 1;
  scene.camera.far_distance = 200;
  Material material{.name = "sphere", .shading = Shading::kLambert};
  if (textured) {
    material.maps[kColorMap] = add(
        scene.textures, paint("mottle", 1024, [](vec2 uv) { return vec4(gravel(uv).color, 1); }));
  }
  Draw draw{"spheres", add(scene.meshes, finished(sphere(6))), add(scene.materials, material), {}};
  constexpr int kSpheres = 10'976;
  Random random(3);
  for (int i = 0; i < kSpheres; ++i) {
    const float distance = 12 + 110 * std::sqrt((i + 0.5F) / kSpheres);
    const vec3 direction = random.within({-0.96F, -0.54F, -1}, {0.96F, 0.54F, -1});
    const float radius = distance * random.between(0.024F, 0.048F);
    draw.instances.push_back(
        {placed(glm::normalize(direction) * distance, 0, vec3(radius / glm::length(direction))),
         rainbow(random.between(0, 1))});
  }
  scene.draws.push_back(std::move(draw));
  return scene;
}

}  // namespace tilecast::scenes
