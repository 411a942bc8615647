#include "scenes/gltf/gltf.h"

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <gmock/gmock.h>
#include <meshoptimizer.h>

#include <array>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/files.h"

namespace tilecast::scenes {
namespace {

using nlohmann::json;
using ::testing::ElementsAre;
using ::testing::ElementsAreArray;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;
using ::testing::UnorderedElementsAreArray;

constexpr int kUnsignedByte = 5121;
constexpr int kUnsignedShort = 5123;
constexpr int kFloat = 5126;
constexpr std::array<vec3, 3> kCorners = {{{0, 0, 0}, {2, 0, 0}, {0, 4, 0}}};

std::vector<vec3> positions_of(const Mesh& mesh) {
  std::vector<vec3> positions(mesh.vertices.size());
  std::ranges::transform(mesh.vertices, positions.begin(), &Vertex::position);
  return positions;
}

// A file of one indexed triangle, for each test to change.
class Gltf : public ::testing::Test {
 protected:
  Gltf() {
    primitive()["attributes"]["POSITION"] = add_accessor(kCorners, kFloat, "VEC3", 3);
    primitive()["indices"] =
        add_accessor(std::array<uint16_t, 3>{0, 1, 2}, kUnsignedShort, "SCALAR", 3);
  }

  json& primitive() { return root["meshes"][0]["primitives"][0]; }

  template <typename Range>
  size_t add_view(const Range& values) {
    const auto bytes = std::as_bytes(std::span(values));
    root["bufferViews"].push_back(
        {{"buffer", 0}, {"byteOffset", binary.size()}, {"byteLength", bytes.size()}});
    binary.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    binary.resize((binary.size() + 3) / 4 * 4);
    root["buffers"][0]["byteLength"] = binary.size();
    return root["bufferViews"].size() - 1;
  }

  template <typename Range>
  size_t add_accessor(const Range& values, int component_type, const char* type, size_t count) {
    root["accessors"].push_back({{"bufferView", add_view(values)},
                                 {"componentType", component_type},
                                 {"type", type},
                                 {"count", count}});
    return root["accessors"].size() - 1;
  }

  Scene load_bytes(const std::string& bytes) const {
    write_file(folder.path() / "model", bytes);
    return load_gltf(folder.path() / "model");
  }

  Scene load(const std::string& prefix = "") const {
    write_file(folder.path() / "the data.bin", binary);
    json text = root;
    text["buffers"][0]["uri"] = "the%20data.bin";
    return load_bytes(prefix + text.dump());
  }

  std::string glb() const {
    std::string text = root.dump();
    text.resize((text.size() + 3) / 4 * 4, ' ');
    const auto word = [](uint32_t value) {
      return std::string(reinterpret_cast<char*>(&value), 4);
    };
    const std::string chunks =
        word(text.size()) + "JSON" + text + word(binary.size()) + std::string("BIN\0", 4) + binary;
    return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
  }

  json root =
      R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}]})"_json;
  std::string binary;
  TemporaryFolder folder;
};

TEST_F(Gltf, TextWithAByteOrderMarkAndBinaryGiveTheSameMesh) {
  for (const Scene& scene : {load("\xEF\xBB\xBF"), load_bytes(glb())}) {
    ASSERT_EQ(scene.draws.size(), 1U);
    EXPECT_THAT(positions_of(scene.meshes[0]), ElementsAreArray(kCorners));
    EXPECT_THAT(scene.meshes[0].indices, ElementsAre(0, 1, 2));
    EXPECT_EQ(scene.meshes[0].vertices[0].normal, vec3(0, 0, 1));
  }
}

TEST_F(Gltf, IntegersMayHaveADecimalPoint) {
  root["nodes"][0]["mesh"] = 0.0;
  root["accessors"][1]["count"] = 3.0;
  primitive()["indices"] = 1.0;
  EXPECT_THAT(load().meshes.at(0).indices, ElementsAre(0, 1, 2));
}

TEST_F(Gltf, NodesPlaceInstancesAndTheCamera) {
  root["nodes"] =
      R"([{"children": [1, 2], "scale": [2, 2, 2]}, {"mesh": 0, "translation": [1, 0, 0]},
                      {"camera": 0, "translation": [0, 0, 5]}])"_json;
  root["cameras"] = R"([{"type": "perspective", "perspective": {"yfov": 0.5, "znear": 1}}])"_json;
  root["nodes"][1]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["SCALE"] =
      add_accessor(std::array{vec3(1), vec3(3), vec3(-1)}, kFloat, "VEC3", 3);
  const Scene scene = load();
  ASSERT_EQ(scene.draws.size(), 2U) << "the mirrored instance is a draw of its own";
  EXPECT_EQ(scene.draws[0].instances.at(1).transform * vec4(1, 0, 0, 1), vec4(8, 0, 0, 1));
  EXPECT_EQ(scene.camera.world_from_view[3], vec4(0, 0, 10, 1));
  EXPECT_EQ(scene.camera.world_from_view[0], vec4(1, 0, 0, 0));
  EXPECT_GT(scene.camera.far_distance, 10);
}

TEST_F(Gltf, SparseMorphTargetsAreApplied) {
  const json sparse = {
      {"count", 1},
      {"indices",
       {{"bufferView", add_view(std::array<uint8_t, 1>{2})}, {"componentType", kUnsignedByte}}},
      {"values", {{"bufferView", add_view(std::array{vec3(0, 0, 8)})}}}};
  root["accessors"].push_back(
      {{"componentType", kFloat}, {"type", "VEC3"}, {"count", 3}, {"sparse", sparse}});
  primitive()["targets"][0]["POSITION"] = 2;
  root["meshes"][0]["weights"] = {0.25};
  EXPECT_THAT(positions_of(load().meshes[0]), ElementsAre(kCorners[0], kCorners[1], vec3(0, 4, 2)));
}

TEST_F(Gltf, JointsPoseASkinnedMeshInsteadOfItsNode) {
  root["nodes"] =
      R"([{"mesh": 0, "skin": 0, "translation": [50, 0, 0]}, {"translation": [0, 0, 7]}])"_json;
  root["skins"] = R"([{"joints": [1]}])"_json;
  std::array<uint8_t, 12> bytes{};
  primitive()["attributes"]["JOINTS_0"] = add_accessor(bytes, kUnsignedByte, "VEC4", 3);
  bytes[0] = bytes[4] = bytes[8] = 255;
  primitive()["attributes"]["WEIGHTS_0"] = add_accessor(bytes, kUnsignedByte, "VEC4", 3);
  root["accessors"].back()["normalized"] = true;
  EXPECT_LT(glm::distance(scene_bounds(load()).center, vec3(1, 2, 7)), 1e-5);

  primitive()["attributes"]["JOINTS_0"] = add_accessor(bytes, kUnsignedByte, "VEC4", 3);
  EXPECT_THAT([&] { load(); }, ThrowsMessage<InputError>(HasSubstr("joint that its skin lacks")));
}

TEST_F(Gltf, MaterialsKeepTheirTexturesAndAlpha) {
  root["images"][0]["bufferView"] = add_view(std::string("P6 1 1 255 \x10\x20\x30"));
  root["images"][0]["mimeType"] = "image/png";
  root["samplers"] = R"([{"minFilter": 9728, "wrapS": 33071}])"_json;
  root["textures"] = R"([{"source": 0, "sampler": 0}])"_json;
  root["materials"] = R"([{"alphaMode": "MASK", "alphaCutoff": 0.25, "normalTexture": {"index": 0},
    "pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "texCoord": 1, "extensions":
      {"KHR_texture_transform": {"offset": [1, 2], "scale": [3, 3]}}}}}])"_json;
  primitive()["material"] = 0;
  primitive()["attributes"]["TEXCOORD_1"] =
      add_accessor(std::array{vec2(1), vec2(NAN), vec2(0)}, kFloat, "VEC2", 3);
  const Scene scene = load();
  const Material& material = scene.materials.at(0);
  EXPECT_EQ(material.alpha, AlphaMode::kMask);
  EXPECT_EQ(material.alpha_cutoff, 0.25F);
  const Texture& color = scene.textures.at(material.maps[kColorMap].value());
  EXPECT_THAT(color.bitmap->rgba, ElementsAre(0x10, 0x20, 0x30, 0xFF));
  EXPECT_TRUE(color.srgb && !color.mipmaps && !color.linear_minify &&
              color.wrap[0] == Wrap::kClamp);
  EXPECT_FALSE(scene.textures.at(material.maps[kNormalMap].value()).srgb);
  EXPECT_EQ(scene.meshes[0].vertices[0].uv, vec2(4, 5));
  EXPECT_EQ(scene.meshes[0].vertices[1].uv, vec2(1, 2));
}

TEST_F(Gltf, MeshoptViewsAreDecoded) {
  std::vector<uint8_t> vertices(meshopt_encodeVertexBufferBound(3, sizeof(vec3)));
  vertices.resize(meshopt_encodeVertexBuffer(vertices.data(), vertices.size(), kCorners.data(), 3,
                                             sizeof(vec3)));
  std::vector<uint8_t> indices(meshopt_encodeIndexBufferBound(3, 3));
  indices.resize(
      meshopt_encodeIndexBuffer(indices.data(), indices.size(), std::array{0U, 1U, 2U}.data(), 3));
  const auto compress = [&](size_t view, const std::vector<uint8_t>& bytes, const char* mode,
                            size_t stride) {
    const size_t added = add_view(bytes);
    json packed = root["bufferViews"][added];
    packed.update({{"mode", mode}, {"count", 3}, {"byteStride", stride}});
    root["bufferViews"][view].update(
        {{"buffer", 1}, {"extensions", {{"EXT_meshopt_compression", packed}}}});
  };
  compress(0, vertices, "ATTRIBUTES", sizeof(vec3));
  compress(1, indices, "TRIANGLES", sizeof(uint16_t));
  root["buffers"][1] =
      R"({"byteLength": 44, "extensions": {"EXT_meshopt_compression": {"fallback": true}}})"_json;
  root["extensionsRequired"] = {"EXT_meshopt_compression"};
  for (const Scene& scene : {load(), load_bytes(glb())}) {
    EXPECT_THAT(positions_of(scene.meshes.at(0)), ElementsAreArray(kCorners));
    EXPECT_THAT(scene.meshes[0].indices, ElementsAre(0, 1, 2));
  }
  compress(0, vertices, "ATTRIBUTES", 7);
  EXPECT_THAT([&] { load(); }, ThrowsMessage<InputError>(HasSubstr("not valid meshopt")));
}

TEST_F(Gltf, DracoPrimitivesAreDecoded) {
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(1);
  const int position =
      builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
  builder.SetAttributeValuesForFace(position, draco::FaceIndex(0), &kCorners[0], &kCorners[1],
                                    &kCorners[2]);
  draco::EncoderBuffer encoded;
  ASSERT_TRUE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &encoded).ok());
  for (json& accessor : root["accessors"]) accessor.erase("bufferView");
  json& packed = primitive()["extensions"]["KHR_draco_mesh_compression"];
  packed = {{"bufferView", add_view(*encoded.buffer())}, {"attributes", {{"POSITION", position}}}};
  const Scene scene = load();
  EXPECT_THAT(positions_of(scene.meshes.at(0)), UnorderedElementsAreArray(kCorners));
  EXPECT_EQ(scene.meshes[0].vertices[0].normal, vec3(0, 0, 1));

  packed["bufferView"] = 0;
  EXPECT_THAT([&] { load(); }, ThrowsMessage<InputError>(HasSubstr("Draco data is not valid")));
}

TEST_F(Gltf, FaultsAreNamed) {
  const std::vector<std::tuple<const char*, json, const char*>> faults = {
      {"/asset/version", "1.0", "not glTF 2"},
      {"/extensionsRequired/0", "KHR_texture_basisu", "requires KHR_texture_basisu"},
      {"/nodes/0/mesh", 1, "nodes[0].mesh must be an index into meshes"},
      {"/nodes/0/scale", {1, 2}, "nodes[0].scale must be an array of 3 numbers"},
      {"/materials/0/alphaMode", "blend", "materials[0].alphaMode must be one of [\"OPAQUE\""},
      {"/materials/0/doubleSided", "true", "doubleSided must be true or false"},
      {"/samplers/0/minFilter", "LINEAR", "minFilter must be one of [9728"},
      {"/nodes/0/children/0", 0, "its own ancestor"},
      {"/scenes/0/nodes/1", 0, "twice"},
      {"/accessors/0/count", 2, "index 2 is past its 2 vertices"},
      {"/accessors/0/count", 4, "accessors[0] runs past the end"},
      {"/accessors/0/count", 2'000'000'000, "over 2^26"},
      {"/accessors/1/componentType", kFloat, "unsigned integers"},
      {"/bufferViews/0/byteOffset", 40, "bufferViews[0] runs past the end"},
      {"/meshes/0/primitives/0/mode", 7, "mode is unknown"},
      {"/extras", json::parse(std::string(70, '[') + std::string(70, ']')), "nested"},
  };
  const json good = root;
  for (const auto& [where, value, message] : faults) {
    root = good;
    root[json::json_pointer(where)] = value;
    EXPECT_THAT([&] { load(); }, ThrowsMessage<InputError>(HasSubstr(message))) << where;
  }
}

TEST_F(Gltf, EveryTruncationIsRefused) {
  const std::string whole = glb();
  for (size_t size = 0; size < whole.size(); ++size) {
    EXPECT_THROW(load_bytes(whole.substr(0, size)), InputError) << size;
  }
}

TEST_F(Gltf, AnyValueAnywhereLoadsSoundlyOrIsRefused) {
  const json leaves = root.flatten();
  for (const auto& leaf : leaves.items()) {
    for (const json& value : R"([null, -1, 0, 1, 3, 1e30, "x", [], {}])"_json) {
      json changed = leaves;
      changed[leaf.key()] = nullptr;
      root = changed.unflatten();
      root[json::json_pointer(leaf.key())] = value;
      try {
        for (const Mesh& mesh : load_bytes(glb()).meshes) {
          EXPECT_THAT(mesh.indices, ::testing::Each(::testing::Lt(mesh.vertices.size())));
        }
      } catch (const InputError& error) {
        EXPECT_THAT(error.what(), ::testing::MatchesRegex("[^\n]*model: [^\n]+")) << leaf.key();
      }
    }
  }
}

}  // namespace
}  // namespace tilecast::scenes
