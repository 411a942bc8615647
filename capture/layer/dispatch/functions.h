// The functions of the next layer, or of the driver, that this layer calls.
#pragma once

#include <vulkan/vulkan_core.h>

namespace tilecast::layer {

#define TILECAST_INSTANCE_FUNCTIONS(X)         \
  X(vkDestroyInstance)                         \
  X(vkEnumerateDeviceExtensionProperties)      \
  X(vkGetPhysicalDeviceFeatures)               \
  X(vkGetPhysicalDeviceFeatures2)              \
  X(vkGetPhysicalDeviceFormatProperties)       \
  X(vkGetPhysicalDeviceFormatProperties2)      \
  X(vkGetPhysicalDeviceImageFormatProperties)  \
  X(vkGetPhysicalDeviceImageFormatProperties2) \
  X(vkGetPhysicalDeviceMemoryProperties)       \
  X(vkGetPhysicalDeviceMemoryProperties2)      \
  X(vkGetPhysicalDeviceProperties)             \
  X(vkGetPhysicalDeviceProperties2)            \
  X(vkGetPhysicalDeviceSurfaceCapabilitiesKHR)

#define TILECAST_DEVICE_FUNCTIONS(X)       \
  X(vkAllocateCommandBuffers)              \
  X(vkAllocateDescriptorSets)              \
  X(vkAllocateMemory)                      \
  X(vkBeginCommandBuffer)                  \
  X(vkBindBufferMemory)                    \
  X(vkBindBufferMemory2)                   \
  X(vkBindImageMemory)                     \
  X(vkBindImageMemory2)                    \
  X(vkCmdBindDescriptorSets)               \
  X(vkCmdBindPipeline)                     \
  X(vkCmdCopyBuffer)                       \
  X(vkCmdCopyBufferToImage)                \
  X(vkCmdCopyImage)                        \
  X(vkCmdCopyImageToBuffer)                \
  X(vkCmdDispatch)                         \
  X(vkCmdExecuteCommands)                  \
  X(vkCmdPipelineBarrier)                  \
  X(vkCmdPushDescriptorSetWithTemplateKHR) \
  X(vkCreateBuffer)                        \
  X(vkCreateBufferView)                    \
  X(vkCreateCommandPool)                   \
  X(vkCreateComputePipelines)              \
  X(vkCreateDescriptorPool)                \
  X(vkCreateDescriptorSetLayout)           \
  X(vkCreateDescriptorUpdateTemplate)      \
  X(vkCreateFence)                         \
  X(vkCreateFramebuffer)                   \
  X(vkCreateGraphicsPipelines)             \
  X(vkCreateImage)                         \
  X(vkCreateImageView)                     \
  X(vkCreatePipelineLayout)                \
  X(vkCreateQueryPool)                     \
  X(vkCreateRenderPass)                    \
  X(vkCreateRenderPass2)                   \
  X(vkCreateSampler)                       \
  X(vkCreateSemaphore)                     \
  X(vkCreateShaderModule)                  \
  X(vkCreateSwapchainKHR)                  \
  X(vkDebugMarkerSetObjectNameEXT)         \
  X(vkDestroyBuffer)                       \
  X(vkDestroyBufferView)                   \
  X(vkDestroyCommandPool)                  \
  X(vkDestroyDescriptorPool)               \
  X(vkDestroyDescriptorSetLayout)          \
  X(vkDestroyDescriptorUpdateTemplate)     \
  X(vkDestroyDevice)                       \
  X(vkDestroyFence)                        \
  X(vkDestroyFramebuffer)                  \
  X(vkDestroyImage)                        \
  X(vkDestroyImageView)                    \
  X(vkDestroyPipeline)                     \
  X(vkDestroyPipelineLayout)               \
  X(vkDestroyQueryPool)                    \
  X(vkDestroyRenderPass)                   \
  X(vkDestroySampler)                      \
  X(vkDestroySemaphore)                    \
  X(vkDestroyShaderModule)                 \
  X(vkDestroySwapchainKHR)                 \
  X(vkDeviceWaitIdle)                      \
  X(vkEndCommandBuffer)                    \
  X(vkFreeCommandBuffers)                  \
  X(vkFreeDescriptorSets)                  \
  X(vkFreeMemory)                          \
  X(vkGetBufferDeviceAddress)              \
  X(vkGetBufferMemoryRequirements)         \
  X(vkGetDeviceBufferMemoryRequirements)   \
  X(vkGetDeviceImageMemoryRequirements)    \
  X(vkGetDeviceQueue)                      \
  X(vkGetDeviceQueue2)                     \
  X(vkGetEventStatus)                      \
  X(vkGetImageMemoryRequirements)          \
  X(vkGetImageMemoryRequirements2)         \
  X(vkGetSemaphoreFdKHR)                   \
  X(vkGetSwapchainImagesKHR)               \
  X(vkImportSemaphoreFdKHR)                \
  X(vkMapMemory)                           \
  X(vkQueueBeginDebugUtilsLabelEXT)        \
  X(vkQueueEndDebugUtilsLabelEXT)          \
  X(vkQueueInsertDebugUtilsLabelEXT)       \
  X(vkQueuePresentKHR)                     \
  X(vkQueueSubmit)                         \
  X(vkQueueSubmit2)                        \
  X(vkQueueWaitIdle)                       \
  X(vkResetDescriptorPool)                 \
  X(vkSetDebugUtilsObjectNameEXT)          \
  X(vkSetEvent)                            \
  X(vkSignalSemaphore)                     \
  X(vkUpdateDescriptorSetWithTemplate)     \
  X(vkUpdateDescriptorSets)                \
  X(vkWaitForFences)

#define TILECAST_FUNCTION_MEMBER(name) PFN_##name name = nullptr;

struct InstanceFunctions {
  PFN_vkGetInstanceProcAddr vkGetInstanceProcAddr = nullptr;
  TILECAST_INSTANCE_FUNCTIONS(TILECAST_FUNCTION_MEMBER)
};

struct DeviceFunctions {
  PFN_vkGetDeviceProcAddr vkGetDeviceProcAddr = nullptr;
  TILECAST_DEVICE_FUNCTIONS(TILECAST_FUNCTION_MEMBER)
};

#undef TILECAST_FUNCTION_MEMBER

}  // namespace tilecast::layer
