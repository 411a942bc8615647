// Barriers, events and semaphores.
#include <thread>

#include "tests/capture/layer/harness.h"

namespace tilecast {
namespace {

using LayerOrdering = LayerTest;

testing::Matcher<const std::vector<Dependency>&> waits_for(uint32_t pass,
                                                           VkPipelineStageFlags2 source,
                                                           VkPipelineStageFlags2 destination) {
  return testing::Contains(testing::FieldsAre(pass, source, destination, testing::_, testing::_));
}

device::Owned<VkEvent> make_event(const Device& device) {
  return device::create(device.handle(), VkEventCreateInfo{VK_STRUCTURE_TYPE_EVENT_CREATE_INFO},
                        vkCreateEvent, vkDestroyEvent, "event");
}

class Timeline {
 public:
  explicit Timeline(const Device& device) : device_(device) {
    const VkSemaphoreTypeCreateInfo type{VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO, nullptr,
                                         VK_SEMAPHORE_TYPE_TIMELINE};
    semaphore_ = device::create(
        device.handle(), VkSemaphoreCreateInfo{VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &type},
        vkCreateSemaphore, vkDestroySemaphore, "semaphore");
  }

  // Its vertex shaders wait for the value, and it signals the next.
  void submit(Commands& commands, uint64_t value) const {
    const VkSemaphoreSubmitInfo wait{VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO, nullptr,
                                     semaphore_.get(), value,
                                     VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT};
    const VkSemaphoreSubmitInfo signal{wait.sType, nullptr, wait.semaphore, value + 1,
                                       VK_PIPELINE_STAGE_2_ALL_GRAPHICS_BIT};
    const VkCommandBufferSubmitInfo buffer{VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO, nullptr,
                                           commands.finish()};
    const VkSubmitInfo2 info{
        VK_STRUCTURE_TYPE_SUBMIT_INFO_2, nullptr, 0, 1, &wait, 1, &buffer, 1, &signal};
    device::check(vkQueueSubmit2(device_.queue(), 1, &info, VK_NULL_HANDLE), "submit");
  }

  void signal(uint64_t value) const {
    const VkSemaphoreSignalInfo info{VK_STRUCTURE_TYPE_SEMAPHORE_SIGNAL_INFO, nullptr,
                                     semaphore_.get(), value};
    device::check(vkSignalSemaphore(device_.handle(), &info), "signal");
  }

 private:
  const Device& device_;
  device::Owned<VkSemaphore> semaphore_;
};

TEST_F(LayerOrdering, BarriersAndEventsNameThePassThatTheyFollow) {
  constexpr VkPipelineStageFlags kOutput = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
  constexpr VkPipelineStageFlags kVertex = VK_PIPELINE_STAGE_VERTEX_SHADER_BIT;
  constexpr VkPipelineStageFlags kInput = VK_PIPELINE_STAGE_VERTEX_INPUT_BIT;
  const Frame frame = capture([&](const Device& device) {
    const Canvas canvas(device);
    const auto event = make_event(device);
    VkEvent handle = event.get();
    run_commands(device, [&](Commands& commands) {
      canvas.fill(commands, 0);
      vkCmdSetEvent(commands.handle(), handle, kOutput);
      canvas.fill(commands, 1);
      commands.barrier(kOutput, kVertex);
      vkCmdWaitEvents(commands.handle(), 1, &handle, kOutput, kInput, 0, nullptr, 0, nullptr, 0,
                      nullptr);
      canvas.fill(commands, 2);
    });
  });
  EXPECT_THAT(frame.passes.at(2).dependencies, waits_for(1, kOutput, kVertex));
  EXPECT_THAT(frame.passes.at(2).dependencies, waits_for(0, kOutput, kInput));
  EXPECT_THAT(frame.passes.at(1).dependencies, testing::Not(waits_for(0, kOutput, kInput)));
}

TEST_F(LayerOrdering, ASubmitMayWaitForAValueThatTheHostSignalsLater) {
  const Frame frame = capture([](const Device& device) {
    const Canvas canvas(device);
    const Timeline timeline(device);
    std::array commands{Commands(device), Commands(device)};
    for (uint32_t i = 0; i < 2; ++i) {
      canvas.fill(commands[i], i);
      timeline.submit(commands[i], i + 1);
    }
    const std::jthread host([&] { timeline.signal(1); });
    vkQueueWaitIdle(device.queue());
    EXPECT_EQ(canvas.pixels(), Words(kPixels, 1));
  });
  EXPECT_THAT(constants_of(frame), ElementsAre(0, 1));
  EXPECT_THAT(frame.passes.at(1).dependencies, waits_for(0, VK_PIPELINE_STAGE_2_ALL_GRAPHICS_BIT,
                                                         VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT));
}

TEST_F(LayerOrdering, ASubmitMayWaitForAnEventThatTheHostSetsLater) {
  const Frame frame = capture([](const Device& device) {
    const Canvas canvas(device);
    const auto event = make_event(device);
    VkEvent handle = event.get();
    Commands commands(device);
    vkCmdWaitEvents(commands.handle(), 1, &handle, VK_PIPELINE_STAGE_HOST_BIT,
                    VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, nullptr, 0, nullptr, 0, nullptr);
    canvas.fill(commands, 4);
    VkCommandBuffer buffer = commands.finish();
    const VkSubmitInfo submit{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                              .commandBufferCount = 1,
                              .pCommandBuffers = &buffer};
    vkQueueSubmit(device.queue(), 1, &submit, VK_NULL_HANDLE);
    vkSetEvent(device.handle(), handle);
    vkQueueWaitIdle(device.queue());
  });
  EXPECT_THAT(constants_of(frame), ElementsAre(4));
}

TEST_F(LayerOrdering, TheFrameMayQueueBehindAnEarlierOneThatWaitsForTheHost) {
  set(layer::kFramesVariable, "3");
  const Frame frame = capture([](const Device& device) {
    const Canvas canvas(device);
    const Timeline timeline(device);
    std::array commands{Commands(device), Commands(device)};
    for (uint32_t i = 0; i < 2; ++i) {
      device.end_frame();
      canvas.fill(commands[i], i);
      timeline.submit(commands[i], i + 1);
    }
    timeline.signal(1);
    vkDeviceWaitIdle(device.handle());
    device.end_frame();
  });
  EXPECT_THAT(constants_of(frame), ElementsAre(1));
}

}  // namespace
}  // namespace tilecast
