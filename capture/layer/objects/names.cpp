// Debug names, of VK_EXT_debug_utils and of the older VK_EXT_debug_marker.
#include "capture/layer/objects/hooks.h"

namespace tilecast::layer {
namespace {

template <typename Handle, typename Object>
void name_in(const ObjectTable<Handle, Object>& table, uint64_t handle, const char* name) {
  const auto object = table.find(reinterpret_cast<Handle>(handle));
  if (!object) return;
  if constexpr (requires { object->name; }) {
    object->name = name;
  } else {
    object->description.name = name;
  }
}

void name_object(const Device& device, VkObjectType type, uint64_t handle, const char* name) {
  if (name == nullptr) name = "";
  const std::lock_guard lock(state_mutex());
  switch (type) {
    case VK_OBJECT_TYPE_BUFFER:
      return name_in(device.buffers, handle, name);
    case VK_OBJECT_TYPE_IMAGE:
      return name_in(device.images, handle, name);
    case VK_OBJECT_TYPE_SHADER_MODULE:
      return name_in(device.shader_modules, handle, name);
    case VK_OBJECT_TYPE_PIPELINE:
      return name_in(device.pipelines, handle, name);
    case VK_OBJECT_TYPE_RENDER_PASS:
      return name_in(device.render_passes, handle, name);
    case VK_OBJECT_TYPE_FRAMEBUFFER:
      return name_in(device.framebuffers, handle, name);
    case VK_OBJECT_TYPE_IMAGE_VIEW:
      // Some programs name only the view.
      if (const auto view = device.image_views.find(reinterpret_cast<VkImageView>(handle));
          view && view->image->description.name.empty()) {
        view->image->description.name = name;
      }
      return;
    default:
      return;
  }
}

VkResult set_object_name(VkDevice handle, const VkDebugUtilsObjectNameInfoEXT* info) {
  const Device& device = device_of(handle);
  name_object(device, info->objectType, info->objectHandle, info->pObjectName);
  return device.next.vkSetDebugUtilsObjectNameEXT(handle, info);
}

// The two enumerations agree on the objects of Vulkan 1.0.
VkResult set_marker_name(VkDevice handle, const VkDebugMarkerObjectNameInfoEXT* info) {
  const Device& device = device_of(handle);
  name_object(device, static_cast<VkObjectType>(info->objectType), info->object, info->pObjectName);
  return device.next.vkDebugMarkerSetObjectNameEXT(handle, info);
}

void begin_queue_label(VkQueue queue, const VkDebugUtilsLabelEXT* label) {
  Device& device = device_of(queue);
  const std::lock_guard lock(state_mutex());
  device.queues.at(queue).labels.emplace_back(label->pLabelName);
  device.next.vkQueueBeginDebugUtilsLabelEXT(queue, label);
}

void end_queue_label(VkQueue queue) {
  Device& device = device_of(queue);
  const std::lock_guard lock(state_mutex());
  std::vector<std::string>& labels = device.queues.at(queue).labels;
  if (!labels.empty()) labels.pop_back();
  device.next.vkQueueEndDebugUtilsLabelEXT(queue);
}

}  // namespace

void add_name_hooks(HookTable& hooks) {
  TILECAST_HOOK(hooks, vkSetDebugUtilsObjectNameEXT, set_object_name);
  TILECAST_HOOK(hooks, vkDebugMarkerSetObjectNameEXT, set_marker_name);
  TILECAST_HOOK(hooks, vkQueueBeginDebugUtilsLabelEXT, begin_queue_label);
  TILECAST_HOOK(hooks, vkQueueEndDebugUtilsLabelEXT, end_queue_label);
}

}  // namespace tilecast::layer
