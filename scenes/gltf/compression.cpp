#include "scenes/gltf/compression.h"

#include <draco/compression/decode.h>
#include <meshoptimizer.h>

#include "base/error.h"
#include "scenes/gltf/accessors.h"

namespace tilecast::scenes {
namespace {

constexpr size_t kMostDecodedBytes = size_t{1} << 30;

struct MeshoptStream {
  std::span<const uint8_t> bytes;
  size_t count;
  size_t stride;
  std::string mode;
  std::string filter;
};

// The library asserts the extension's rules on counts and strides, so each is tested first.
bool decode_meshopt_stream(const MeshoptStream& stream, void* decoded) {
  const auto& [bytes, count, stride, mode, filter] = stream;
  const bool index_sized = stride == 2 || stride == 4;
  if (mode == "TRIANGLES") {
    return index_sized && count % 3 == 0 &&
           meshopt_decodeIndexBuffer(decoded, count, stride, bytes.data(), bytes.size()) == 0;
  }
  if (mode == "INDICES") {
    return index_sized &&
           meshopt_decodeIndexSequence(decoded, count, stride, bytes.data(), bytes.size()) == 0;
  }
  constexpr size_t kLargestStride = 256;
  if (mode != "ATTRIBUTES" || stride == 0 || stride % 4 != 0 || stride > kLargestStride ||
      meshopt_decodeVertexBuffer(decoded, count, stride, bytes.data(), bytes.size()) != 0) {
    return false;
  }
  if (filter == "OCTAHEDRAL" && stride <= 8) {
    meshopt_decodeFilterOct(decoded, count, stride);
  } else if (filter == "QUATERNION" && stride == 8) {
    meshopt_decodeFilterQuat(decoded, count, stride);
  } else if (filter == "EXPONENTIAL") {
    meshopt_decodeFilterExp(decoded, count, stride);
  } else {
    return filter.empty() || filter == "NONE";
  }
  return true;
}

std::vector<vec4> draco_values(const draco::Mesh& mesh, const draco::PointAttribute& attribute,
                               const tinygltf::Accessor& accessor) {
  const int components = std::min<int>(attribute.num_components(), 4);
  // Draco scales the integers that it knows to be normalised; the accessor may know of more.
  const bool unscaled =
      accessor.normalized && !attribute.normalized() && attribute.data_type() != draco::DT_FLOAT32;
  const float scale = unscaled ? normalising_scale(accessor.componentType) : 1;
  std::vector<vec4> values(mesh.num_points(), vec4(0, 0, 0, 1));
  for (uint32_t point = 0; point < values.size(); ++point) {
    attribute.ConvertValue(attribute.mapped_index(draco::PointIndex(point)), components,
                           &values[point].x);
    for (int i = 0; i < components; ++i) values[point][i] *= scale;
  }
  return values;
}

}  // namespace

void decode_meshopt_views(tinygltf::Model& model) {
  size_t decoded_bytes = 0;
  for (size_t index = 0; index < model.bufferViews.size(); ++index) {
    tinygltf::BufferView& view = model.bufferViews[index];
    const tinygltf::Value& packed = extension(view.extensions, "EXT_meshopt_compression");
    if (!packed.IsObject()) continue;
    const auto whole = [&](const char* name) {
      return static_cast<size_t>(number_or(member(packed, name), 0));
    };
    view.buffer = static_cast<int>(whole("buffer"));
    view.byteOffset = whole("byteOffset");
    view.byteLength = whole("byteLength");
    const MeshoptStream stream{view_bytes(model, static_cast<int>(index)), whole("count"),
                               whole("byteStride"), member(packed, "mode").Get<std::string>(),
                               member(packed, "filter").Get<std::string>()};
    decoded_bytes += stream.count * stream.stride;
    if (decoded_bytes > kMostDecodedBytes) throw InputError("it decompresses to more than 1 GiB");
    tinygltf::Buffer decoded;
    decoded.data.resize(stream.count * stream.stride);
    if (!decode_meshopt_stream(stream, decoded.data.data())) {
      throw InputError("bufferViews[" + std::to_string(index) + "] is not valid meshopt data");
    }
    view.buffer = static_cast<int>(model.buffers.size());
    view.byteOffset = 0;
    view.byteLength = decoded.data.size();
    model.buffers.push_back(std::move(decoded));
  }
}

PrimitiveData decode_draco(const tinygltf::Model& model, const tinygltf::Primitive& primitive) {
  const tinygltf::Value& packed = extension(primitive.extensions, "KHR_draco_mesh_compression");
  const tinygltf::Value& view = member(packed, "bufferView");
  if (!view.IsNumber()) throw InputError("its Draco data has no bufferView");
  const std::span<const uint8_t> bytes = view_bytes(model, view.GetNumberAsInt());
  draco::DecoderBuffer buffer;
  buffer.Init(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok()) {
    throw InputError("its Draco data is not valid: " + decoded.status().error_msg_string());
  }
  const draco::Mesh& mesh = *decoded.value();

  PrimitiveData data;
  for (uint32_t face = 0; face < mesh.num_faces(); ++face) {
    for (const draco::PointIndex& corner : mesh.face(draco::FaceIndex(face))) {
      data.indices.push_back(corner.value());
    }
  }
  for (const auto& [name, accessor] : primitive.attributes) {
    const tinygltf::Value& id = member(member(packed, "attributes"), name);
    if (!id.IsNumber()) continue;
    const draco::PointAttribute* attribute = mesh.GetAttributeByUniqueId(id.GetNumberAsInt());
    if (attribute == nullptr) throw InputError("its Draco data lacks " + name);
    data.attributes[name] = draco_values(mesh, *attribute, model.accessors[accessor]);
  }
  return data;
}

}  // namespace tilecast::scenes
