#include "scenes/render/gpu_scene.h"

#include <array>
#include <glm/packing.hpp>
#include <limits>

#include "base/error.h"

namespace tilecast::scenes {
namespace {

struct PackedAttributes {
  uint32_t normal;
  uint32_t tangent;
  vec2 uv;
  uint32_t color;  // its square root, which spends the eight bits where the eye wants them
};

struct PackedSkin {
  glm::vec<4, uint16_t> joints;
  glm::vec<4, uint16_t> weights;
};

// The uniform block of shaders/material.glsl, padded to the largest alignment that Vulkan allows.
struct alignas(256) MaterialUniforms {
  vec4 color;
  vec3 emissive;
  float alpha_cutoff, metallic, roughness, normal_scale, occlusion_strength;
};

// Appends what `pack` makes of each element, and returns where that starts.
template <typename T, typename Pack>
VkDeviceSize append_stream(std::vector<std::byte>& bytes, const std::vector<T>& elements,
                           Pack pack) {
  constexpr size_t kStreamAlignment = 64;
  const size_t start = (bytes.size() + kStreamAlignment - 1) / kStreamAlignment * kStreamAlignment;
  constexpr size_t kStride = sizeof(pack(elements[0]));
  bytes.resize(start + elements.size() * kStride);
  for (size_t i = 0; i < elements.size(); ++i) {
    const auto packed = pack(elements[i]);
    std::memcpy(&bytes[start + i * kStride], &packed, kStride);
  }
  return start;
}

PackedAttributes pack_attributes(const Vertex& vertex) {
  return {glm::packSnorm4x8(vec4(vertex.normal, 0)), glm::packSnorm4x8(vertex.tangent), vertex.uv,
          glm::packUnorm4x8(glm::sqrt(glm::clamp(vertex.color, 0.0F, 1.0F)))};
}

PackedSkin pack_skin(const VertexSkin& skin) {
  constexpr float kLargest = std::numeric_limits<uint16_t>::max();
  return {skin.joints, glm::round(glm::clamp(skin.weights, 0.0F, 1.0F) * kLargest)};
}

VkSamplerCreateInfo sampler_for(const Texture& texture) {
  constexpr std::array kAddressModes = {VK_SAMPLER_ADDRESS_MODE_REPEAT,
                                        VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT,
                                        VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE};
  VkSamplerCreateInfo info = device::default_sampler();
  if (!texture.linear_magnify) info.magFilter = VK_FILTER_NEAREST;
  if (!texture.linear_minify) info.minFilter = VK_FILTER_NEAREST;
  if (!texture.blend_levels) info.mipmapMode = VK_SAMPLER_MIPMAP_MODE_NEAREST;
  info.addressModeU = kAddressModes[static_cast<size_t>(texture.wrap[0])];
  info.addressModeV = kAddressModes[static_cast<size_t>(texture.wrap[1])];
  return info;
}

}  // namespace

GpuInstance to_gpu(const Instance& instance) {
  return {glm::mat3x4(glm::transpose(instance.transform)), instance.tint};
}

void describe_vertex_input(bool skinned, device::GraphicsDescription& description) {
  description.bindings = {{kPositions, sizeof(vec3)},
                          {kAttributes, sizeof(PackedAttributes)},
                          {kInstances, sizeof(GpuInstance), VK_VERTEX_INPUT_RATE_INSTANCE}};
  const auto attribute = [&](VertexBinding binding, VkFormat format, size_t offset) {
    description.attributes.push_back({static_cast<uint32_t>(description.attributes.size()), binding,
                                      format, static_cast<uint32_t>(offset)});
  };
  attribute(kPositions, VK_FORMAT_R32G32B32_SFLOAT, 0);
  attribute(kAttributes, VK_FORMAT_R8G8B8A8_SNORM, offsetof(PackedAttributes, normal));
  attribute(kAttributes, VK_FORMAT_R8G8B8A8_SNORM, offsetof(PackedAttributes, tangent));
  attribute(kAttributes, VK_FORMAT_R32G32_SFLOAT, offsetof(PackedAttributes, uv));
  attribute(kAttributes, VK_FORMAT_R8G8B8A8_UNORM, offsetof(PackedAttributes, color));
  for (size_t offset = 0; offset < sizeof(GpuInstance); offset += sizeof(vec4)) {
    attribute(kInstances, VK_FORMAT_R32G32B32A32_SFLOAT, offset);
  }
  if (!skinned) return;
  description.bindings.push_back({kSkins, sizeof(PackedSkin)});
  attribute(kSkins, VK_FORMAT_R16G16B16A16_UINT, offsetof(PackedSkin, joints));
  attribute(kSkins, VK_FORMAT_R16G16B16A16_UNORM, offsetof(PackedSkin, weights));
}

GpuScene::GpuScene(const device::Device& device, const Scene& scene) : device_(device) {
  upload_meshes(scene);
  for (const Texture& texture : scene.textures) upload_texture(texture);
  upload_texture({"white", std::make_shared<Bitmap>(Bitmap{1, 1, {255, 255, 255, 255}})});
  upload_materials(scene);

  std::vector<glm::mat3x4> joint_rows;
  joint_rows.reserve(scene.joints.size());
  for (const mat4& joint : scene.joints) joint_rows.push_back(to_gpu({joint}).rows);
  joints_.emplace(device, device::BufferDescription{"joints", VK_BUFFER_USAGE_STORAGE_BUFFER_BIT,
                                                    device::bytes_of(joint_rows)});
}

void GpuScene::upload_meshes(const Scene& scene) {
  std::vector<std::byte> bytes;
  for (const Mesh& mesh : scene.meshes) {
    const bool narrow = mesh.vertices.size() <= std::numeric_limits<uint16_t>::max();
    GpuMesh& placed = meshes_.emplace_back(GpuMesh{
        append_stream(bytes, mesh.vertices, [](const Vertex& vertex) { return vertex.position; }),
        append_stream(bytes, mesh.vertices, pack_attributes),
        append_stream(bytes, mesh.skins, pack_skin),
        narrow ? VK_INDEX_TYPE_UINT16 : VK_INDEX_TYPE_UINT32,
        {static_cast<uint32_t>(mesh.vertices.size()), 1}});
    if (mesh.indices.empty()) continue;
    // Not an offset of the binding, which lavapipe 22.3 ignores in indirect draws.
    placed.arguments.firstIndex =
        narrow
            ? append_stream(bytes, mesh.indices, [](uint32_t i) -> uint16_t { return i; }) /
                  sizeof(uint16_t)
            : append_stream(bytes, mesh.indices, [](uint32_t i) { return i; }) / sizeof(uint32_t);
    placed.arguments.indexCount = mesh.indices.size();
  }
  // The offset of a last, empty stream must still lie inside the buffer.
  geometry_.emplace(device_, device::BufferDescription{.name = "geometry",
                                                       .usage = VK_BUFFER_USAGE_VERTEX_BUFFER_BIT |
                                                                VK_BUFFER_USAGE_INDEX_BUFFER_BIT,
                                                       .contents = bytes,
                                                       .size = bytes.size() + sizeof(uint32_t),
                                                       .mapped = false});
}

void GpuScene::upload_texture(const Texture& texture) {
  const Bitmap& bitmap = *texture.bitmap;
  if (std::max(bitmap.width, bitmap.height) > device_.properties().limits.maxImageDimension2D) {
    throw InputError("texture '" + texture.name + "' is larger than the Vulkan device allows");
  }
  const auto [entry, is_new] = images_.try_emplace(
      {texture.bitmap, texture.srgb, texture.mipmaps}, device_,
      device::ImageDescription{
          .name = texture.name,
          .format = texture.srgb ? VK_FORMAT_R8G8B8A8_SRGB : VK_FORMAT_R8G8B8A8_UNORM,
          .width = bitmap.width,
          .height = bitmap.height,
          .levels = texture.mipmaps ? device::full_level_count(bitmap.width, bitmap.height) : 1,
          .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                   VK_IMAGE_USAGE_TRANSFER_DST_BIT});
  if (is_new) {
    entry->second.upload(device::bytes_of(bitmap.rgba));
    entry->second.generate_mipmaps();
  }
  textures_.push_back({&entry->second, device::make_sampler(device_, sampler_for(texture))});
}

void GpuScene::upload_materials(const Scene& scene) {
  std::vector<MaterialUniforms> blocks(scene.materials.size());
  for (size_t i = 0; i < blocks.size(); ++i) {
    const Material& material = scene.materials[i];
    // Under --depth-test discard a material without holes tests its alpha too, and must pass.
    const float cutoff = material.alpha == AlphaMode::kMask ? material.alpha_cutoff : 0;
    blocks[i] = {material.color,
                 material.emissive,
                 cutoff,
                 material.metallic,
                 material.roughness,
                 material.normal_scale,
                 material.occlusion_strength};
  }
  materials_.emplace(device_,
                     device::BufferDescription{"materials", VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT,
                                               device::bytes_of(blocks)});
  constexpr VkDeviceSize kUsedBytes =
      offsetof(MaterialUniforms, occlusion_strength) + sizeof(float);
  for (size_t i = 0; i < blocks.size(); ++i) {
    std::vector descriptors = {device::uniform_buffer(0, *materials_)};
    descriptors[0].buffers[0] = {materials_->handle(), i * sizeof(MaterialUniforms), kUsedBytes};
    for (uint32_t slot = 0; slot < kMapSlots; ++slot) {
      descriptors.push_back(texture(1 + slot, scene.materials[i].maps[slot]));
    }
    material_sets_.emplace_back(device_, descriptors);
  }
}

void GpuScene::bind_mesh(const device::Commands& commands, uint32_t mesh) const {
  const GpuMesh& placed = meshes_[mesh];
  commands.bind_vertices(kPositions, *geometry_, placed.positions);
  commands.bind_vertices(kAttributes, *geometry_, placed.attributes);
  commands.bind_vertices(kSkins, *geometry_, placed.skins);
  vkCmdBindIndexBuffer(commands.handle(), geometry_->handle(), 0, placed.index_type);
}

device::Descriptor GpuScene::texture(uint32_t binding, std::optional<uint32_t> index) const {
  const GpuTexture& found = index ? textures_[*index] : textures_.back();
  return device::sampled_image(binding, *found.image, found.sampler.get());
}

}  // namespace tilecast::scenes
