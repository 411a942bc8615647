#include "scenes/bundled/procedural/textures.h"

#include <algorithm>
#include <cmath>

#include "scenes/bundled/procedural/noise.h"

namespace tilecast::scenes {

Texture paint(const std::string& name, uint32_t side, const std::function<vec4(vec2)>& color_at) {
  auto bitmap = std::make_shared<Bitmap>(Bitmap{side, side, std::vector<uint8_t>(side * side * 4)});
  uint8_t* next = bitmap->rgba.data();
  const float texel = 1 / static_cast<float>(side);
  for (uint32_t y = 0; y < side; ++y) {
    for (uint32_t x = 0; x < side; ++x) {
      const vec4 color = color_at({(x + 0.5F) * texel, (y + 0.5F) * texel});
      for (const float channel : {color.r, color.g, color.b, color.a}) {
        *next++ = std::lround(std::clamp(channel, 0.0F, 1.0F) * UINT8_MAX);
      }
    }
  }
  return {name, bitmap};
}

Material relief_material(Scene& scene, const std::string& name, uint32_t side,
                         const std::function<Relief(vec2)>& relief_at) {
  std::vector<float> heights;
  Material material{name};
  material.maps[kColorMap] =
      add(scene.textures, paint(name + " colour", side, [&](vec2 uv) {
            const Relief relief = relief_at(uv);
            heights.push_back(relief.height * static_cast<float>(side) / 100);
            return vec4(relief.color, 1);
          }));
  Texture normals = paint(name + " normals", side, [&](vec2 uv) {
    const auto x = static_cast<uint32_t>(uv.x * static_cast<float>(side));
    const auto y = static_cast<uint32_t>(uv.y * static_cast<float>(side));
    const float here = heights[y * side + x];
    const vec3 normal(here - heights[y * side + (x + 1) % side],
                      heights[(y + 1) % side * side + x] - here, 1);
    return vec4(glm::normalize(normal) * 0.5F + 0.5F, 1);
  });
  normals.srgb = false;
  material.maps[kNormalMap] = add(scene.textures, std::move(normals));
  return material;
}

Relief masonry(vec2 uv) {
  constexpr int32_t kCourses = 8;
  constexpr int32_t kStones = 4;
  const auto course = static_cast<int32_t>(uv.y * kCourses);
  const vec2 at(uv.x * kStones + hash_to_unit(course, 1), uv.y * kCourses);
  const vec2 to_joint = 0.5F - glm::abs(glm::fract(at) - 0.5F);
  const float face = glm::smoothstep(0.02F, 0.13F, std::min(to_joint.x * 2, to_joint.y));
  const float tone = hash_to_unit(static_cast<int32_t>(at.x) % kStones, course);
  const float grain = fractal_noise(uv * 16.0F, 3, 16);
  const vec3 stone = glm::mix(vec3(0.58F, 0.57F, 0.57F), vec3(0.80F, 0.75F, 0.68F), tone);
  return {stone * (0.55F + 0.45F * face) * (0.85F + 0.3F * grain), face * 0.9F + grain * 0.8F};
}

Relief gravel(vec2 uv) {
  const float patches = fractal_noise(uv * 8.0F, 5, 8, 3);
  return {vec3(0.66F + 0.42F * patches), patches * 4};
}

Texture smoke_puff() {
  return paint("smoke puff", 128, [](vec2 uv) {
    const float billows = fractal_noise(uv * 5.0F, 3);
    const float density = 1 - glm::smoothstep(0.1F, 0.5F, glm::distance(uv, vec2(0.5F)));
    return vec4(vec3(0.8F + 0.2F * billows), density * (0.3F + billows));
  });
}

}  // namespace tilecast::scenes
