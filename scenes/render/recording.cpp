#include "scenes/render/recording.h"

namespace tilecast::scenes {
namespace {

VkSamplerCreateInfo target_sampler(VkFilter filter, VkSamplerAddressMode address) {
  return {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
          .magFilter = filter,
          .minFilter = filter,
          .addressModeU = address,
          .addressModeV = address};
}

}  // namespace

Recording::Recording(const device::Device& used_device, const Scene& drawn_scene,
                     const RenderOptions& chosen_options)
    : device(used_device),
      scene(drawn_scene),
      options(chosen_options),
      gpu(device, scene),
      bounds(draw_bounds(scene)),
      sun(sun_view(scene, options)),
      commands(device) {
  constexpr VkSamplerAddressMode kEdge = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
  bilinear_ = device::make_sampler(device, target_sampler(VK_FILTER_LINEAR, kEdge));
  nearest_ = device::make_sampler(device, target_sampler(VK_FILTER_NEAREST, kEdge));
  VkSamplerCreateInfo comparing =
      target_sampler(VK_FILTER_LINEAR, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER);
  comparing.compareEnable = VK_TRUE;
  comparing.compareOp = VK_COMPARE_OP_LESS_OR_EQUAL;
  comparing.borderColor = VK_BORDER_COLOR_FLOAT_OPAQUE_WHITE;  // all is lit outside the map
  shadow_sampler_ = device::make_sampler(device, comparing);
  no_shadow_map_ = &make<device::Image>(
      device::ImageDescription{.name = "no shadow map", .format = VK_FORMAT_D16_UNORM});
}

const device::Image& Recording::make_target(const TargetDescription& description) {
  const bool color = device::aspects_of(description.format) == VK_IMAGE_ASPECT_COLOR_BIT;
  VkImageUsageFlags usage = description.usage;
  usage |=
      color ? VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT : VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
  if (!description.stored && options.transient) usage |= VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT;
  return make<device::Image>(
      device::ImageDescription{.name = description.name,
                               .format = description.format,
                               .width = description.size.x,
                               .height = description.size.y,
                               .samples = static_cast<VkSampleCountFlagBits>(description.samples),
                               .usage = usage});
}

device::Descriptor Recording::sampled(uint32_t binding, const device::Image& image) const {
  const bool color = device::aspects_of(image.description().format) == VK_IMAGE_ASPECT_COLOR_BIT;
  return device::sampled_image(binding, image, color ? bilinear_.get() : nearest_.get());
}

ViewBindings Recording::bind_view(const View& view, const ViewInputs& inputs) {
  const ViewUniforms values = view_uniforms(scene, view, sun);
  const auto& uniforms = make<device::Buffer>(device::BufferDescription{
      "view", VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, device::bytes_of_value(values)});
  const device::DescriptorSet& set =
      make_set({device::uniform_buffer(0, uniforms),
                device::sampled_image(1, inputs.shadow_map ? *inputs.shadow_map : *no_shadow_map_,
                                      shadow_sampler_.get()),
                inputs.reflection ? sampled(2, *inputs.reflection) : gpu.texture(2, std::nullopt),
                gpu.texture(3, scene.environment.clouds), device::storage_buffer(4, gpu.joints())});
  const bool camera = view.kind == ViewKind::kCamera;
  return {&set,
          &uniforms,
          {.shadows = inputs.shadow_map != nullptr,
           .light_count = camera ? std::min<uint32_t>(scene.lights.size(), kMaxLights) : 0,
           .fog = scene.environment.fog_per_metre > 0,
           .tone_map = camera && !options.bloom},
          inputs.reflection != nullptr};
}

const device::RenderPass& Recording::begin_pass(device::RenderPassDescription description) {
  for (device::Attachment& attachment : description.attachments) {
    attachment.from_undefined =
        options.undefined_layouts && attachment.load != VK_ATTACHMENT_LOAD_OP_LOAD;
  }
  if (options.barrier == PassBarrier::kAll) commands.barrier();
  if (options.barrier == PassBarrier::kVertex) {
    commands.barrier(VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                     VK_PIPELINE_STAGE_VERTEX_SHADER_BIT);
  }
  const auto& pass = make<device::RenderPass>(description);
  commands.begin_pass(pass);
  return pass;
}

void Recording::draw_screen(const ScreenDraw& draw) {
  device::GraphicsDescription description{.name = draw.name,
                                          .vertex = bundled_shader("screen.vert"),
                                          .fragment = draw.fragment,
                                          .pass = draw.pass,
                                          .subpass = draw.subpass,
                                          .depth_test = draw.depth_test,
                                          .depth_write = false};
  std::vector<VkDescriptorSet> sets;
  for (const device::DescriptorSet* set : draw.sets) {
    description.set_layouts.push_back(set->layout());
    sets.push_back(set->handle());
  }
  const auto& pipeline = make<device::Pipeline>(description);
  commands.begin_label(draw.name);
  commands.bind(pipeline, sets);
  commands.push(pipeline, draw.push_constants);
  vkCmdDraw(commands.handle(), 3, 1, 0, 0);
  commands.end_label();
}

}  // namespace tilecast::scenes
