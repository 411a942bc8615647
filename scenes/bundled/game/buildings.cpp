#include <array>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>

#include "scenes/bundled/game/parts.h"

namespace tilecast::scenes {
namespace {

enum Fabric { kStone, kPlaster, kTimber, kTiles, kGlow, kFabrics };

// A mesh for each fabric, which is one draw when it is built.
using Building = std::array<Mesh, kFabrics>;
using Fabrics = std::array<uint32_t, kFabrics>;

Relief roof_tiles(vec2 uv) {
  const auto row = static_cast<int32_t>(uv.y * 8);
  const vec2 at(uv.x * 8 + 0.5F * static_cast<float>(row % 2), uv.y * 8);
  const vec2 within = glm::fract(at);
  const float arch = std::sin(within.x * kPi);
  const float tone = 0.75F + 0.25F * hash_to_unit(static_cast<int32_t>(at.x) % 8, row);
  return {vec3(tone * (0.6F + 0.25F * within.y + 0.15F * arch)), within.y * 1.5F + arch * 1.5F};
}

Relief planks(vec2 uv) {
  const float grain = fractal_noise({uv.x * 32, uv.y * 2}, 3);
  const float gap = glm::smoothstep(0.0F, 0.08F, 0.5F - std::abs(glm::fract(uv.x * 4) - 0.5F));
  return {vec3(0.48F, 0.33F, 0.21F) * (0.5F + 0.3F * gap + 0.4F * grain), gap + 0.4F * grain};
}

Fabrics add_fabrics(Scene& scene) {
  Material tiles = relief_material(scene, "roof tiles", 128, roof_tiles);
  tiles.roughness = 0.55F;
  return {add(scene.materials, relief_material(scene, "masonry", 256, masonry)),
          add(scene.materials, relief_material(scene, "plaster", 128, gravel)),
          add(scene.materials, relief_material(scene, "timber", 128, planks)),
          add(scene.materials, tiles),
          add(scene.materials,
              {.name = "lamplight", .color = {0, 0, 0, 1}, .emissive = {9, 3.6F, 0.7F}})};
}

void build(Scene& scene, const Fabrics& fabrics, const std::string& name, const Building& building,
           const mat4& placement) {
  for (int fabric = 0; fabric < kFabrics; ++fabric) {
    if (building[fabric].vertices.empty()) continue;
    scene.draws.push_back({.name = name + ": " + scene.materials[fabrics[fabric]].name,
                           .mesh = add(scene.meshes, finished(building[fabric])),
                           .material = fabrics[fabric],
                           .instances = {{placement}},
                           .casts_shadow = fabric != kGlow});
  }
}

// A gable that runs along z, on walls of this size whose top is at `eaves`.
void add_roof(Building& building, Fabric wall, vec3 size, float eaves, vec3 color) {
  constexpr float kPitch = 0.85F;
  const float rise = size.x / 2 * std::tan(kPitch);
  const float slope = size.x / 2 / std::cos(kPitch) + 0.7F;
  for (const float yaw : {0.0F, kPi}) {
    const mat4 side = placed({0, eaves, 0}, yaw);
    const mat4 tilted = glm::rotate(glm::translate(side, {0, rise + 0.1F, 0}), -kPitch, {0, 0, 1});
    append(building[kTiles], box({size.z + 0.9F, 0.2F, slope}, 3),
           tilted * placed({slope / 2 - 0.08F, 0, 0}, kPi / 2), color);
    const Mesh gable = surface(1, 1, vec2(1), [&](vec2 at) {
      return vec3((at.x - 0.5F) * size.x * (1 - at.y), at.y * rise, size.z / 2);
    });
    append(building[wall], gable, side, vec3(0.95F, 0.85F, 0.7F));
    append(building[kGlow], box({0.5F, 0.6F, 0.1F}), side * placed({0, rise * 0.35F, size.z / 2}));
  }
}

Building cottage(vec3 size, vec3 roof_color) {
  Building house;
  append(house[kStone], box({size.x + 0.2F, 3, size.z + 0.2F}, 2.5F), placed({0, -0.7F, 0}));
  append(house[kPlaster], box(size, 3), placed({0, size.y / 2, 0}), {0.95F, 0.85F, 0.7F});
  add_roof(house, kPlaster, size, size.y, roof_color);
  append(house[kStone], box({0.7F, 3.6F, 0.7F}, 2.5F),
         placed({size.x / 4, size.y + 1.5F, -size.z / 4}));
  for (int side = 0; side < 4; ++side) {
    const float width = side % 2 == 0 ? size.x : size.z;
    const mat4 wall = placed(vec3(0), static_cast<float>(side) * kPi / 2) *
                      placed({0, 0, (size.x + size.z - width) / 2});
    for (const float y : {0.9F, size.y * 0.56F, size.y}) {
      append(house[kTimber], box({width + 0.2F, 0.18F, 0.16F}), wall * placed({0, y, 0}));
    }
    for (int bay = 0; bay <= 3; ++bay) {
      const float x = width * (static_cast<float>(bay) / 3 - 0.5F);
      append(house[kTimber], box({0.2F, size.y, 0.18F}), wall * placed({x, size.y / 2, 0}));
      if (bay == 3) continue;
      const bool door = bay == 1;
      append(house[door ? kTimber : kGlow], box({door ? 0.9F : 0.5F, door ? 1.7F : 0.65F, 0.1F}),
             wall * placed({x + width / 6, door ? 1.2F : size.y * 0.38F, 0}));
    }
  }
  return house;
}

void add_tower(Building& castle, vec3 foot, float radius, float height) {
  constexpr vec3 kSlate(0.06F, 0.14F, 0.34F);
  const float gallery = radius * 1.2F;
  append(castle[kStone],
         lathe({{radius * 1.15F, -8},
                {radius, 2},
                {radius, height - 2.6F},
                {radius, height - 2.4F},
                {gallery, height - 1.8F},
                {gallery, height - 1.6F},
                {gallery, height}},
               20, 4),
         placed(foot));
  append(castle[kTiles],
         lathe({{0, height},
                {gallery * 1.2F, height - 0.1F},
                {gallery * 0.7F, height + radius},
                {0, height + radius * 3.2F}},
               20, 3),
         placed(foot), kSlate);
  for (int i = 0; i < 6; ++i) {
    const float y = height * (i % 2 == 0 ? 0.68F : 0.45F);
    append(castle[kGlow], box({0.3F, 0.9F, 0.2F}),
           placed(foot, static_cast<float>(i) * kTurn / 6) * placed({0, y, radius}));
  }
  const vec3 spire = foot + vec3(0, height + radius * 3.2F, 0);
  append(castle[kTimber], box({0.1F, 2.6F, 0.1F}), placed(spire + vec3(0, 0.8F, 0)));
  const Mesh pennant = surface(8, 1, vec2(0), [](vec2 at) {
    return vec3(at.x * 2.4F, (at.y - 0.5F) * (1 - at.x) * 0.9F + 0.12F * std::sin(at.x * 7),
                0.2F * std::sin(at.x * 7));
  });
  append(castle[kPlaster], pennant, placed(spire + vec3(0, 1.6F, 0)), {0.8F, 0.04F, 0.03F});
}

Building castle() {
  Building fort;
  constexpr float kHalfSide = 8.5F;
  for (int side = 0; side < 4; ++side) {
    const mat4 wall =
        placed(vec3(0), static_cast<float>(side) * kPi / 2) * placed({0, 0, kHalfSide});
    append(fort[kStone], box({2 * kHalfSide, 11, 1.4F}, 4), wall * placed({0, -0.5F, 0}));
    for (int merlon = -4; merlon <= 4; ++merlon) {
      append(fort[kStone], box({0.8F, 0.9F, 1.4F}, 4),
             wall * placed({static_cast<float>(merlon) * 1.5F, 5.4F, 0}));
    }
    add_tower(fort, wall * vec4(kHalfSide, 0, 0, 1), 1.9F, 8.5F + static_cast<float>(side % 2));
  }
  append(fort[kTimber], box({2.4F, 3.6F, 0.3F}), placed({0, 1.2F, kHalfSide + 0.7F}));
  constexpr vec3 kKeep(7.5F, 10, 10);
  append(fort[kStone], box(kKeep, 4), placed({0, kKeep.y / 2, 0}));
  add_roof(fort, kStone, kKeep, kKeep.y, {0.06F, 0.14F, 0.34F});
  for (const float x : {-2.2F, 0.0F, 2.2F}) {
    append(fort[kGlow], box({0.45F, 1.3F, 0.2F}), placed({x, 8, kKeep.z / 2}));
  }
  add_tower(fort, {4, 0, -2}, 2.3F, 15.5F);
  return fort;
}

void add_lantern(Scene& scene, Building& building, vec3 foot) {
  append(building[kTimber], box({0.11F, 2.9F, 0.11F}), placed(foot + vec3(0, 0.85F, 0)));
  append(building[kTimber], box({0.6F, 0.07F, 0.07F}), placed(foot + vec3(-0.2F, 2.2F, 0)));
  const vec3 flame = foot + vec3(-0.42F, 1.9F, 0);
  append(building[kGlow], lathe({{0, -0.13F}, {0.07F, -0.12F}, {0.1F, 0.1F}}, 6), placed(flame));
  append(building[kTimber], lathe({{0, 0.1F}, {0.16F, 0.1F}, {0.02F, 0.22F}, {0, 0.3F}}, 6),
         placed(flame));
  scene.lights.push_back({flame, 7, {5, 2.2F, 0.5F}});
}

Building waterfront(Scene& scene) {
  Building front;
  for (int plank = 0; plank < 40; ++plank) {
    const vec3 middle(0.4F, 0.7F, 13 - 0.32F * static_cast<float>(plank));
    append(front[kTimber], box({2, 0.07F, 0.28F}, 2), placed(middle),
           vec3(0.7F + 0.3F * hash_to_unit(plank, 0)));
    for (const float side : {-1.0F, 1.0F}) {
      if (plank % 6 != 3) continue;
      append(front[kTimber], lathe({{0.1F, -2}, {0.1F, 0.45F}, {0, 0.48F}}, 8),
             placed(middle + vec3(side, 0, 0)));
    }
  }
  add_lantern(scene, front, {1.3F, 0.7F, 0.8F});
  add_lantern(scene, front, on_ground({2.9F, 19.5F}));

  const mat4 boat = placed({11, 0, -12}, 0.35F);
  append(front[kTimber], lathe({{0, -0.3F}, {0.8F, 0}, {1, 0.55F}, {0.9F, 0.56F}, {0, 0.3F}}, 16),
         glm::scale(boat, {2.6F, 1, 0.9F}));
  append(front[kTimber], box({0.1F, 5.4F, 0.1F}), glm::translate(boat, {-0.5F, 2.8F, 0}));
  for (const float reach : {2.7F, -1.7F}) {
    const Mesh sail = surface(6, 6, vec2(1), [&](vec2 at) {
      const float out = reach > 0 ? at.x : 1 - at.x;
      return vec3(reach * out * (1 - at.y * 0.97F), 1 + at.y * 4.3F,
                  0.5F * std::sin(out * kPi) * (1 - at.y));
    });
    append(front[kPlaster], sail, glm::translate(boat, {-0.5F, 0, 0}));
  }
  return front;
}

}  // namespace

void add_buildings(Scene& scene) {
  const Fabrics fabrics = add_fabrics(scene);
  build(scene, fabrics, "castle", castle(), placed(on_ground(kCastlePlace), 0.25F));
  build(scene, fabrics, "waterfront", waterfront(scene), mat4(1));

  Material smoke{.name = "smoke",
                 .color = {0.8F, 0.7F, 0.68F, 0.3F},
                 .alpha = AlphaMode::kBlend,
                 .shading = Shading::kUnlit};
  smoke.maps[kColorMap] = add(scene.textures, smoke_puff());
  Draw puffs{
      "chimney smoke", add(scene.meshes, finished(square())), add(scene.materials, smoke), {}};
  constexpr std::array<vec3, 3> kRoofColors = {
      {{0.62F, 0.13F, 0.05F}, {0.45F, 0.09F, 0.05F}, {0.08F, 0.25F, 0.28F}}};
  Random random(16);
  for (int i = 0; i < 11; ++i) {
    const vec2 place =
        kVillagePlace + vec2(static_cast<float>(i - 5) * 4.3F, i % 2 == 0 ? 3.5F : -5.5F);
    const vec3 size = random.within({4, 3.3F, 5}, {5, 4.8F, 6.4F});
    const float yaw = random.between(-0.5F, 0.1F) + (i % 3 == 1 ? kPi / 2 : 0);
    const mat4 placement = placed(glm::max(on_ground(place), {-INFINITY, 0.6F, -INFINITY}), yaw);
    build(scene, fabrics, "cottage " + std::to_string(i),
          cottage(size, kRoofColors[i % kRoofColors.size()]), placement);
    const vec3 chimney = placement * vec4(size.x / 4, size.y + 3.6F, -size.z / 4, 1);
    for (int puff = 0; i % 3 == 0 && puff < 8; ++puff) {
      const auto age = static_cast<float>(puff);
      puffs.instances.push_back(
          {placed(chimney + vec3(0.06F * age * age, 0.7F * age, 0), 0, vec3(0.5F + 0.2F * age)),
           {1, 1, 1, 1 - age / 9}});
    }
  }
  scene.draws.push_back(std::move(puffs));
}

}  // namespace tilecast::scenes
