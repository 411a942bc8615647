// The parts of the game scene. Places on the ground are (x, z); the camera looks along -z.
#pragma once

#include "scenes/bundled/procedural/noise.h"
#include "scenes/bundled/procedural/shapes.h"
#include "scenes/bundled/procedural/textures.h"

namespace tilecast::scenes {

constexpr vec2 kViewpoint(0, 30);
constexpr vec2 kHeroPlace(-1.5F, 22.2F);
constexpr vec2 kCastlePlace(24, -72);
constexpr vec2 kVillagePlace(-20, -40);

float ground_height(vec2 place);
vec3 on_ground(vec2 place);
// 1 on the footpath, falling to 0 beside it.
float path_share(vec2 place);

void add_land_and_lake(Scene& scene);
void add_nature(Scene& scene, uint32_t detail);
void add_buildings(Scene& scene);
void add_hero(Scene& scene);
void add_hud(Scene& scene);

}  // namespace tilecast::scenes
