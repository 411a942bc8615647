// Indexed triangle meshes made from formulas.
#pragma once

#include <functional>
#include <vector>

#include "scenes/content/mesh.h"

namespace tilecast::scenes {

// `vertex_at` takes (u, v) from 0 to 1. The front is the side from which v is anticlockwise of u.
Mesh grid(uint32_t columns, uint32_t rows, const std::function<Vertex(vec2)>& vertex_at);

// A grid with smooth normals, whose texture coordinates run from 0 to `repeats`.
Mesh surface(uint32_t columns, uint32_t rows, vec2 repeats,
             const std::function<vec3(vec2)>& position_at);

// From (-1, -1) to (1, 1), facing +z, with its texture upright.
Mesh square(float repeats = 1);

// Around the origin. The texture repeats after each `tile` units.
Mesh box(vec3 size, float tile = 1);

// Turns (radius, height) points, given from the bottom up, around the y axis.
Mesh lathe(const std::vector<vec2>& profile, uint32_t sides, float tile = 1);

// Of radius 1, with 12 * divisions^2 triangles.
Mesh sphere(uint32_t divisions);

// Scales, then turns about y, then moves.
mat4 placed(vec3 position, float yaw = 0, vec3 scale = vec3(1));

void append(Mesh& whole, const Mesh& part, const mat4& transform = mat4(1), vec3 tint = vec3(1));

// Adds tangents, and orders the triangles for vertex reuse as an asset pipeline would.
Mesh finished(Mesh mesh);

}  // namespace tilecast::scenes
