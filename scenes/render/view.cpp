#include "scenes/render/view.h"

#include <glm/gtc/matrix_access.hpp>
#include <glm/gtc/matrix_transform.hpp>

namespace tilecast::scenes {
namespace {

// Vulkan's y points down the picture.
mat4 flip_y(const mat4& transform) { return glm::scale(mat4(1), {1, -1, 1}) * transform; }

}  // namespace

View camera_view(const Camera& camera, const RenderOptions& options) {
  const float aspect = static_cast<float>(options.width) / static_cast<float>(options.height);
  const float half_height = camera.orthographic_half_height.value_or(0);
  const mat4 projection =
      camera.orthographic_half_height
          ? glm::orthoRH_ZO(-half_height * aspect, half_height * aspect, -half_height, half_height,
                            camera.near_distance, camera.far_distance)
          : glm::perspectiveRH_ZO(camera.vertical_fov, aspect, camera.near_distance,
                                  camera.far_distance);
  return {ViewKind::kCamera,
          flip_y(projection) * glm::inverse(camera.world_from_view),
          vec3(camera.world_from_view[3]),
          {options.width, options.height}};
}

View mirror_view(const Camera& camera, const RenderOptions& options) {
  View view = camera_view(camera, options);
  view.kind = ViewKind::kMirror;
  view.clip_from_world = glm::scale(view.clip_from_world, {1, -1, 1});
  view.eye.y = -view.eye.y;
  view.size = glm::max(view.size / 2U, 1U);
  if (view.eye.y >= 0) return view;

  // The mirror becomes the near plane, scaled so that the frustum's far corners stay inside
  // (Lengyel, "Oblique View Frustum Depth Projection and Clipping", 2005).
  const vec4 plane = glm::row(glm::inverse(view.clip_from_world), 1);
  const vec4 far_corner(glm::sign(plane.x), glm::sign(plane.y), 1, 1);
  const vec4 depth_row = vec4(0, 1, 0, 0) / glm::dot(plane, far_corner);
  view.clip_from_world = glm::row(view.clip_from_world, 2, depth_row);
  return view;
}

View sun_view(const Scene& scene, const RenderOptions& options) {
  const Sphere region = scene.shadowed_region ? *scene.shadowed_region : scene_bounds(scene);
  const vec3 to_sun = glm::normalize(scene.environment.to_sun);
  const vec3 up = std::abs(to_sun.y) < 0.99F ? vec3(0, 1, 0) : vec3(1, 0, 0);
  // From twice the radius away, so that things just outside the region cast into it.
  const float radius = region.radius;
  const vec3 eye = region.center + to_sun * (2 * radius);
  return {ViewKind::kSun,
          flip_y(glm::orthoRH_ZO(-radius, radius, -radius, radius, 0.0F, 3 * radius)) *
              glm::lookAt(eye, region.center, up),
          eye, glm::uvec2(options.shadow_size)};
}

std::array<vec4, 6> frustum_planes(const View& view) {
  const mat4 rows = glm::transpose(view.clip_from_world);
  std::array planes = {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1],
                       rows[3] - rows[1], rows[2],           rows[3] - rows[2]};
  for (vec4& plane : planes) {
    const float length = glm::length(vec3(plane));
    plane = length > 0 ? plane / length : vec4(0);
  }
  return planes;
}

ViewUniforms view_uniforms(const Scene& scene, const View& view, const View& sun) {
  const Environment& environment = scene.environment;
  const mat4 uv_from_clip = glm::scale(glm::translate(mat4(1), {0.5F, 0.5F, 0}), {0.5F, 0.5F, 1});
  const float shadow_texel = 1.0F / static_cast<float>(sun.size.x);
  const float shadow_width = 2 / glm::length(vec3(glm::row(sun.clip_from_world, 0)));
  ViewUniforms uniforms{
      .clip_from_world = view.clip_from_world,
      .world_from_clip = glm::inverse(view.clip_from_world),
      .shadow_from_world = uv_from_clip * sun.clip_from_world,
      .eye_and_fog = {view.eye, environment.fog_per_metre},
      .pixel_and_shadow_texel = {1.0F / vec2(view.size), shadow_texel, shadow_texel * shadow_width},
      .to_sun = {glm::normalize(environment.to_sun), 0},
      .sun_color = {environment.sun_color, 0},
      .zenith = {environment.zenith, 0},
      .horizon = {environment.horizon, 0},
      .ground = {environment.ground, 0}};
  for (size_t i = 0; i < std::min<size_t>(scene.lights.size(), kMaxLights); ++i) {
    const PointLight& light = scene.lights[i];
    uniforms.light_position[i] = {light.position, 1 / (light.range * light.range)};
    uniforms.light_intensity[i] = {light.intensity, 0};
  }
  return uniforms;
}

}  // namespace tilecast::scenes
