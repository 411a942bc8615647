#include "scenes/content/scene.h"

#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>
#include <map>

namespace tilecast::scenes {
namespace {

// Ignores members that are not finite, so that one bad vertex does not hide a whole scene.
Sphere enclose(std::vector<Sphere> members) {
  std::erase_if(members, [](const Sphere& member) {
    return !std::isfinite(glm::length(member.center) + member.radius);
  });
  if (members.empty()) return {};
  vec3 low = members[0].center;
  vec3 high = low;
  for (const Sphere& member : members) {
    low = glm::min(low, member.center - member.radius);
    high = glm::max(high, member.center + member.radius);
  }
  Sphere whole{(low + high) / 2.0F, 0};
  for (const Sphere& member : members) {
    whole.radius =
        std::max(whole.radius, glm::distance(whole.center, member.center) + member.radius);
  }
  return whole;
}

Sphere posed_bounds(const Scene& scene, const Draw& draw) {
  const Mesh& mesh = scene.meshes[draw.mesh];
  std::vector<Sphere> points;
  for (size_t i = 0; i < mesh.vertices.size(); ++i) {
    vec4 position(mesh.vertices[i].position, 1);
    if (!mesh.skins.empty()) {
      vec4 posed(0);
      for (int j = 0; j < 4; ++j) {
        const VertexSkin& skin = mesh.skins[i];
        posed += scene.joints[draw.first_joint + skin.joints[j]] * position * skin.weights[j];
      }
      position = posed;
    }
    points.push_back({vec3(position), 0});
  }
  return enclose(std::move(points));
}

}  // namespace

Camera camera_looking_at(vec3 eye, vec3 target, float vertical_fov) {
  return {.world_from_view = glm::inverse(glm::lookAt(eye, target, vec3(0, 1, 0))),
          .vertical_fov = vertical_fov};
}

std::vector<Sphere> draw_bounds(const Scene& scene) {
  std::map<std::pair<uint32_t, uint32_t>, Sphere> by_mesh_and_pose;
  std::vector<Sphere> bounds;
  for (const Draw& draw : scene.draws) {
    const auto [entry, is_new] = by_mesh_and_pose.try_emplace({draw.mesh, draw.first_joint});
    if (is_new) entry->second = posed_bounds(scene, draw);
    bounds.push_back(entry->second);
  }
  return bounds;
}

Sphere transformed(const Sphere& sphere, const mat4& transform) {
  const float scale =
      std::max({glm::length(transform[0]), glm::length(transform[1]), glm::length(transform[2])});
  return {vec3(transform * vec4(sphere.center, 1)), sphere.radius * scale};
}

Sphere scene_bounds(const Scene& scene) {
  const std::vector<Sphere> bounds = draw_bounds(scene);
  std::vector<Sphere> placed;
  for (size_t i = 0; i < bounds.size(); ++i) {
    for (const Instance& instance : scene.draws[i].instances) {
      placed.push_back(transformed(bounds[i], instance.transform));
    }
  }
  const Sphere whole = enclose(std::move(placed));
  return {whole.center, whole.radius > 0 ? whole.radius : 1};
}

}  // namespace tilecast::scenes
