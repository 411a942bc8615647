#include "scenes/gltf/gltf.h"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <utility>

#include "base/error.h"
#include "scenes/gltf/accessors.h"
#include "scenes/gltf/primitives.h"

namespace tilecast::scenes {
namespace {

// Of vertices, indices, instances and joints together, which bounds the memory used.
constexpr size_t kMostElements = size_t{1} << 26;
constexpr size_t kMostDraws = 200'000;
constexpr float kRadiancePerCandela = 0.02F;
constexpr float kFittedFov = 0.7F;

mat4 compose_transform(vec3 translation, vec4 rotation, vec3 scale) {
  const glm::quat turn = glm::normalize(glm::quat(rotation.w, rotation.x, rotation.y, rotation.z));
  return glm::scale(glm::translate(mat4(1), translation) * glm::mat4_cast(turn), scale);
}

mat4 local_transform(const tinygltf::Node& node) {
  if (!node.matrix.empty()) return glm::make_mat4(node.matrix.data());
  const auto given = [](const std::vector<double>& numbers, vec4 value) {
    std::copy(numbers.begin(), numbers.end(), &value.x);
    return value;
  };
  return compose_transform(given(node.translation, vec4(0)), given(node.rotation, {0, 0, 0, 1}),
                           given(node.scale, vec4(1)));
}

struct Hierarchy {
  std::vector<int> roots;
  std::vector<mat4> world_from_node;
};

// Parents come before their children. The nodes must be known to form trees.
std::vector<int> descendants(const tinygltf::Model& model, std::vector<int> nodes) {
  for (size_t i = 0; i < nodes.size(); ++i) {
    const std::vector<int>& children = model.nodes[nodes[i]].children;
    nodes.insert(nodes.end(), children.begin(), children.end());
  }
  return nodes;
}

Hierarchy resolve_hierarchy(const tinygltf::Model& model) {
  std::vector<int> parents(model.nodes.size(), -1);
  for (size_t node = 0; node < model.nodes.size(); ++node) {
    for (const int child : model.nodes[node].children) {
      if (std::exchange(parents[child], node) >= 0) {
        throw InputError("nodes[" + std::to_string(child) + "] has more than one parent");
      }
    }
  }
  Hierarchy hierarchy{.world_from_node = std::vector<mat4>(parents.size())};
  for (size_t node = 0; node < parents.size(); ++node) {
    if (parents[node] < 0) hierarchy.roots.push_back(node);
  }
  const std::vector<int> reached = descendants(model, hierarchy.roots);
  if (reached.size() != parents.size()) throw InputError("a node is its own ancestor");
  for (const int node : reached) {
    const mat4 above = parents[node] < 0 ? mat4(1) : hierarchy.world_from_node[parents[node]];
    hierarchy.world_from_node[node] = above * local_transform(model.nodes[node]);
  }
  if (model.scenes.empty()) return hierarchy;

  hierarchy.roots = model.scenes[std::max(model.defaultScene, 0)].nodes;
  for (const int root : hierarchy.roots) {
    if (std::exchange(parents[root], root) >= 0) {
      throw InputError("the scene holds nodes[" + std::to_string(root) + "] twice, or as a child");
    }
  }
  return hierarchy;
}

Camera load_camera(const tinygltf::Camera& source, mat4 world_from_view, const Sphere& bounds) {
  for (int axis = 0; axis < 3; ++axis)
    world_from_view[axis] = glm::normalize(world_from_view[axis]);
  Camera camera{world_from_view};
  if (source.type == "orthographic") {
    camera.orthographic_half_height = source.orthographic.ymag;
    camera.near_distance = source.orthographic.znear;
    camera.far_distance = source.orthographic.zfar;
  } else {
    camera.vertical_fov = source.perspective.yfov;
    camera.near_distance = source.perspective.znear;
    const float past_everything = glm::distance(vec3(world_from_view[3]), bounds.center) +
                                  2 * bounds.radius + camera.near_distance;
    camera.far_distance = source.perspective.zfar > 0 ? source.perspective.zfar : past_everything;
  }
  const bool has_opening = camera.orthographic_half_height
                               ? *camera.orthographic_half_height != 0
                               : camera.vertical_fov > 0 && camera.near_distance > 0;
  if (!has_opening || camera.far_distance <= camera.near_distance) {
    throw InputError("its camera sees nothing: check yfov or ymag, znear and zfar");
  }
  return camera;
}

// From the front, a little above and to the right.
Camera fitted_camera(const Sphere& bounds) {
  const float distance = bounds.radius / std::sin(kFittedFov / 2);
  Camera camera = camera_looking_at(bounds.center + glm::normalize(vec3(0.5F, 0.4F, 1)) * distance,
                                    bounds.center, kFittedFov);
  camera.near_distance = (distance - bounds.radius) / 2;
  camera.far_distance = distance + 2 * bounds.radius;
  return camera;
}

class SceneLoader {
 public:
  explicit SceneLoader(const tinygltf::Model& model)
      : model_(model), hierarchy_(resolve_hierarchy(model)), materials_(model, scene_) {}

  Scene load() {
    std::optional<int> camera_node;
    for (const int index : descendants(model_, hierarchy_.roots)) {
      const tinygltf::Node& node = model_.nodes[index];
      if (node.mesh >= 0) add_draws(index);
      if (node.camera >= 0 && !camera_node) camera_node = index;
      add_light(node, hierarchy_.world_from_node[index]);
    }
    const Sphere bounds = scene_bounds(scene_);
    scene_.camera = camera_node ? load_camera(model_.cameras[model_.nodes[*camera_node].camera],
                                              hierarchy_.world_from_node[*camera_node], bounds)
                                : fitted_camera(bounds);
    return std::move(scene_);
  }

 private:
  void count_elements(size_t count) {
    element_count_ += count;
    if (element_count_ > kMostElements || scene_.draws.size() > kMostDraws) {
      throw InputError("it has more than 200,000 draws, or 2^26 vertices, indices and instances");
    }
  }

  // Joints place a skinned mesh; its node does not.
  std::vector<Instance> instances_of(int index) const {
    const tinygltf::Node& node = model_.nodes[index];
    const mat4 placement = node.skin >= 0 ? mat4(1) : hierarchy_.world_from_node[index];
    const tinygltf::Value& attributes =
        member(extension(node.extensions, "EXT_mesh_gpu_instancing"), "attributes");
    const auto read = [&](const char* name) {
      const tinygltf::Value& accessor = member(attributes, name);
      return accessor.IsInt() ? read_vectors(model_, accessor.GetNumberAsInt())
                              : std::vector<vec4>();
    };
    std::vector<vec4> translations = read("TRANSLATION");
    std::vector<vec4> rotations = read("ROTATION");
    std::vector<vec4> scales = read("SCALE");
    const size_t count =
        std::max({translations.size(), rotations.size(), scales.size(), size_t{1}});
    translations.resize(count, vec4(0));
    rotations.resize(count, vec4(0, 0, 0, 1));
    scales.resize(count, vec4(1));
    std::vector<Instance> instances(count);
    for (size_t i = 0; i < count; ++i) {
      instances[i].transform =
          placement * compose_transform(translations[i], rotations[i], scales[i]);
    }
    return instances;
  }

  uint32_t first_joint_of(int skin_index) {
    const auto [entry, is_new] = first_joints_.try_emplace(skin_index, scene_.joints.size());
    if (!is_new) return entry->second;
    const tinygltf::Skin& skin = model_.skins[skin_index];
    const std::vector<mat4> inverse_binds = skin.inverseBindMatrices >= 0
                                                ? read_matrices(model_, skin.inverseBindMatrices)
                                                : std::vector(skin.joints.size(), mat4(1));
    if (inverse_binds.size() < skin.joints.size()) {
      throw InputError("its skin has fewer inverse bind matrices than joints");
    }
    count_elements(inverse_binds.size());
    for (size_t i = 0; i < skin.joints.size(); ++i) {
      scene_.joints.push_back(hierarchy_.world_from_node[skin.joints[i]] * inverse_binds[i]);
    }
    return entry->second;
  }

  uint32_t mesh_of(const tinygltf::Node& node, const tinygltf::Primitive& primitive) {
    const std::vector<double>& weights =
        node.weights.empty() ? model_.meshes[node.mesh].weights : node.weights;
    const size_t joint_count = node.skin >= 0 ? model_.skins[node.skin].joints.size() : 0;
    const auto [entry, is_new] = meshes_.try_emplace({&primitive, joint_count, weights});
    if (!is_new) return entry->second;

    Mesh mesh =
        load_primitive(model_, primitive, weights, materials_.material(primitive.material).uv);
    count_elements(mesh.vertices.size() + mesh.indices.size());
    if (node.skin < 0) mesh.skins.clear();
    for (const VertexSkin& skin : mesh.skins) {
      if (glm::any(glm::greaterThanEqual(skin.joints, glm::uvec4(joint_count)))) {
        throw InputError("a vertex names a joint that its skin lacks");
      }
    }
    return entry->second = add(scene_.meshes, std::move(mesh));
  }

  void add_draws(int index) try {
    const tinygltf::Node& node = model_.nodes[index];
    const tinygltf::Mesh& mesh = model_.meshes[node.mesh];
    // Mirroring turns triangles inside out, so those instances need a draw of their own.
    std::array<std::vector<Instance>, 2> by_handedness;
    for (const Instance& instance : instances_of(index)) {
      by_handedness[glm::determinant(instance.transform) < 0 ? 1 : 0].push_back(instance);
    }
    for (const tinygltf::Primitive& primitive : mesh.primitives) {
      Draw draw{.name = name_or(node.name.empty() ? mesh.name : node.name, "node", index),
                .mesh = mesh_of(node, primitive),
                .material = materials_.material(primitive.material).index,
                .first_joint = node.skin >= 0 ? first_joint_of(node.skin) : 0};
      for (const std::vector<Instance>& instances : by_handedness) {
        if (instances.empty() || scene_.meshes[draw.mesh].vertices.empty()) continue;
        count_elements(instances.size());
        draw.instances = instances;
        scene_.draws.push_back(draw);
      }
    }
  } catch (const InputError& error) {
    throw InputError("meshes[" + std::to_string(model_.nodes[index].mesh) + "]: " + error.what());
  }

  // A directional light aims the sun. Spot lights shine all round.
  void add_light(const tinygltf::Node& node, const mat4& placement) {
    const tinygltf::Value& index =
        member(extension(node.extensions, "KHR_lights_punctual"), "light");
    if (!index.IsInt()) return;
    const tinygltf::Light& light = model_.lights.at(index.GetNumberAsInt());
    if (light.type == "directional") {
      scene_.environment.to_sun = direction_or(placement[2], scene_.environment.to_sun);
      return;
    }
    constexpr float kEndlessRange = 1e4F;
    const vec3 color = light.color.empty() ? vec3(1) : vec3(glm::make_vec3(light.color.data()));
    scene_.lights.push_back({placement[3],
                             light.range > 0 ? static_cast<float>(light.range) : kEndlessRange,
                             color * static_cast<float>(light.intensity) * kRadiancePerCandela});
  }

  const tinygltf::Model& model_;
  Hierarchy hierarchy_;
  Scene scene_;
  MaterialLoader materials_;
  std::map<std::tuple<const tinygltf::Primitive*, size_t, std::vector<double>>, uint32_t> meshes_;
  std::map<int, uint32_t> first_joints_;
  size_t element_count_ = 0;
};

}  // namespace

Scene load_gltf(const std::filesystem::path& path) try {
  const tinygltf::Model model = read_gltf_document(path);
  return SceneLoader(model).load();
} catch (const std::exception& error) {
  throw InputError(path.string() + ": " + error.what());
}

}  // namespace tilecast::scenes
