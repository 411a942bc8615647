#include "scenes/gltf/accessors.h"

#include <algorithm>
#include <cstring>
#include <glm/gtc/type_ptr.hpp>

#include "base/error.h"

namespace tilecast::scenes {
namespace {

constexpr size_t kMostComponents = size_t{1} << 26;

struct ElementRange {
  int view;
  size_t offset;
  size_t count;
  int component_type;
  size_t components;
};

template <typename T>
double load_as(const uint8_t* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

auto component_loader(int component_type) {
  switch (component_type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
      return &load_as<int8_t>;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
      return &load_as<uint8_t>;
    case TINYGLTF_COMPONENT_TYPE_SHORT:
      return &load_as<int16_t>;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
      return &load_as<uint16_t>;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
      return &load_as<uint32_t>;
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
      return &load_as<float>;
    default:
      throw InputError("has an unknown componentType");
  }
}

std::vector<double> read_range(const tinygltf::Model& model, const ElementRange& range) {
  const auto load = component_loader(range.component_type);
  const std::span<const uint8_t> bytes = view_bytes(model, range.view);
  const size_t component_bytes = tinygltf::GetComponentSizeInBytes(range.component_type);
  const size_t element_bytes = component_bytes * range.components;
  const size_t stride = std::max(model.bufferViews[range.view].byteStride, element_bytes);
  if (range.count > 0 && range.offset + (range.count - 1) * stride + element_bytes > bytes.size()) {
    throw InputError("runs past the end of its buffer view");
  }
  std::vector<double> values(range.count * range.components);
  for (size_t i = 0; i < values.size(); ++i) {
    values[i] = load(&bytes[range.offset + i / range.components * stride +
                            i % range.components * component_bytes]);
  }
  return values;
}

void apply_sparse(const tinygltf::Model& model, const tinygltf::Accessor& accessor,
                  size_t components, std::vector<double>& values) {
  const auto& sparse = accessor.sparse;
  const auto count = static_cast<size_t>(sparse.count);
  if (count > accessor.count) throw InputError("has more sparse values than elements");
  const std::vector<double> targets =
      read_range(model, {sparse.indices.bufferView, static_cast<size_t>(sparse.indices.byteOffset),
                         count, sparse.indices.componentType, 1});
  const std::vector<double> replacements =
      read_range(model, {sparse.values.bufferView, static_cast<size_t>(sparse.values.byteOffset),
                         count, accessor.componentType, components});
  for (size_t i = 0; i < count; ++i) {
    if (!(targets[i] >= 0 && targets[i] < static_cast<double>(accessor.count))) {
      throw InputError("has a sparse index past its end");
    }
    std::copy_n(&replacements[i * components], components,
                &values[static_cast<size_t>(targets[i]) * components]);
  }
}

size_t component_count(const tinygltf::Model& model, int accessor) {
  return tinygltf::GetNumComponentsInType(model.accessors[accessor].type);
}

// All the components in a row, if each element has from `least` to `most`.
std::vector<double> read_components(const tinygltf::Model& model, int index, size_t least,
                                    size_t most) try {
  const tinygltf::Accessor& accessor = model.accessors[index];
  const size_t components = component_count(model, index);
  if (components < least || components > most) throw InputError("has the wrong type for its use");
  if (accessor.count * components > kMostComponents) throw InputError("has over 2^26 numbers");
  std::vector<double> values =
      accessor.bufferView < 0
          ? std::vector<double>(accessor.count * components)
          : read_range(model, {accessor.bufferView, accessor.byteOffset, accessor.count,
                               accessor.componentType, components});
  if (accessor.sparse.isSparse) apply_sparse(model, accessor, components, values);
  if (accessor.normalized) {
    const double scale = normalising_scale(accessor.componentType);
    for (double& value : values) value = std::max(value * scale, -1.0);
  }
  return values;
} catch (const InputError& error) {
  throw InputError("accessors[" + std::to_string(index) + "] " + error.what());
}

}  // namespace

std::vector<vec4> read_vectors(const tinygltf::Model& model, int accessor) {
  const std::vector<double> values = read_components(model, accessor, 1, 4);
  const size_t components = component_count(model, accessor);
  std::vector<vec4> vectors(values.size() / components, vec4(0, 0, 0, 1));
  for (size_t i = 0; i < values.size(); ++i) vectors[i / components][i % components] = values[i];
  return vectors;
}

std::vector<mat4> read_matrices(const tinygltf::Model& model, int accessor) {
  constexpr size_t kEntries = 16;
  const std::vector<double> values = read_components(model, accessor, kEntries, kEntries);
  std::vector<mat4> matrices;
  for (size_t i = 0; i < values.size(); i += kEntries) {
    matrices.emplace_back(glm::make_mat4(&values[i]));
  }
  return matrices;
}

std::vector<uint32_t> read_indices(const tinygltf::Model& model, int accessor) {
  const int type = model.accessors[accessor].componentType;
  if (type != TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE &&
      type != TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT &&
      type != TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT) {
    throw InputError("indices must be unsigned integers");
  }
  const std::vector<double> values = read_components(model, accessor, 1, 1);
  return {values.begin(), values.end()};
}

float normalising_scale(int component_type) {
  switch (component_type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
      return 1.0F / INT8_MAX;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
      return 1.0F / UINT8_MAX;
    case TINYGLTF_COMPONENT_TYPE_SHORT:
      return 1.0F / INT16_MAX;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
      return 1.0F / UINT16_MAX;
    default:
      return 1;
  }
}

}  // namespace tilecast::scenes
