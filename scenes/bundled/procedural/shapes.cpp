#include "scenes/bundled/procedural/shapes.h"

#include <meshoptimizer.h>

#include <glm/gtc/matrix_transform.hpp>

#include "scenes/bundled/procedural/noise.h"

namespace tilecast::scenes {
namespace {

// Calls `make_face` with each outward normal of a cube and the directions right and up on it.
Mesh cube_of_faces(const std::function<Mesh(vec3 normal, vec3 right, vec3 up)>& make_face) {
  Mesh mesh;
  for (int axis = 0; axis < 3; ++axis) {
    for (const float side : {-1.0F, 1.0F}) {
      vec3 normal(0);
      normal[axis] = side;
      const vec3 up = axis == 1 ? vec3(0, 0, -side) : vec3(0, 1, 0);
      append(mesh, make_face(normal, glm::cross(up, normal), up));
    }
  }
  return mesh;
}

}  // namespace

Mesh grid(uint32_t columns, uint32_t rows, const std::function<Vertex(vec2)>& vertex_at) {
  Mesh mesh;
  for (uint32_t row = 0; row <= rows; ++row) {
    for (uint32_t column = 0; column <= columns; ++column) {
      const auto here = static_cast<uint32_t>(mesh.vertices.size());
      mesh.vertices.push_back(vertex_at(vec2(column, row) / vec2(columns, rows)));
      if (row == rows || column == columns) continue;
      const uint32_t above = here + columns + 1;
      mesh.indices.insert(mesh.indices.end(), {here, here + 1, above + 1, here, above + 1, above});
    }
  }
  return mesh;
}

Mesh surface(uint32_t columns, uint32_t rows, vec2 repeats,
             const std::function<vec3(vec2)>& position_at) {
  Mesh mesh = grid(columns, rows, [&](vec2 at) {
    return Vertex{.position = position_at(at), .uv = vec2(at.x, 1 - at.y) * repeats};
  });
  smooth_normals(mesh);
  return mesh;
}

Mesh square(float repeats) {
  return surface(1, 1, vec2(repeats), [](vec2 at) { return vec3(at * 2.0F - 1.0F, 0); });
}

Mesh box(vec3 size, float tile) {
  return cube_of_faces([&](vec3 normal, vec3 right, vec3 up) {
    const vec2 extent(glm::length(right * size), glm::length(up * size));
    return surface(1, 1, extent / tile, [&](vec2 at) {
      return (normal * 0.5F + right * (at.x - 0.5F) + up * (at.y - 0.5F)) * size;
    });
  });
}

Mesh lathe(const std::vector<vec2>& profile, uint32_t sides, float tile) {
  const size_t last = profile.size() - 1;
  std::vector<float> along = {0};
  float widest = 0;
  for (size_t i = 0; i < last; ++i) {
    along.push_back(along.back() + glm::distance(profile[i], profile[i + 1]));
    widest = std::max(widest, profile[i].x);
  }
  return grid(sides, last, [&](vec2 at) {
    const auto i = static_cast<size_t>(std::lround(at.y * static_cast<float>(last)));
    const vec2 slope = glm::normalize(profile[std::min(i + 1, last)] - profile[i > 0 ? i - 1 : 0]);
    const vec3 outward(std::sin(at.x * kTurn), 0, std::cos(at.x * kTurn));
    return Vertex{.position = outward * profile[i].x + vec3(0, profile[i].y, 0),
                  .normal = outward * slope.y - vec3(0, slope.x, 0),
                  .uv = {at.x * std::ceil(widest * kTurn / tile), -along[i] / tile}};
  });
}

Mesh sphere(uint32_t divisions) {
  return cube_of_faces([&](vec3 normal, vec3 right, vec3 up) {
    return grid(divisions, divisions, [&](vec2 at) {
      const vec2 spread = glm::tan((at - 0.5F) * (kPi / 2));
      const vec3 point = glm::normalize(normal + right * spread.x + up * spread.y);
      return Vertex{.position = point, .normal = point, .uv = at};
    });
  });
}

mat4 placed(vec3 position, float yaw, vec3 scale) {
  return glm::scale(glm::rotate(glm::translate(mat4(1), position), yaw, vec3(0, 1, 0)), scale);
}

void append(Mesh& whole, const Mesh& part, const mat4& transform, vec3 tint) {
  const auto first = static_cast<uint32_t>(whole.vertices.size());
  const glm::mat3 normal_transform = glm::transpose(glm::inverse(glm::mat3(transform)));
  for (Vertex vertex : part.vertices) {
    vertex.position = transform * vec4(vertex.position, 1);
    vertex.normal = glm::normalize(normal_transform * vertex.normal);
    vertex.color *= vec4(tint, 1);
    whole.vertices.push_back(vertex);
  }
  for (const uint32_t index : part.indices) whole.indices.push_back(first + index);
}

Mesh finished(Mesh mesh) {
  derive_tangents(mesh);
  meshopt_optimizeVertexCache(mesh.indices.data(), mesh.indices.data(), mesh.indices.size(),
                              mesh.vertices.size());
  // The skins would have to move with their vertices.
  if (mesh.skins.empty()) {
    mesh.vertices.resize(meshopt_optimizeVertexFetch(mesh.vertices.data(), mesh.indices.data(),
                                                     mesh.indices.size(), mesh.vertices.data(),
                                                     mesh.vertices.size(), sizeof(Vertex)));
  }
  return mesh;
}

}  // namespace tilecast::scenes
