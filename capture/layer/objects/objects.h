// What the layer remembers of the program's objects. Handles inside an object may be stale.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "capture/frame/frame.h"
#include "capture/layer/objects/fixed_state.h"
#include "capture/layer/objects/shader_use.h"

namespace tilecast::layer {

struct MemoryObject {
  bool lazily_allocated = false;
};

struct MemoryBinding {
  std::weak_ptr<const MemoryObject> memory;  // a resource that is no longer used may outlive it
  uint64_t offset_bytes = 0;

  bool shares_memory_with(const MemoryBinding& other) const {
    return !memory.expired() && memory.lock() == other.memory.lock();
  }
};

struct BufferObject {
  VkBuffer handle = VK_NULL_HANDLE;
  Buffer description;
  MemoryBinding binding;
};

struct BufferViewObject {
  VkDescriptorBufferInfo range{};
  VkFormat format = VK_FORMAT_UNDEFINED;
};

struct ImageObject {
  VkImage handle = VK_NULL_HANDLE;
  Image description;
  bool readable = true;
  std::optional<MemoryBinding> binding;  // none for a swapchain's
  // As the last submitted command leaves them; see objects/layouts.h.
  std::vector<VkImageLayout> layouts;
  // If the driver lacks the compressed format, it holds decoded texels and the blocks are here,
  // all layers of one mip level together.
  std::vector<std::vector<std::byte>> emulated_levels;

  bool emulated() const { return !emulated_levels.empty(); }
};

struct ImageViewObject {
  std::shared_ptr<ImageObject> image;
  ImageView description;  // without `image` and `mips`
};

struct SwapchainObject {
  Image description;
  bool readable = false;
  std::vector<VkImage> images;
};

struct SetLayoutObject {
  struct Binding {
    VkDescriptorType type = VK_DESCRIPTOR_TYPE_SAMPLER;
    uint32_t count = 0;  // bytes, for an inline uniform block
    uint32_t first_dynamic_offset = 0;
    std::vector<VkSampler> immutable_samplers;
  };
  std::map<uint32_t, Binding> bindings;
  uint32_t dynamic_offsets = 0;
};

struct DescriptorSlot {
  VkDescriptorBufferInfo buffer{};
  VkBufferView buffer_view = VK_NULL_HANDLE;
  VkImageView image_view = VK_NULL_HANDLE;
  VkSampler sampler = VK_NULL_HANDLE;
};

struct SetObject {
  struct Binding {
    std::vector<DescriptorSlot> slots;  // as far as the last one written
    std::vector<std::byte> inline_block;
  };
  std::shared_ptr<const SetLayoutObject> layout;
  std::map<uint32_t, Binding> bindings;
};

struct SetPoolObject {
  std::unordered_set<VkDescriptorSet> sets;
};

struct UpdateTemplateObject {
  std::vector<VkDescriptorUpdateTemplateEntry> entries;
  VkPipelineBindPoint bind_point = VK_PIPELINE_BIND_POINT_GRAPHICS;
};

struct PipelineLayoutObject {
  std::vector<std::shared_ptr<const SetLayoutObject>> sets;
  uint32_t push_constant_bytes = 0;
};

struct ShaderModuleObject {
  std::string name;
  std::vector<uint32_t> words;
};

struct PipelineObject {
  struct Stage {
    std::shared_ptr<const ShaderModuleObject> module;
    Shader description;  // without `name` and `spirv`
  };
  std::string name;
  std::vector<Stage> stages;
  uint32_t push_constant_bytes = 0;
  VkGraphicsPipelineLibraryFlagsEXT subsets = 0;  // of the graphics state, that it holds
  FixedState fixed;
  std::vector<VkDynamicState> dynamic;
  std::optional<ShaderUse> use;  // of all stages, found when first captured
};

struct RenderPassObject {
  struct Target {
    Attachment description;  // without `view`, `clear` and contents
    VkImageLayout initial_layout = VK_IMAGE_LAYOUT_UNDEFINED;
    VkImageLayout final_layout = VK_IMAGE_LAYOUT_UNDEFINED;
    VkImageLayout final_stencil_layout = VK_IMAGE_LAYOUT_UNDEFINED;
  };
  std::string name;
  std::vector<Target> targets;
  std::vector<Subpass> subpasses;
  std::vector<Dependency> before;  // from VK_SUBPASS_EXTERNAL
  std::vector<Dependency> after;
  // A compatible render pass that stores the input attachments which this one discards.
  VkRenderPass storing_inputs = VK_NULL_HANDLE;
};

struct FramebufferObject {
  std::string name;
  std::vector<VkImageView> views;  // empty if imageless
  uint32_t layers = 1;
};

// Only its lifetime matters.
struct CommandPoolObject {};

struct QueryPoolObject {
  VkQueryType type = VK_QUERY_TYPE_OCCLUSION;
};

struct SemaphoreObject {
  struct Signal {
    uint64_t value = 0;
    uint32_t frame = 0;
    uint32_t after_pass = kNone;
    VkPipelineStageFlags2 stages = 0;
  };
  std::deque<Signal> signals;  // the latest, oldest first
  bool timeline = false;
  bool external = false;  // others may signal it unseen
  // The value that it will reach with no further call by the program.
  uint64_t promised_value = 0;
};

template <typename Handle, typename Object>
class ObjectTable {
 public:
  Object& add(Handle handle, Object object = {}) {
    return *(objects_[handle] = std::make_shared<Object>(std::move(object)));
  }

  std::shared_ptr<Object> find(Handle handle) const {
    const auto found = objects_.find(handle);
    return found == objects_.end() ? nullptr : found->second;
  }

  const std::shared_ptr<Object>& at(Handle handle) const {
    const auto found = objects_.find(handle);
    if (found == objects_.end()) throw std::runtime_error("a command uses a destroyed object");
    return found->second;
  }

  void alias(Handle other_name, Handle handle) { objects_[other_name] = at(handle); }
  void erase(Handle handle) { objects_.erase(handle); }
  auto begin() const { return objects_.begin(); }
  auto end() const { return objects_.end(); }

 private:
  std::unordered_map<Handle, std::shared_ptr<Object>> objects_;
};

}  // namespace tilecast::layer
