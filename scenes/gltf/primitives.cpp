#include "scenes/gltf/primitives.h"

#include <algorithm>
#include <numeric>

#include "base/error.h"
#include "scenes/gltf/accessors.h"
#include "scenes/gltf/compression.h"

namespace tilecast::scenes {
namespace {

// By glTF's mode. Vulkan has no line loop, so that is a strip which returns to its start.
constexpr std::array kTopologyOfMode = {
    Topology::kPoints,    Topology::kLines,         Topology::kLineStrip,  Topology::kLineStrip,
    Topology::kTriangles, Topology::kTriangleStrip, Topology::kTriangleFan};

PrimitiveData read_primitive_data(const tinygltf::Model& model,
                                  const tinygltf::Primitive& primitive) {
  PrimitiveData data;
  if (primitive.extensions.contains("KHR_draco_mesh_compression")) {
    data = decode_draco(model, primitive);
  } else if (primitive.indices >= 0) {
    data.indices = read_indices(model, primitive.indices);
  }
  for (const auto& [name, accessor] : primitive.attributes) {
    const bool custom = name.starts_with('_');
    if (!custom && !data.attributes.contains(name)) {
      data.attributes[name] = read_vectors(model, accessor);
    }
  }
  return data;
}

void check_counts(const PrimitiveData& data, size_t vertex_count) {
  for (const auto& [name, values] : data.attributes) {
    if (values.size() != vertex_count) {
      throw InputError(name + " and POSITION differ in their number of values");
    }
  }
  for (const uint32_t index : data.indices) {
    if (index >= vertex_count) {
      throw InputError("index " + std::to_string(index) + " is past its " +
                       std::to_string(vertex_count) + " vertices");
    }
  }
}

// Exporters leave NaNs in texture coordinates and tangents, which viewers forgive.
void repair_non_finite(PrimitiveData& data) {
  for (auto& [name, values] : data.attributes) {
    for (vec4& value : values) {
      if (!glm::any(glm::isnan(value)) && !glm::any(glm::isinf(value))) continue;
      if (name == "POSITION") throw InputError("a position is infinite or not a number");
      value = vec4(0, 0, 0, 1);
    }
  }
}

void apply_morph_target(const tinygltf::Model& model, const std::map<std::string, int>& target,
                        float weight, PrimitiveData& data) {
  for (auto& [name, values] : data.attributes) {
    if (!target.contains(name)) continue;
    const std::vector<vec4> offsets = read_vectors(model, target.at(name));
    if (offsets.size() != values.size()) throw InputError("a morph target has the wrong length");
    for (size_t i = 0; i < values.size(); ++i) values[i] += vec4(vec3(offsets[i]) * weight, 0);
  }
}

void fill_vertices(const PrimitiveData& data, const UvChoice& uv, Mesh& mesh) {
  const auto each = [&](const std::string& name, auto assign) {
    const auto found = data.attributes.find(name);
    if (found == data.attributes.end()) return;
    for (size_t i = 0; i < mesh.vertices.size(); ++i) assign(i, found->second[i]);
  };
  std::vector<Vertex>& vertices = mesh.vertices;
  each("POSITION", [&](size_t i, vec4 value) { vertices[i].position = value; });
  each("NORMAL", [&](size_t i, vec3 value) {
    vertices[i].normal = direction_or(value, {0, 1, 0});
  });
  each("TANGENT", [&](size_t i, vec4 value) { vertices[i].tangent = value; });
  each("COLOR_0", [&](size_t i, vec4 value) { vertices[i].color = value; });
  each("TEXCOORD_" + std::to_string(uv.set),
       [&](size_t i, vec2 value) { vertices[i].uv = uv.transform * vec3(value, 1); });
  if (!data.attributes.contains("JOINTS_0") || !data.attributes.contains("WEIGHTS_0")) return;
  mesh.skins.resize(vertices.size());
  each("WEIGHTS_0", [&](size_t i, vec4 value) {
    const float sum = glm::dot(value, vec4(1));
    if (sum > 0) mesh.skins[i].weights = value / sum;
  });
  each("JOINTS_0", [&](size_t i, vec4 value) {
    // A joint with no weight may be any number.
    const vec4 used = glm::sign(mesh.skins[i].weights);
    mesh.skins[i].joints = glm::clamp(value * used, 0.0F, float{UINT16_MAX});
  });
}

}  // namespace

Mesh load_primitive(const tinygltf::Model& model, const tinygltf::Primitive& primitive,
                    const std::vector<double>& morph_weights, const UvChoice& uv) {
  if (static_cast<size_t>(primitive.mode) >= kTopologyOfMode.size()) {
    throw InputError("its mode is unknown");
  }
  PrimitiveData data = read_primitive_data(model, primitive);
  if (!data.attributes.contains("POSITION")) return {};
  Mesh mesh{.topology = kTopologyOfMode[primitive.mode]};
  mesh.vertices.resize(data.attributes["POSITION"].size());
  check_counts(data, mesh.vertices.size());
  for (size_t i = 0; i < std::min(morph_weights.size(), primitive.targets.size()); ++i) {
    if (morph_weights[i] != 0)
      apply_morph_target(model, primitive.targets[i], morph_weights[i], data);
  }
  repair_non_finite(data);
  fill_vertices(data, uv, mesh);
  mesh.indices = std::move(data.indices);
  // Draco gives a list even for a strip.
  if (primitive.extensions.contains("KHR_draco_mesh_compression")) {
    mesh.topology = Topology::kTriangles;
  } else if (primitive.mode == TINYGLTF_MODE_LINE_LOOP && !mesh.vertices.empty()) {
    if (mesh.indices.empty()) {
      mesh.indices.resize(mesh.vertices.size());
      std::iota(mesh.indices.begin(), mesh.indices.end(), 0U);
    }
    mesh.indices.push_back(mesh.indices.front());
  }
  // glTF asks for flat normals here, but splitting vertices would change the work being measured.
  if (!data.attributes.contains("NORMAL")) smooth_normals(mesh);
  if (!data.attributes.contains("TANGENT")) derive_tangents(mesh);
  return mesh;
}

}  // namespace tilecast::scenes
