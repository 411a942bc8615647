// Pipelines with other stages, or linked from libraries.
#include "tests/capture/layer/harness.h"

namespace tilecast {
namespace {

using LayerPipelines = LayerTest;

constexpr uint32_t kGeometryShader[] = {
#include "plain_geom.inc"
};
constexpr uint32_t kMeshShader[] = {
#include "plain_mesh.inc"
};
constexpr uint32_t kRayShader[] = {
#include "plain_rgen.inc"
};

TEST_F(LayerPipelines, AGeometryShaderIsNoted) {
  const Frame frame = capture([](const Device& device) {
    const Canvas canvas(device);
    const device::Pipeline pipeline(device,
                                    device::GraphicsDescription{.vertex = covering_shader(),
                                                                .fragment = constant_shader(),
                                                                .geometry = {kGeometryShader},
                                                                .pass = &canvas.pass});
    draw_on(device, canvas, [&](VkCommandBuffer commands) {
      vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline.handle());
      vkCmdDraw(commands, 3, 1, 0, 0);
    });
  });
  EXPECT_EQ(frame.states.at(draws_of(frame).at(0).state).other_stages,
            VK_SHADER_STAGE_GEOMETRY_BIT);
}

struct RawStage {
  RawStage(const Device& device, VkShaderStageFlagBits stage, std::span<const uint32_t> spirv)
      : module(
            device::create(device.handle(),
                           VkShaderModuleCreateInfo{VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                                    nullptr, 0, spirv.size_bytes(), spirv.data()},
                           vkCreateShaderModule, vkDestroyShaderModule, "module")),
        info{VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
             nullptr,
             0,
             stage,
             module.get(),
             "main"} {}

  device::Owned<VkShaderModule> module;
  VkPipelineShaderStageCreateInfo info;
};

TEST_F(LayerPipelines, AMeshDrawIsNoted) {
  VkPhysicalDeviceMeshShaderFeaturesEXT features{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MESH_SHADER_FEATURES_EXT};
  if (!enable(VK_EXT_MESH_SHADER_EXTENSION_NAME, &features))
    GTEST_SKIP() << "needs a newer lavapipe";
  const Frame frame = capture([](const Device& device) {
    const Canvas canvas(device);
    const RawStage mesh(device, VK_SHADER_STAGE_MESH_BIT_EXT, kMeshShader);
    const VkPipelineRasterizationStateCreateInfo raster{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .rasterizerDiscardEnable = VK_TRUE,
        .lineWidth = 1};
    const VkGraphicsPipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .stageCount = 1,
        .pStages = &mesh.info,
        .pRasterizationState = &raster,
        .layout = canvas.pipeline.layout(),
        .renderPass = canvas.pass.handle()};
    VkPipeline pipeline = VK_NULL_HANDLE;
    vkCreateGraphicsPipelines(device.handle(), VK_NULL_HANDLE, 1, &info, nullptr, &pipeline);
    draw_on(device, canvas, [&](VkCommandBuffer commands) {
      vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
      DEVICE_FUNCTION(device, vkCmdDrawMeshTasksEXT)(commands, 1, 1, 1);
    });
    vkDestroyPipeline(device.handle(), pipeline, nullptr);
  });
  EXPECT_EQ(frame.states.at(draws_of(frame).at(0).state).other_stages,
            VK_SHADER_STAGE_MESH_BIT_EXT);
}

TEST_F(LayerPipelines, StateComesFromPipelineLibrariesAndDynamicCommands) {
  VkPhysicalDeviceGraphicsPipelineLibraryFeaturesEXT features{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_GRAPHICS_PIPELINE_LIBRARY_FEATURES_EXT};
  ASSERT_TRUE(enable(VK_KHR_PIPELINE_LIBRARY_EXTENSION_NAME));
  ASSERT_TRUE(enable(VK_EXT_GRAPHICS_PIPELINE_LIBRARY_EXTENSION_NAME, &features));
  const Frame frame = capture([](const Device& device) {
    const Canvas canvas(device);
    const RawStage vertex(device, VK_SHADER_STAGE_VERTEX_BIT, covering_shader().spirv);
    const RawStage fragment(device, VK_SHADER_STAGE_FRAGMENT_BIT, constant_shader().spirv);
    const VkPipelineVertexInputStateCreateInfo input{
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO, nullptr, 0,
        VK_PRIMITIVE_TOPOLOGY_TRIANGLE_FAN};
    const VkPipelineViewportStateCreateInfo viewport{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo raster{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .cullMode = VK_CULL_MODE_BACK_BIT,
        .frontFace = VK_FRONT_FACE_CLOCKWISE,
        .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples{
        VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO, nullptr, 0,
        VK_SAMPLE_COUNT_1_BIT};
    const VkPipelineColorBlendAttachmentState red{.colorWriteMask = VK_COLOR_COMPONENT_R_BIT};
    const VkPipelineColorBlendStateCreateInfo blend{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = 1,
        .pAttachments = &red};
    const std::array pieces{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR,
                            VK_DYNAMIC_STATE_CULL_MODE};
    const VkPipelineDynamicStateCreateInfo dynamic{
        VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, nullptr, 0, pieces.size(),
        pieces.data()};

    std::vector<VkPipeline> made;
    const auto make = [&](VkGraphicsPipelineCreateInfo info) {
      info.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO;
      info.layout = canvas.pipeline.layout();
      info.renderPass = canvas.pass.handle();
      VkPipeline pipeline = VK_NULL_HANDLE;
      vkCreateGraphicsPipelines(device.handle(), VK_NULL_HANDLE, 1, &info, nullptr, &pipeline);
      made.push_back(pipeline);
    };
    VkGraphicsPipelineLibraryCreateInfoEXT subsets{
        VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT, nullptr,
        VK_GRAPHICS_PIPELINE_LIBRARY_VERTEX_INPUT_INTERFACE_BIT_EXT |
            VK_GRAPHICS_PIPELINE_LIBRARY_PRE_RASTERIZATION_SHADERS_BIT_EXT};
    make({.pNext = &subsets,
          .flags = VK_PIPELINE_CREATE_LIBRARY_BIT_KHR,
          .stageCount = 1,
          .pStages = &vertex.info,
          .pVertexInputState = &input,
          .pInputAssemblyState = &assembly,
          .pViewportState = &viewport,
          .pRasterizationState = &raster,
          .pDynamicState = &dynamic});
    subsets.flags = VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_SHADER_BIT_EXT |
                    VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_OUTPUT_INTERFACE_BIT_EXT;
    make({.pNext = &subsets,
          .flags = VK_PIPELINE_CREATE_LIBRARY_BIT_KHR,
          .stageCount = 1,
          .pStages = &fragment.info,
          .pMultisampleState = &samples,
          .pColorBlendState = &blend});
    const VkPipelineLibraryCreateInfoKHR libraries{
        VK_STRUCTURE_TYPE_PIPELINE_LIBRARY_CREATE_INFO_KHR, nullptr, 2, made.data()};
    make({.pNext = &libraries, .pMultisampleState = &samples});

    draw_on(device, canvas, [&](VkCommandBuffer commands) {
      vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, made.back());
      vkCmdSetCullMode(commands, VK_CULL_MODE_FRONT_BIT);
      vkCmdDraw(commands, 3, 1, 0, 0);
    });
    for (VkPipeline each : made) vkDestroyPipeline(device.handle(), each, nullptr);
  });
  const DrawState& state = frame.states.at(draws_of(frame).at(0).state);
  EXPECT_EQ(frame.shaders.size(), 2);
  EXPECT_EQ(state.topology, VK_PRIMITIVE_TOPOLOGY_TRIANGLE_FAN);
  EXPECT_EQ(state.raster.front_face, VK_FRONT_FACE_CLOCKWISE);
  EXPECT_EQ(state.raster.cull_mode, VK_CULL_MODE_FRONT_BIT);
  EXPECT_EQ(state.viewport.width, kSide);
  EXPECT_EQ(state.blend.at(0).colorWriteMask, VK_COLOR_COMPONENT_R_BIT);
}

TEST_F(LayerPipelines, RayTracingIsListedAsUnmodelled) {
  VkPhysicalDeviceRayTracingPipelineFeaturesKHR features{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_FEATURES_KHR};
  if (!enable(VK_KHR_RAY_TRACING_PIPELINE_EXTENSION_NAME, &features)) {
    GTEST_SKIP() << "needs a newer lavapipe";
  }
  ASSERT_TRUE(enable(VK_KHR_ACCELERATION_STRUCTURE_EXTENSION_NAME));
  ASSERT_TRUE(enable(VK_KHR_DEFERRED_HOST_OPERATIONS_EXTENSION_NAME));
  const Frame frame = capture([](const Device& device) {
    const Canvas canvas(device);
    const RawStage rays(device, VK_SHADER_STAGE_RAYGEN_BIT_KHR, kRayShader);
    const VkRayTracingShaderGroupCreateInfoKHR group{
        VK_STRUCTURE_TYPE_RAY_TRACING_SHADER_GROUP_CREATE_INFO_KHR,
        nullptr,
        VK_RAY_TRACING_SHADER_GROUP_TYPE_GENERAL_KHR,
        0,
        VK_SHADER_UNUSED_KHR,
        VK_SHADER_UNUSED_KHR,
        VK_SHADER_UNUSED_KHR};
    const VkRayTracingPipelineCreateInfoKHR info{
        .sType = VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_KHR,
        .stageCount = 1,
        .pStages = &rays.info,
        .groupCount = 1,
        .pGroups = &group,
        .layout = canvas.pipeline.layout()};
    VkPipeline pipeline = VK_NULL_HANDLE;
    DEVICE_FUNCTION(device, vkCreateRayTracingPipelinesKHR)
    (device.handle(), VK_NULL_HANDLE, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline);
    constexpr uint32_t kHandleBytes = 32;
    const auto table = make_buffer(
        device,
        VK_BUFFER_USAGE_SHADER_BINDING_TABLE_BIT_KHR | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT,
        Words(kHandleBytes));
    DEVICE_FUNCTION(device, vkGetRayTracingShaderGroupHandlesKHR)
    (device.handle(), pipeline, 0, 1, kHandleBytes, table.bytes().data());
    run_commands(device, [&](Commands& commands) {
      const VkStridedDeviceAddressRegionKHR first{table.address(), kHandleBytes, kHandleBytes};
      const VkStridedDeviceAddressRegionKHR none{};
      commands.begin_label("shadows");
      vkCmdBindPipeline(commands.handle(), VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR, pipeline);
      DEVICE_FUNCTION(device, vkCmdTraceRaysKHR)
      (commands.handle(), &first, &none, &none, &none, 1, 1, 1);
      commands.end_label();
    });
    vkDestroyPipeline(device.handle(), pipeline, nullptr);
    device.end_frame();
  });
  EXPECT_THAT(frame.unmodelled, ElementsAre("ray tracing in shadows"));
}

}  // namespace
}  // namespace tilecast
