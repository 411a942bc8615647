#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <string>
#include <vector>

namespace tilecast::scenes {

using glm::mat4;
using glm::vec2;
using glm::vec3;
using glm::vec4;

enum class Topology { kPoints, kLines, kLineStrip, kTriangles, kTriangleStrip, kTriangleFan };

struct Vertex {
  vec3 position{0};
  vec3 normal{0, 1, 0};
  vec4 tangent{1, 0, 0, 1};  // w is the handedness
  vec2 uv{0};
  vec4 color{1};
};

struct VertexSkin {
  glm::uvec4 joints{0};  // counted from the draw's first joint
  vec4 weights{1, 0, 0, 0};
};

struct Mesh {
  Topology topology = Topology::kTriangles;
  std::vector<Vertex> vertices;
  std::vector<VertexSkin> skins;  // none, or one for each vertex
  std::vector<uint32_t> indices;  // none: the vertices are drawn in order
};

// The corners of each triangle of a list, strip or fan, wound alike.
std::vector<glm::uvec3> triangles_of(const Mesh& mesh);

// Each vertex gets the mean normal of its triangles, by area.
void smooth_normals(Mesh& mesh);

// Tangents that follow the u coordinate.
void derive_tangents(Mesh& mesh);

// The direction of `vector`, or `fallback` if it has none.
vec3 direction_or(vec3 vector, vec3 fallback);

}  // namespace tilecast::scenes
