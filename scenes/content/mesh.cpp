#include "scenes/content/mesh.h"

#include <cmath>

namespace tilecast::scenes {

vec3 direction_or(vec3 vector, vec3 fallback) {
  const float length = glm::length(vector);
  return std::isnormal(length) ? vector / length : fallback;
}

std::vector<glm::uvec3> triangles_of(const Mesh& mesh) {
  const size_t count = mesh.indices.empty() ? mesh.vertices.size() : mesh.indices.size();
  const auto at = [&](size_t i) { return mesh.indices.empty() ? i : mesh.indices[i]; };
  std::vector<glm::uvec3> triangles;
  for (size_t i = 0; i + 2 < count; ++i) {
    if (mesh.topology == Topology::kTriangles && i % 3 == 0) {
      triangles.emplace_back(at(i), at(i + 1), at(i + 2));
    } else if (mesh.topology == Topology::kTriangleStrip) {
      triangles.emplace_back(at(i), at(i + 1 + i % 2), at(i + 2 - i % 2));
    } else if (mesh.topology == Topology::kTriangleFan) {
      triangles.emplace_back(at(i + 1), at(i + 2), at(0));
    }
  }
  return triangles;
}

void smooth_normals(Mesh& mesh) {
  std::vector<Vertex>& vertices = mesh.vertices;
  for (Vertex& vertex : vertices) vertex.normal = vec3(0);
  for (const glm::uvec3 corners : triangles_of(mesh)) {
    const vec3 origin = vertices[corners.x].position;
    const vec3 area =
        glm::cross(vertices[corners.y].position - origin, vertices[corners.z].position - origin);
    for (int i = 0; i < 3; ++i) vertices[corners[i]].normal += area;
  }
  for (Vertex& vertex : vertices) vertex.normal = direction_or(vertex.normal, {0, 1, 0});
}

void derive_tangents(Mesh& mesh) {
  std::vector<vec3> along_u(mesh.vertices.size(), vec3(0));
  std::vector<vec3> along_v = along_u;
  for (const glm::uvec3 corners : triangles_of(mesh)) {
    const Vertex& a = mesh.vertices[corners.x];
    const Vertex& b = mesh.vertices[corners.y];
    const Vertex& c = mesh.vertices[corners.z];
    const vec2 uv_b = b.uv - a.uv;
    const vec2 uv_c = c.uv - a.uv;
    const float winding = glm::sign(uv_b.x * uv_c.y - uv_c.x * uv_b.y);
    const vec3 edge_b = (b.position - a.position) * winding;
    const vec3 edge_c = (c.position - a.position) * winding;
    for (int i = 0; i < 3; ++i) {
      along_u[corners[i]] += edge_b * uv_c.y - edge_c * uv_b.y;
      along_v[corners[i]] += edge_c * uv_b.x - edge_b * uv_c.x;
    }
  }
  for (size_t i = 0; i < mesh.vertices.size(); ++i) {
    const vec3 normal = mesh.vertices[i].normal;
    const vec3 tangent =
        direction_or(along_u[i] - normal * glm::dot(normal, along_u[i]), {1, 0, 0});
    // A normal map's green points up the picture, where v falls.
    const bool flipped = glm::dot(glm::cross(normal, tangent), along_v[i]) > 0;
    mesh.vertices[i].tangent = vec4(tangent, flipped ? -1 : 1);
  }
}

}  // namespace tilecast::scenes
