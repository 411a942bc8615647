#include <cmath>
#include <glm/gtc/matrix_transform.hpp>

#include "scenes/bundled/game/parts.h"

namespace tilecast::scenes {
namespace {

constexpr float kShoulderHeight = 1.42F;
constexpr uint32_t kCloakJoints = 4;

// Hangs in folds from the shoulders, skinned to a chain of joints that runs down it.
Mesh cloak() {
  Mesh cloth = surface(48, 14, vec2(1), [](vec2 at) {
    const float drop = 1 - at.y;
    const float angle = at.x * kTurn + kPi;
    const float radius = (0.07F + 0.17F * glm::smoothstep(0.0F, 0.16F, drop) + 0.2F * drop) *
                         (1 + 0.13F * drop * std::sin(angle * 9));
    return vec3(radius * std::sin(angle), kShoulderHeight + 0.08F - drop * 1.2F,
                0.8F * radius * std::cos(angle));
  });
  for (Vertex& vertex : cloth.vertices) {
    const float drop = vertex.uv.y;
    vertex.color = drop > 0.95F ? vec4(0.8F, 0.5F, 0.08F, 1) : vec4(0.50F, 0.025F, 0.03F, 1);
    const float joint = drop * (kCloakJoints - 1.001F);
    const auto upper = static_cast<uint32_t>(joint);
    cloth.skins.push_back(
        {{upper, upper + 1, 0, 0}, {1 - glm::fract(joint), glm::fract(joint), 0, 0}});
  }
  return finished(cloth);
}

// The wind bends each joint a little further than the one above.
void add_cloak_pose(Scene& scene) {
  mat4 pose(1);
  for (uint32_t joint = 0; joint < kCloakJoints; ++joint) {
    scene.joints.push_back(pose);
    const vec3 pivot(0, kShoulderHeight - 0.4F * static_cast<float>(joint), 0);
    pose = glm::translate(glm::rotate(glm::translate(pose, pivot), 0.1F, {-0.5F, 0, -1}), -pivot);
  }
}

Mesh wanderer() {
  constexpr vec3 kLeather(0.09F, 0.05F, 0.03F);
  constexpr vec3 kFelt(0.04F, 0.06F, 0.20F);
  Mesh body;
  for (const float side : {-0.11F, 0.11F}) {
    append(body, lathe({{0.09F, -0.1F}, {0.06F, 0.15F}, {0.09F, 0.9F}}, 10), placed({side, 0, 0}),
           kLeather);
  }
  append(body, sphere(5), placed({0, 1.58F, 0}, 0, vec3(0.135F)), {0.55F, 0.52F, 0.5F});
  const mat4 hat = glm::rotate(placed({0, 1.66F, 0}), 0.16F, {1, 0, 0.6F});
  append(body,
         lathe({{0, 0},
                {0.37F, -0.03F},
                {0.37F, -0.015F},
                {0.16F, 0.04F},
                {0.14F, 0.07F},
                {0.07F, 0.3F},
                {0, 0.52F}},
               24),
         hat, kFelt);
  append(body, lathe({{0.16F, 0.04F}, {0.135F, 0.11F}}, 24), hat, {0.8F, 0.5F, 0.08F});
  append(body, lathe({{0.08F, 0}, {0.07F, 0.34F}, {0, 0.38F}}, 10),
         glm::rotate(placed({0.18F, 1.3F, 0}), -1.9F, {0, 0, 1}), {0.50F, 0.025F, 0.03F});
  append(body, sphere(3), placed({0.55F, 1.17F, 0}, 0, vec3(0.055F)), {0.7F, 0.42F, 0.3F});
  append(body, lathe({{0.016F, -0.2F}, {0.022F, 1.75F}, {0.06F, 1.86F}}, 8), placed({0.56F, 0, 0}),
         kLeather);
  return finished(body);
}

}  // namespace

void add_hero(Scene& scene) {
  const mat4 stance = placed(on_ground(kHeroPlace), -0.2F);
  const uint32_t cloth = add(scene.materials, {.name = "cloth", .roughness = 0.7F});
  scene.draws.push_back({"hero", add(scene.meshes, wanderer()), cloth, {{stance}}});
  scene.draws.push_back({"hero's cloak",
                         add(scene.meshes, cloak()),
                         cloth,
                         {{stance}},
                         static_cast<uint32_t>(scene.joints.size())});
  add_cloak_pose(scene);

  const mat4 orb = stance * placed({0.56F, 1.94F, 0}, 0, vec3(0.075F));
  const uint32_t magic = add(scene.materials, {.name = "magic", .emissive = {1.5F, 7, 14}});
  scene.draws.push_back({"hero's orb", add(scene.meshes, finished(sphere(4))), magic, {{orb}}});
  scene.lights.push_back({orb[3], 5, {0.3F, 1.4F, 2.8F}});
}

}  // namespace tilecast::scenes
