#include <cmath>

#include "scenes/bundled/game/parts.h"

namespace tilecast::scenes {
namespace {

using glm::mix;
using glm::smoothstep;

constexpr vec2 kLakeCenter(2, -10);
constexpr vec2 kLakeRadii(44, 22);

float hill(vec2 place, vec2 center, float radius) {
  return 1 - smoothstep(0.25F, 1.0F, glm::distance(place, center) / radius);
}

float mountains(vec2 place) {
  const float reach = smoothstep(130.0F, 520.0F, glm::length(place));
  if (reach == 0) return 0;
  float ridges = 0;
  for (int octave = 0; octave < 5; ++octave) {
    const auto frequency = static_cast<float>(1 << octave);
    const float crease =
        1 - std::abs(2 * fractal_noise(place * frequency / 210.0F, 1, 0, 27 + octave) - 1);
    ridges += crease * crease / std::pow(frequency, 1.1F);
  }
  const float valley = 0.55F + 0.45F * smoothstep(0.0F, 200.0F, std::abs(place.x + 20));
  return reach * valley * (18 + ridges * 92);
}

vec3 ground_color(vec3 position, vec3 normal) {
  const vec2 place(position.x, position.z);
  const float patches = fractal_noise(place / 9.0F, 3, 0, 5);
  const float drifts = fractal_noise(place / 30.0F, 3, 0, 6);
  const float y = position.y;
  vec3 color =
      mix(vec3(0.05F, 0.15F, 0.02F), vec3(0.26F, 0.30F, 0.035F), smoothstep(0.3F, 0.75F, patches));
  color = mix(color, vec3(0.02F, 0.06F, 0.03F), smoothstep(14.0F, 34.0F, y));
  color = mix(color, vec3(0.40F, 0.27F, 0.14F), path_share(place));
  color = mix(vec3(0.52F, 0.42F, 0.25F), color, smoothstep(0.15F, 0.55F, y));
  const float bare = std::max(1 - smoothstep(0.66F, 0.80F, normal.y), smoothstep(35.0F, 75.0F, y));
  color = mix(color, vec3(0.15F, 0.14F, 0.16F) * (0.6F + patches), bare);
  const float snow = smoothstep(88.0F, 98.0F, y + (drifts - 0.5F) * 60 + (normal.y - 0.7F) * 70);
  return mix(color, vec3(0.88F, 0.90F, 0.96F), snow);
}

// The land is a fan that opens away from the camera, so its triangles grow with distance.
vec2 fan_place(vec2 at) {
  const float angle = (at.x - 0.5F) * 1.9F;
  const float distance = 12 * std::pow(62.0F, at.y);
  return kViewpoint + vec2(0, 14) + vec2(std::sin(angle), -std::cos(angle)) * distance;
}

Vertex ground_vertex(vec2 place) {
  const vec3 position = on_ground(place);
  const float step = 0.008F * glm::distance(place, kViewpoint) + 0.1F;
  const vec3 normal = glm::normalize(vec3(position.y - ground_height(place + vec2(step, 0)), step,
                                          position.y - ground_height(place + vec2(0, step))));
  return {.position = position,
          .normal = normal,
          .uv = place / 5.0F,
          .color = {ground_color(position, normal), 1}};
}

void add_lake(Scene& scene) {
  Material water = relief_material(scene, "water", 256, [](vec2 uv) {
    return Relief{vec3(1), 0.9F * fractal_noise(uv * 8.0F, 3, 8)};
  });
  water.maps[kColorMap].reset();
  water.roughness = 0.06F;
  water.alpha = AlphaMode::kBlend;
  water.mirror = true;
  const Mesh lake = grid(64, 40, [](vec2 at) {
    const vec2 place = kLakeCenter + vec2(at.x - 0.5F, 0.5F - at.y) * kLakeRadii * 2.7F;
    const float depth = -ground_height(place);
    const vec3 color =
        mix(vec3(0.05F, 0.26F, 0.22F), vec3(0.004F, 0.04F, 0.07F), smoothstep(0.0F, 1.8F, depth));
    return Vertex{.position = {place.x, 0, place.y},
                  .uv = place / vec2(9, 4),
                  .color = {color, smoothstep(-0.25F, 0.7F, depth)}};
  });
  scene.draws.push_back({"lake", add(scene.meshes, finished(lake)), add(scene.materials, water)});
}

}  // namespace

float ground_height(vec2 place) {
  const float rolling = fractal_noise(place / 26.0F, 4, 0, 1);
  const float from_lake =
      glm::length((place - kLakeCenter) / kLakeRadii) + (rolling - 0.5F) * 0.45F;
  const float shore = -2.5F + 3.4F * smoothstep(0.6F, 1.2F, from_lake);
  const float uplands = smoothstep(1.15F, 5.0F, from_lake) * (3 + 17 * rolling);
  const float knoll = 3.0F * hill(place, kViewpoint + vec2(-4, -2), 21);
  const float crag = hill(place, kCastlePlace, 36);
  return mix(shore + uplands + knoll + mountains(place), 13.0F, crag);
}

vec3 on_ground(vec2 place) { return {place.x, ground_height(place), place.y}; }

float path_share(vec2 place) {
  if (place.y < kLakeCenter.y) return 0;
  const float middle = kHeroPlace.x + 1.6F * std::sin((kHeroPlace.y - place.y - 1) * 0.3F) + 0.5F;
  return 1 - smoothstep(0.5F, 1.2F, std::abs(place.x - middle));
}

void add_land_and_lake(Scene& scene) {
  Material ground = relief_material(scene, "ground", 256, gravel);
  ground.roughness = 1;
  const uint32_t material = add(scene.materials, ground);
  constexpr int kChunks = 8;
  constexpr uint32_t kCells = 30;
  for (int i = 0; i < kChunks * kChunks; ++i) {
    const vec2 chunk(i % kChunks, i / kChunks);
    const Mesh mesh = grid(kCells, kCells, [&](vec2 at) {
      return ground_vertex(fan_place((chunk + at) / float{kChunks}));
    });
    scene.draws.push_back({.name = "terrain " + std::to_string(i),
                           .mesh = add(scene.meshes, finished(mesh)),
                           .material = material,
                           .casts_shadow = chunk.y == 3 || chunk.y == 4,
                           .reflected = chunk.y >= 3});
  }
  add_lake(scene);
}

}  // namespace tilecast::scenes
