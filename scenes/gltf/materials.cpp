#include "scenes/gltf/materials.h"

#include <stb_image.h>

#include <cmath>
#include <glm/gtc/type_ptr.hpp>

#include "base/error.h"

namespace tilecast::scenes {
namespace {

constexpr uint64_t kMostTexels = uint64_t{1} << 30;

struct MapReference {
  int texture = -1;
  int uv_set = 0;
  const tinygltf::Value* transform = nullptr;
};

template <typename TextureInfo>
MapReference refer_to(const TextureInfo& info) {
  return {info.index, info.texCoord, &extension(info.extensions, "KHR_texture_transform")};
}

vec4 numbers_or(const tinygltf::Value& array, vec4 numbers) {
  for (int i = 0; i < std::min<int>(array.ArrayLen(), 4); ++i) {
    numbers[i] = number_or(array.Get(i), numbers[i]);
  }
  return numbers;
}

UvChoice uv_choice(const MapReference& map) {
  const vec2 offset = numbers_or(member(*map.transform, "offset"), vec4(0));
  const vec2 scale = numbers_or(member(*map.transform, "scale"), vec4(1));
  const double angle = number_or(member(*map.transform, "rotation"), 0);
  const vec2 turn(std::cos(angle), std::sin(angle));
  const tinygltf::Value& set = member(*map.transform, "texCoord");
  return {set.IsInt() ? set.GetNumberAsInt() : map.uv_set,
          {vec3(turn.x, -turn.y, 0) * scale.x, vec3(turn.y, turn.x, 0) * scale.y, vec3(offset, 1)}};
}

Material material_factors(const tinygltf::Material& source) {
  const tinygltf::PbrMetallicRoughness& pbr = source.pbrMetallicRoughness;
  const float strength = number_or(
      member(extension(source.extensions, "KHR_materials_emissive_strength"), "emissiveStrength"),
      1);
  Material material{.color = glm::make_vec4(pbr.baseColorFactor.data()),
                    .metallic = static_cast<float>(pbr.metallicFactor),
                    .roughness = static_cast<float>(pbr.roughnessFactor),
                    .normal_scale = static_cast<float>(source.normalTexture.scale),
                    .occlusion_strength = static_cast<float>(source.occlusionTexture.strength),
                    .alpha_cutoff = static_cast<float>(source.alphaCutoff),
                    .double_sided = source.doubleSided};
  if (!source.emissiveFactor.empty()) {
    material.emissive = vec3(glm::make_vec3(source.emissiveFactor.data())) * strength;
  }
  if (source.alphaMode == "MASK") material.alpha = AlphaMode::kMask;
  if (source.alphaMode == "BLEND") material.alpha = AlphaMode::kBlend;
  if (source.extensions.contains("KHR_materials_unlit")) material.shading = Shading::kUnlit;
  return material;
}

void apply_sampler(const tinygltf::Sampler& sampler, Texture& texture) {
  const auto wrap = [](int mode) {
    if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return Wrap::kClamp;
    return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::kMirror : Wrap::kRepeat;
  };
  const int minify = sampler.minFilter;
  texture.mipmaps =
      minify != TINYGLTF_TEXTURE_FILTER_NEAREST && minify != TINYGLTF_TEXTURE_FILTER_LINEAR;
  texture.blend_levels = minify != TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_NEAREST &&
                         minify != TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_NEAREST;
  texture.linear_minify = minify != TINYGLTF_TEXTURE_FILTER_NEAREST &&
                          minify != TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_NEAREST &&
                          minify != TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_LINEAR;
  texture.linear_magnify = sampler.magFilter != TINYGLTF_TEXTURE_FILTER_NEAREST;
  texture.wrap = {wrap(sampler.wrapS), wrap(sampler.wrapT)};
}

std::string image_name(const tinygltf::Model& model, int index) {
  const tinygltf::Image& image = model.images[index];
  return name_or(image.name.empty() ? image.uri : image.name, "image", index);
}

}  // namespace

std::string name_or(const std::string& name, const char* kind, int index) {
  return name.empty() ? kind + (" " + std::to_string(index)) : name;
}

const LoadedMaterial& MaterialLoader::material(int index) {
  const auto [entry, is_new] = materials_.try_emplace(index);
  if (!is_new) return entry->second;

  const tinygltf::Material source = index < 0 ? tinygltf::Material() : model_.materials[index];
  Material made = material_factors(source);
  made.name = index < 0 ? "default material" : name_or(source.name, "material", index);
  std::array<MapReference, kMapSlots> maps = {
      refer_to(source.pbrMetallicRoughness.baseColorTexture),
      refer_to(source.pbrMetallicRoughness.metallicRoughnessTexture),
      refer_to(source.normalTexture), refer_to(source.occlusionTexture),
      refer_to(source.emissiveTexture)};

  // The older specular-glossiness model is drawn as a dielectric of its diffuse colour.
  const tinygltf::Value& glossy =
      extension(source.extensions, "KHR_materials_pbrSpecularGlossiness");
  if (glossy.IsObject()) {
    made.color = numbers_or(member(glossy, "diffuseFactor"), vec4(1));
    made.metallic = 0;
    made.roughness = 1 - number_or(member(glossy, "glossinessFactor"), 1);
    const tinygltf::Value& diffuse = member(glossy, "diffuseTexture");
    maps[kColorMap] = {static_cast<int>(number_or(member(diffuse, "index"), -1)),
                       static_cast<int>(number_or(member(diffuse, "texCoord"), 0)),
                       &member(member(diffuse, "extensions"), "KHR_texture_transform")};
  }
  for (int slot = kMapSlots - 1; slot >= 0; --slot) {
    made.maps[slot] = texture(maps[slot].texture, slot == kColorMap || slot == kEmissiveMap);
    if (made.maps[slot]) entry->second.uv = uv_choice(maps[slot]);
  }
  entry->second.index = add(scene_.materials, std::move(made));
  return entry->second;
}

std::optional<uint32_t> MaterialLoader::texture(int index, bool srgb) {
  if (index < 0 || model_.textures[index].source < 0) return std::nullopt;
  const auto [entry, is_new] = textures_.try_emplace({index, srgb});
  if (is_new) {
    const tinygltf::Texture& source = model_.textures[index];
    Texture made{image_name(model_, source.source), bitmap(source.source), srgb};
    if (source.sampler >= 0) apply_sampler(model_.samplers[source.sampler], made);
    entry->second = add(scene_.textures, std::move(made));
  }
  return entry->second;
}

std::shared_ptr<const Bitmap> MaterialLoader::bitmap(int image) {
  std::shared_ptr<const Bitmap>& known = bitmaps_[image];
  if (known) return known;
  const tinygltf::Image& source = model_.images[image];
  const std::span<const uint8_t> bytes =
      source.bufferView >= 0 ? view_bytes(model_, source.bufferView) : source.image;
  const std::string name = "image '" + image_name(model_, image) + "'";
  if (bytes.empty()) throw InputError(name + " was not found");

  int width = 0;
  int height = 0;
  int channels = 0;
  if (stbi_info_from_memory(bytes.data(), bytes.size(), &width, &height, &channels) != 0) {
    texel_count_ += static_cast<uint64_t>(width) * height;
    if (texel_count_ > kMostTexels) throw InputError("its images have more than 2^30 texels");
  }
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> texels(
      stbi_load_from_memory(bytes.data(), bytes.size(), &width, &height, &channels, STBI_rgb_alpha),
      stbi_image_free);
  if (!texels) throw InputError(name + " is not a readable PNG or JPEG");
  known = std::make_shared<Bitmap>(
      Bitmap{static_cast<uint32_t>(width),
             static_cast<uint32_t>(height),
             {texels.get(), texels.get() + size_t{STBI_rgb_alpha} * width * height}});
  return known;
}

}  // namespace tilecast::scenes
