#include "scenes/gltf/schema.h"

#include <algorithm>
#include <array>
#include <limits>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"

namespace tilecast::scenes {
namespace {

using nlohmann::json;

constexpr std::array<std::string_view, 9> kKnownExtensions = {"EXT_mesh_gpu_instancing",
                                                              "EXT_meshopt_compression",
                                                              "KHR_draco_mesh_compression",
                                                              "KHR_lights_punctual",
                                                              "KHR_materials_emissive_strength",
                                                              "KHR_materials_pbrSpecularGlossiness",
                                                              "KHR_materials_unlit",
                                                              "KHR_mesh_quantization",
                                                              "KHR_texture_transform"};

enum class JsonKind { kObject, kString, kChoice, kBoolean, kNumber, kUnsigned, kNumbers, kIndex };

// In a path, # is each element of an array, * each member of an object, and a|b either name.
struct SchemaRule {
  std::string path;
  JsonKind kind;
  const char* indexed = nullptr;  // for kIndex, the JSON pointer of the array
  size_t length = 0;              // for kNumbers; 0 is any
  const char* choices = nullptr;  // for kChoice, a JSON array
};

SchemaRule choice_rule(const char* path, const char* choices) {
  return {.path = path, .kind = JsonKind::kChoice, .choices = choices};
}

std::vector<SchemaRule> schema_rules() {
  using enum JsonKind;
  const std::string primitive = "meshes/#/primitives/#/";
  const std::string draco = primitive + "extensions/KHR_draco_mesh_compression/";
  const std::string meshopt = "bufferViews/#/extensions/EXT_meshopt_compression/";
  const std::string pbr = "materials/#/pbrMetallicRoughness/";
  const std::string glossy = "materials/#/extensions/KHR_materials_pbrSpecularGlossiness/";
  std::vector<SchemaRule> rules = {
      {"extensionsRequired|extensionsUsed/#", kString},
      {"scenes|nodes|meshes|materials|textures|images|samplers|skins|cameras/#/name", kString},
      {"scene", kIndex, "/scenes"},
      {"scenes/#/nodes/#", kIndex, "/nodes"},
      {"nodes/#/children/#", kIndex, "/nodes"},
      {"nodes/#/mesh", kIndex, "/meshes"},
      {"nodes/#/skin", kIndex, "/skins"},
      {"nodes/#/camera", kIndex, "/cameras"},
      {"nodes/#/matrix", kNumbers, nullptr, 16},
      {"nodes/#/rotation", kNumbers, nullptr, 4},
      {"nodes/#/translation|scale", kNumbers, nullptr, 3},
      {"nodes|meshes/#/weights", kNumbers},
      {"nodes/#/extensions/EXT_mesh_gpu_instancing/attributes/*", kIndex, "/accessors"},
      {"nodes/#/extensions/KHR_lights_punctual/light", kIndex,
       "/extensions/KHR_lights_punctual/lights"},
      {"extensions/KHR_lights_punctual/lights/#/color", kNumbers, nullptr, 3},
      {"extensions/KHR_lights_punctual/lights/#/intensity|range", kNumber},
      choice_rule("extensions/KHR_lights_punctual/lights/#/type",
                  R"(["directional", "point", "spot"])"),
      {"cameras/#/perspective|orthographic/yfov|ymag|znear|zfar", kNumber},
      {"skins/#/joints/#", kIndex, "/nodes"},
      {"skins/#/inverseBindMatrices", kIndex, "/accessors"},
      {primitive + "attributes/*", kIndex, "/accessors"},
      {primitive + "targets/#/*", kIndex, "/accessors"},
      {primitive + "indices", kIndex, "/accessors"},
      {primitive + "material", kIndex, "/materials"},
      {primitive + "mode", kUnsigned},
      {draco + "bufferView", kIndex, "/bufferViews"},
      {draco + "attributes/*", kUnsigned},
      {"accessors|images/#/bufferView", kIndex, "/bufferViews"},
      {"accessors/#/byteOffset|count|componentType", kUnsigned},
      {"accessors/#/normalized", kBoolean},
      {"accessors/#/sparse/count", kUnsigned},
      {"accessors/#/sparse/indices|values/bufferView", kIndex, "/bufferViews"},
      {"accessors/#/sparse/indices|values/byteOffset", kUnsigned},
      {"bufferViews/#/buffer", kIndex, "/buffers"},
      {"bufferViews|buffers/#/byteOffset|byteLength|byteStride", kUnsigned},
      {"buffers|images/#/uri", kString},
      {"buffers/#/extensions/*", kObject},
      {meshopt + "buffer", kIndex, "/buffers"},
      {meshopt + "byteOffset|byteLength|byteStride|count", kUnsigned},
      {meshopt + "mode|filter", kString},
      {"textures/#/source", kIndex, "/images"},
      {"textures/#/sampler", kIndex, "/samplers"},
      choice_rule("samplers/#/magFilter", "[9728, 9729]"),
      choice_rule("samplers/#/minFilter", "[9728, 9729, 9984, 9985, 9986, 9987]"),
      choice_rule("samplers/#/wrapS|wrapT", "[10497, 33071, 33648]"),
      choice_rule("materials/#/alphaMode", R"(["OPAQUE", "MASK", "BLEND"])"),
      {"materials/#/doubleSided", kBoolean},
      {"materials/#/alphaCutoff", kNumber},
      {"materials/#/emissiveFactor", kNumbers, nullptr, 3},
      {pbr + "baseColorFactor", kNumbers, nullptr, 4},
      {pbr + "metallicFactor|roughnessFactor", kNumber},
      {glossy + "diffuseFactor", kNumbers, nullptr, 4},
  };
  for (const std::string& map :
       {std::string("materials/#/normalTexture|occlusionTexture|emissiveTexture/"),
        pbr + "baseColorTexture|metallicRoughnessTexture/", glossy + "diffuseTexture/"}) {
    rules.push_back({map + "index", kIndex, "/textures"});
    rules.push_back({map + "texCoord", kUnsigned});
    rules.push_back({map + "scale|strength", kNumber});
    rules.push_back({map + "extensions/KHR_texture_transform/offset|scale", kNumbers, nullptr, 2});
  }
  return rules;
}

void require(bool holds, const std::string& where, const std::string& wanted) {
  if (!holds) throw InputError(where + " must be " + wanted);
}

void check_member(const json& root, const SchemaRule& rule, const json& value,
                  const std::string& where) {
  switch (rule.kind) {
    case JsonKind::kObject:
      return require(value.is_object(), where, "an object");
    case JsonKind::kString:
      return require(value.is_string(), where, "a string");
    case JsonKind::kChoice: {
      const json choices = json::parse(rule.choices);
      return require(std::find(choices.begin(), choices.end(), value) != choices.end(), where,
                     std::string("one of ") + rule.choices);
    }
    case JsonKind::kBoolean:
      return require(value.is_boolean(), where, "true or false");
    case JsonKind::kNumber:
      return require(value.is_number(), where, "a number");
    case JsonKind::kUnsigned:
      return require(value.is_number_unsigned() && value <= std::numeric_limits<int32_t>::max(),
                     where, "a whole number from 0 to 2^31 - 1");
    case JsonKind::kNumbers:
      return require(
          value.is_array() && (rule.length == 0 || value.size() == rule.length) &&
              std::all_of(value.begin(), value.end(), [](const json& x) { return x.is_number(); }),
          where,
          "an array of " + (rule.length == 0 ? "" : std::to_string(rule.length) + " ") + "numbers");
    case JsonKind::kIndex: {
      const json::json_pointer list(rule.indexed);
      const size_t count = root.contains(list) && root[list].is_array() ? root[list].size() : 0;
      return require(
          value.is_number_unsigned() && value < count, where,
          "an index into " + list.back() + ", of which there are " + std::to_string(count));
    }
  }
}

void check_path(const json& root, const SchemaRule& rule, std::string_view rest, const json& value,
                const std::string& where) {
  if (rest.empty()) return check_member(root, rule, value, where);
  const std::string_view step = rest.substr(0, rest.find('/'));
  rest.remove_prefix(std::min(step.size() + 1, rest.size()));
  if (step == "#") {
    require(value.is_array(), where, "an array");
    for (size_t i = 0; i < value.size(); ++i) {
      check_path(root, rule, rest, value[i], where + "[" + std::to_string(i) + "]");
    }
    return;
  }
  require(value.is_object(), where, "an object");
  const std::string names = "|" + std::string(step) + "|";
  for (const auto& member : value.items()) {
    if (step == "*" || names.find("|" + member.key() + "|") != std::string::npos) {
      check_path(root, rule, rest, member.value(),
                 where.empty() ? member.key() : where + "." + member.key());
    }
  }
}

}  // namespace

void check_gltf_schema(const json& root) {
  const json::json_pointer version("/asset/version");
  if (!root.is_object() || !root.contains(version) || !root[version].is_string() ||
      !root[version].get<std::string>().starts_with("2.")) {
    throw InputError("it is not glTF 2: asset.version must be \"2.0\"");
  }
  for (const json& name : root.value("extensionsRequired", json::array())) {
    if (name.is_string() && std::ranges::count(kKnownExtensions, name.get<std::string>()) == 0) {
      throw InputError("it requires " + name.get<std::string>() +
                       ", which is not supported; export it without that extension");
    }
  }
  for (const SchemaRule& rule : schema_rules()) check_path(root, rule, rule.path, root, "");
}

}  // namespace tilecast::scenes
