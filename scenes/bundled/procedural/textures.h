// Square textures made from formulas. Their colours are as stored, so sRGB.
#pragma once

#include <functional>
#include <string>

#include "scenes/content/scene.h"

namespace tilecast::scenes {

Texture paint(const std::string& name, uint32_t side, const std::function<vec4(vec2 uv)>& color_at);

struct Relief {
  vec3 color;
  float height;  // in hundredths of the texture's side
};

// A material with a colour map and a normal map, which it adds to the scene. The pattern must tile.
Material relief_material(Scene& scene, const std::string& name, uint32_t side,
                         const std::function<Relief(vec2 uv)>& relief_at);

// Patterns that several scenes use.
Relief masonry(vec2 uv);
Relief gravel(vec2 uv);
Texture smoke_puff();

}  // namespace tilecast::scenes
