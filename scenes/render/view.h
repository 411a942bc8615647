// The points of view from which a frame draws its scene.
#pragma once

#include <array>

#include "scenes/content/scene.h"
#include "scenes/options/render_options.h"

namespace tilecast::scenes {

constexpr uint32_t kMaxLights = 8;

enum class ViewKind { kCamera, kSun, kMirror };

struct View {
  ViewKind kind = ViewKind::kCamera;
  mat4 clip_from_world{1};
  vec3 eye{0};
  glm::uvec2 size{1};
};

View camera_view(const Camera& camera, const RenderOptions& options);
// The camera reflected in the plane y = 0, at half size. Nothing below the plane is seen.
View mirror_view(const Camera& camera, const RenderOptions& options);
View sun_view(const Scene& scene, const RenderOptions& options);

// Planes with unit normals that point inwards.
std::array<vec4, 6> frustum_planes(const View& view);

// The uniform block of shaders/view.glsl.
struct ViewUniforms {
  mat4 clip_from_world, world_from_clip, shadow_from_world;
  vec4 eye_and_fog, pixel_and_shadow_texel;
  vec4 to_sun, sun_color, zenith, horizon, ground;
  std::array<vec4, kMaxLights> light_position, light_intensity;
};

ViewUniforms view_uniforms(const Scene& scene, const View& view, const View& sun);

}  // namespace tilecast::scenes
