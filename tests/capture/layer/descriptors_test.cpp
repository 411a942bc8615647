// The ways of binding resources, which all end as plain descriptor sets.
#include "tests/capture/layer/harness.h"

namespace tilecast {
namespace {

using LayerDescriptors = LayerTest;
constexpr VkShaderStageFlags kCompute = VK_SHADER_STAGE_COMPUTE_BIT;

// One set of any bindings, with a pipeline that reads it.
struct SetReader {
  SetReader(const Device& device, const std::vector<VkDescriptorSetLayoutBinding>& bindings,
            const std::string& source, VkDescriptorSetLayoutCreateFlags flags = 0,
            const void* chain = nullptr)
      : layout(device::create(device.handle(),
                              VkDescriptorSetLayoutCreateInfo{
                                  VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, chain, flags,
                                  uint32_t(bindings.size()), bindings.data()},
                              vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout, "layout")),
        pipeline(device, device::ComputeDescription{{}, compute_shader(source), {layout.get()}}) {
    if ((flags & VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT_KHR) != 0) return;
    std::vector<VkDescriptorPoolSize> sizes;
    sizes.reserve(bindings.size());
    for (const auto& each : bindings) sizes.push_back({each.descriptorType, each.descriptorCount});
    const VkDescriptorPoolInlineUniformBlockCreateInfo blocks{
        VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_INLINE_UNIFORM_BLOCK_CREATE_INFO, nullptr, 1};
    pool = device::create(
        device.handle(),
        VkDescriptorPoolCreateInfo{VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, &blocks,
                                   VK_DESCRIPTOR_POOL_CREATE_UPDATE_AFTER_BIND_BIT, 1,
                                   uint32_t(sizes.size()), sizes.data()},
        vkCreateDescriptorPool, vkDestroyDescriptorPool, "pool");
    VkDescriptorSetLayout handle = layout.get();
    const VkDescriptorSetAllocateInfo info{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr,
                                           pool.get(), 1, &handle};
    device::check(vkAllocateDescriptorSets(device.handle(), &info, &set), "set");
  }

  VkWriteDescriptorSet write(uint32_t binding, uint32_t element, VkDescriptorType type,
                             std::span<const VkDescriptorBufferInfo> buffers) const {
    return {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
            nullptr,
            set,
            binding,
            element,
            uint32_t(buffers.size()),
            type,
            nullptr,
            buffers.data()};
  }

  device::Owned<VkDescriptorSetLayout> layout;
  device::Pipeline pipeline;
  device::Owned<VkDescriptorPool> pool;
  VkDescriptorSet set = VK_NULL_HANDLE;
};

constexpr uint32_t kSlotBytes = 256;

// Slot i starts with the word i + 1.
device::Buffer numbered_slots(const Device& device) {
  Words words(kSlotBytes);
  for (uint32_t i = 0; i < 4; ++i) words[i * kSlotBytes / 4] = i + 1;
  return make_buffer(
      device, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, words);
}

VkDescriptorBufferInfo slot(const device::Buffer& buffer, uint32_t index) {
  return {buffer.handle(), VkDeviceSize{index} * kSlotBytes, sizeof(uint32_t)};
}

constexpr const char* kTwoUniforms = R"(
  layout(binding = 0) uniform First { uint first; };
  layout(binding = 1) uniform Second { uint second; };
  shared uint sum;
  void main() { sum = first + second; })";

// The first word of each descriptor of a dispatch.
Words first_words(const Frame& frame, size_t dispatch = 0) {
  Words words;
  for (const Descriptor& each : first_set(frame, frame.passes.at(0).dispatches.at(dispatch).data)) {
    words.push_back(words_of(frame, each.buffer).at(0));
  }
  return words;
}

TEST_F(LayerDescriptors, DynamicOffsetsAndAWriteThatRunsIntoTheNextBinding) {
  const Frame frame = capture([](const Device& device) {
    constexpr VkDescriptorType kType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC;
    const SetReader reader(device, {{1, kType, 1, kCompute}, {0, kType, 1, kCompute}},
                           kTwoUniforms);
    const device::Buffer buffer = numbered_slots(device);
    const std::array slots{slot(buffer, 0), slot(buffer, 1)};
    const VkWriteDescriptorSet write = reader.write(0, 0, kType, slots);
    vkUpdateDescriptorSets(device.handle(), 1, &write, 0, nullptr);
    run_commands(device, [&](Commands& commands) {
      commands.bind(reader.pipeline);
      for (const Words& offsets : {Words{0, 0}, Words{3 * kSlotBytes, kSlotBytes}}) {
        vkCmdBindDescriptorSets(commands.handle(), VK_PIPELINE_BIND_POINT_COMPUTE,
                                reader.pipeline.layout(), 0, 1, &reader.set, 2, offsets.data());
        vkCmdDispatch(commands.handle(), 1, 1, 1);
      }
    });
  });
  EXPECT_THAT(first_words(frame, 0), ElementsAre(1, 2));
  EXPECT_THAT(first_words(frame, 1), ElementsAre(4, 3));
}

TEST_F(LayerDescriptors, InlineUniformBlockAndCopiedDescriptor) {
  const Frame frame = capture([](const Device& device) {
    constexpr VkDescriptorType kType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    const SetReader reader(device,
                           {{0, VK_DESCRIPTOR_TYPE_INLINE_UNIFORM_BLOCK, 4, kCompute},
                            {1, kType, 1, kCompute},
                            {2, kType, 1, kCompute}},
                           kTwoUniforms);
    const device::Buffer buffer = numbered_slots(device);
    const std::array slots{slot(buffer, 2)};
    const uint32_t value = 77;
    const VkWriteDescriptorSetInlineUniformBlock block{
        VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET_INLINE_UNIFORM_BLOCK, nullptr, 4, &value};
    const std::array<VkWriteDescriptorSet, 2> writes{
        {{VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, &block, reader.set, 0, 0, 4,
          VK_DESCRIPTOR_TYPE_INLINE_UNIFORM_BLOCK},
         reader.write(2, 0, kType, slots)}};
    const VkCopyDescriptorSet copy{
        VK_STRUCTURE_TYPE_COPY_DESCRIPTOR_SET, nullptr, reader.set, 2, 0, reader.set, 1, 0, 1};
    vkUpdateDescriptorSets(device.handle(), 2, writes.data(), 1, &copy);
    run_commands(device, [&](Commands& commands) {
      commands.bind(reader.pipeline, {reader.set});
      vkCmdDispatch(commands.handle(), 1, 1, 1);
    });
  });
  EXPECT_THAT(first_words(frame), ElementsAre(77, 3));
}

TEST_F(LayerDescriptors, PushedWithATemplateAndThenInPart) {
  ASSERT_TRUE(enable(VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME));
  const Frame frame = capture([](const Device& device) {
    constexpr VkDescriptorType kType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    const SetReader reader(device, {{0, kType, 1, kCompute}, {1, kType, 1, kCompute}}, kTwoUniforms,
                           VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT_KHR);
    const device::Buffer buffer = numbered_slots(device);
    const std::array slots{slot(buffer, 0), slot(buffer, 3), slot(buffer, 2)};
    const std::array<VkDescriptorUpdateTemplateEntry, 2> entries{
        {{0, 0, 1, kType, 0, 0}, {1, 0, 1, kType, 2 * sizeof slots[0], 0}}};
    const auto update = device::create(
        device.handle(),
        VkDescriptorUpdateTemplateCreateInfo{
            VK_STRUCTURE_TYPE_DESCRIPTOR_UPDATE_TEMPLATE_CREATE_INFO, nullptr, 0, 2, entries.data(),
            VK_DESCRIPTOR_UPDATE_TEMPLATE_TYPE_PUSH_DESCRIPTORS_KHR, reader.layout.get(),
            VK_PIPELINE_BIND_POINT_COMPUTE, reader.pipeline.layout()},
        vkCreateDescriptorUpdateTemplate, vkDestroyDescriptorUpdateTemplate, "template");
    run_commands(device, [&](Commands& commands) {
      commands.bind(reader.pipeline);
      DEVICE_FUNCTION(device, vkCmdPushDescriptorSetWithTemplateKHR)
      (commands.handle(), update.get(), reader.pipeline.layout(), 0, slots.data());
      vkCmdDispatch(commands.handle(), 1, 1, 1);
      const VkWriteDescriptorSet write = reader.write(1, 0, kType, {&slots[1], 1});
      DEVICE_FUNCTION(device, vkCmdPushDescriptorSetKHR)
      (commands.handle(), VK_PIPELINE_BIND_POINT_COMPUTE, reader.pipeline.layout(), 0, 1, &write);
      vkCmdDispatch(commands.handle(), 1, 1, 1);
    });
  });
  EXPECT_THAT(first_words(frame, 0), ElementsAre(1, 3));
  EXPECT_THAT(first_words(frame, 1), ElementsAre(1, 4));
}

TEST_F(LayerDescriptors, PartlyBoundArrayUpdatedAfterBindWithAStaleElement) {
  if (!enable(VK_EXT_DESCRIPTOR_INDEXING_EXTENSION_NAME)) GTEST_SKIP() << "needs a newer lavapipe";
  const Frame frame = capture([](const Device& device) {
    constexpr VkDescriptorType kType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    const VkDescriptorBindingFlags flags =
        VK_DESCRIPTOR_BINDING_PARTIALLY_BOUND_BIT | VK_DESCRIPTOR_BINDING_UPDATE_AFTER_BIND_BIT;
    const VkDescriptorSetLayoutBindingFlagsCreateInfo chain{
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_BINDING_FLAGS_CREATE_INFO, nullptr, 1, &flags};
    const SetReader reader(device, {{0, kType, 1000, kCompute}}, R"(
        #extension GL_EXT_nonuniform_qualifier : require
        layout(binding = 0) buffer Any { uint value; } buffers[];
        shared uint copy;
        void main() { copy = buffers[nonuniformEXT(gl_WorkGroupID.x + 500)].value; })",
                           VK_DESCRIPTOR_SET_LAYOUT_CREATE_UPDATE_AFTER_BIND_POOL_BIT, &chain);
    const device::Buffer buffer = numbered_slots(device);
    const auto update = [&](uint32_t element, const VkDescriptorBufferInfo& info) {
      const VkWriteDescriptorSet write = reader.write(0, element, kType, {&info, 1});
      vkUpdateDescriptorSets(device.handle(), 1, &write, 0, nullptr);
    };
    update(7, slot(numbered_slots(device), 0));
    Commands commands(device);
    commands.bind(reader.pipeline, {reader.set});
    vkCmdDispatch(commands.handle(), 1, 1, 1);
    commands.finish();
    update(500, slot(buffer, 3));
    commands.submit();
  });
  EXPECT_THAT(first_words(frame), ElementsAre(4));
  EXPECT_EQ(first_set(frame, frame.passes.at(0).dispatches.at(0).data).at(0).element, 500);
}

}  // namespace
}  // namespace tilecast
