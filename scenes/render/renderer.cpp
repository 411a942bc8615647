#include "scenes/render/renderer.h"

#include <glm/gtc/matrix_transform.hpp>

#include "base/error.h"
#include "scenes/render/scene_passes.h"
#include "scenes/render/screen_passes.h"

namespace tilecast::scenes {
namespace {

// A slow pan: 12 degrees a second at 60 frames a second.
constexpr float kTurnPerFrameRadians = 0.0035F;

void check_device_can_draw(const device::Device& device, const RenderOptions& options) {
  const VkPhysicalDeviceLimits& limits = device.properties().limits;
  const std::string name = device.properties().deviceName;
  if ((limits.framebufferColorSampleCounts & limits.framebufferDepthSampleCounts & options.msaa) ==
      0) {
    throw InputError(name + " has no " + std::to_string(options.msaa) +
                     "x MSAA; every Vulkan device has --msaa 4");
  }
  if (std::max({options.width, options.height, options.shadow_size}) >
      std::min(limits.maxFramebufferWidth, limits.maxFramebufferHeight)) {
    throw InputError("the size is larger than " + name + " can draw");
  }
}

// Returns the camera's uniform buffer.
const device::Buffer& record_frame(Recording& recording, const device::Image& output) {
  const RenderOptions& options = recording.options;
  const View view = camera_view(recording.scene.camera, options);
  const DrawList list = make_draw_list(recording, view);
  ViewInputs inputs;
  if (options.shadows) inputs.shadow_map = &record_shadow_pass(recording);
  if (options.reflection) inputs.reflection = &record_reflection_pass(recording);

  const bool post_processed = options.bloom || options.outline;
  CameraPasses camera{&list, recording.bind_view(view, inputs), &output, !post_processed};
  if (post_processed) {
    camera.color = &recording.make_target(
        {.name = "scene colour",
         .format = options.bloom ? kHdrFormat : kDisplayFormat,
         .size = view.size,
         .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT});
  }
  const device::Image& depth = options.lighting == Lighting::kForward
                                   ? record_forward_pass(recording, camera)
                                   : record_deferred_passes(recording, camera);
  if (post_processed) record_post_processing(recording, *camera.color, depth, output);
  recording.commands.finish();
  return *camera.bindings.uniforms;
}

void draw_previous_frame(Recording& recording, const device::Buffer& camera_uniforms) {
  const auto aim = [&](float turn_radians) {
    Camera camera = recording.scene.camera;
    camera.world_from_view = glm::rotate(camera.world_from_view, turn_radians, vec3(0, 1, 0));
    const ViewUniforms values =
        view_uniforms(recording.scene, camera_view(camera, recording.options), recording.sun);
    std::memcpy(camera_uniforms.bytes().data(), &values, sizeof values);
  };
  aim(recording.options.previous_frame == PreviousFrame::kMoved ? kTurnPerFrameRadians : 0);
  recording.commands.submit();
  aim(0);
}

}  // namespace

Renderer::Renderer(const device::Device& device, const Scene& scene, const RenderOptions& options) {
  check_combination(options);
  check_device_can_draw(device, options);
  recording_ = std::make_unique<Recording>(device, scene, options);

  VkImageUsageFlags usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
  if (options.storage_target) usage |= VK_IMAGE_USAGE_STORAGE_BIT;
  output_ = &recording_->make_target(
      {.name = "final image", .size = {options.width, options.height}, .usage = usage});
  const device::Buffer& camera_uniforms = record_frame(*recording_, *output_);

  device::run_commands(device,
                       [&](device::Commands& commands) { commands.clear(*output_, kBackground); });
  if (options.previous_frame != PreviousFrame::kBlank) {
    draw_previous_frame(*recording_, camera_uniforms);
  }
  device.end_frame();
}

Renderer::~Renderer() = default;

void Renderer::draw() {
  recording_->commands.submit();
  recording_->device.end_frame();
}

Bitmap Renderer::picture() const {
  return {output_->description().width, output_->description().height,
          device::values_of<uint8_t>(output_->read_back(sizeof(uint32_t)))};
}

}  // namespace tilecast::scenes
