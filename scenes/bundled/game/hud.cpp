#include <cmath>

#include "scenes/bundled/game/parts.h"

namespace tilecast::scenes {
namespace {

constexpr uint32_t kIconSide = 128;

// How much of a texel lies inside an edge that is this far away, in an icon from -1 to 1.
float inside(float distance) { return glm::clamp(0.5F - distance * kIconSide / 2, 0.0F, 1.0F); }

uint32_t add_icon(Scene& scene, const std::string& name,
                  const std::function<vec4(vec2)>& color_at) {
  Texture icon = paint(name, kIconSide, [&](vec2 uv) { return color_at(uv * 2.0F - 1.0F); });
  icon.srgb = false;  // sprites are blended over the finished picture
  icon.wrap = {Wrap::kClamp, Wrap::kClamp};
  return add(scene.textures, std::move(icon));
}

// `face` within a golden rim.
vec4 medallion(vec2 at, vec4 face) {
  const float radius = glm::length(at);
  const vec4 rim(vec3(0.95F, 0.82F, 0.55F) * (0.85F - 0.15F * at.y), 0.95F);
  return glm::mix(rim, face, inside(radius - 0.91F)) * vec4(1, 1, 1, inside(radius - 0.97F));
}

vec4 button(vec2 at, float to_symbol) {
  return medallion(
      at, glm::mix(vec4(0.05F, 0.07F, 0.12F, 0.55F), vec4(1, 0.96F, 0.85F, 1), inside(to_symbol)));
}

vec4 map_color(vec2 at) {
  const vec2 place = vec2(0, -22) + at * 70.0F;
  const float height = ground_height(place);
  vec3 color = glm::mix(vec3(0.42F, 0.56F, 0.26F), vec3(0.72F, 0.68F, 0.50F),
                        glm::clamp(height / 16, 0.0F, 1.0F));
  color = glm::mix(vec3(0.20F, 0.42F, 0.58F), color, glm::smoothstep(-0.3F, 0.3F, height));
  const auto mark = [&](vec2 marked, vec3 mark_color) {
    color = glm::mix(color, mark_color, inside(glm::distance(place, marked) / 70 - 0.06F));
  };
  mark(kHeroPlace, vec3(1));
  mark(kCastlePlace, {1, 0.8F, 0.1F});
  mark(kVillagePlace, {0.75F, 0.2F, 0.15F});
  return medallion(at, {color, 0.9F});
}

}  // namespace

void add_hud(Scene& scene) {
  const uint32_t ring = add_icon(scene, "ring", [](vec2 at) {
    return medallion(at, {0, 0, 0, 0.2F});
  });
  const uint32_t star = add_icon(scene, "star", [](vec2 at) {
    return button(at, (std::sqrt(std::abs(at.x)) + std::sqrt(std::abs(at.y)) - 0.85F) * 0.6F);
  });
  const uint32_t moon = add_icon(scene, "moon", [](vec2 at) {
    return button(at,
                  std::max(glm::length(at) - 0.55F, 0.46F - glm::distance(at, {0.24F, -0.16F})));
  });
  const uint32_t chevron = add_icon(scene, "chevron", [](vec2 at) {
    return button(
        at, std::max(std::abs(at.y + 0.26F - std::abs(at.x)) - 0.17F, std::abs(at.x) - 0.48F));
  });
  const uint32_t bar =
      add_icon(scene, "bar", [](vec2 at) { return vec4(vec3(0.85F - 0.15F * at.y), 1); });
  const vec4 shade(0.03F, 0.04F, 0.07F, 0.6F);
  scene.sprites = {
      {"HUD map", {1, 0}, {-0.135F, 0.135F}, vec2(0.2F), add_icon(scene, "map", map_color)},
      {"HUD bars", {0, 0}, {0.195F, 0.065F}, {0.31F, 0.05F}, bar, shade},
      {"HUD health", {0, 0}, {0.175F, 0.056F}, {0.26F, 0.02F}, bar, {0.45F, 0.9F, 0.35F, 1}},
      {"HUD mana", {0, 0}, {0.135F, 0.078F}, {0.18F, 0.012F}, bar, {0.3F, 0.7F, 1, 1}},
      {"HUD stick", {0, 1}, {0.19F, -0.18F}, vec2(0.2F), ring, {1, 1, 1, 0.6F}},
      {"HUD thumb", {0, 1}, {0.2F, -0.21F}, vec2(0.085F), chevron},
      {"HUD cast", {1, 1}, {-0.16F, -0.16F}, vec2(0.16F), star},
      {"HUD sleep", {1, 1}, {-0.32F, -0.11F}, vec2(0.095F), moon},
      {"HUD jump", {1, 1}, {-0.11F, -0.32F}, vec2(0.095F), chevron}};
}

}  // namespace tilecast::scenes
