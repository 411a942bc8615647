// A scene's meshes, textures and materials on the device.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <vector>

#include "device/vulkan/commands.h"
#include "scenes/content/scene.h"

namespace tilecast::scenes {

// The shaders' Instance: the top three rows of a transform, and a colour.
struct GpuInstance {
  glm::mat3x4 rows;
  vec4 tint;
};

GpuInstance to_gpu(const Instance& instance);

// Positions have a stream of their own, so that a tiler can fetch them alone.
enum VertexBinding : uint32_t { kPositions, kAttributes, kInstances, kSkins };

// Fills in the vertex input of a pipeline that runs shaders/surface.vert.
void describe_vertex_input(bool skinned, device::GraphicsDescription& description);

class GpuScene {
 public:
  GpuScene(const device::Device& device, const Scene& scene);

  // Binds the mesh's vertex streams and indices.
  void bind_mesh(const device::Commands& commands, uint32_t mesh) const;
  // What draws the whole mesh once. For one with no indices it reads as a VkDrawIndirectCommand.
  const VkDrawIndexedIndirectCommand& draw_arguments(uint32_t mesh) const {
    return meshes_[mesh].arguments;
  }
  const device::DescriptorSet& material_set(uint32_t material) const {
    return material_sets_[material];
  }
  // Without a texture, one white texel.
  device::Descriptor texture(uint32_t binding, std::optional<uint32_t> index) const;
  const device::Buffer& joints() const { return *joints_; }

 private:
  struct GpuMesh {
    VkDeviceSize positions, attributes, skins;
    VkIndexType index_type;
    VkDrawIndexedIndirectCommand arguments;
  };
  struct GpuTexture {
    const device::Image* image;
    device::Owned<VkSampler> sampler;
  };

  void upload_meshes(const Scene& scene);
  void upload_texture(const Texture& texture);
  void upload_materials(const Scene& scene);

  const device::Device& device_;
  std::vector<GpuMesh> meshes_;
  std::optional<device::Buffer> geometry_, joints_, materials_;
  std::map<std::tuple<std::shared_ptr<const Bitmap>, bool, bool>, device::Image> images_;
  std::vector<GpuTexture> textures_;  // the white one is last
  std::deque<device::DescriptorSet> material_sets_;
};

}  // namespace tilecast::scenes
