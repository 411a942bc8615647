#include "scenes/render/scene_passes.h"

#include "scenes/render/screen_passes.h"

namespace tilecast::scenes {
namespace {

constexpr VkAttachmentLoadOp kClear = VK_ATTACHMENT_LOAD_OP_CLEAR;
constexpr VkAttachmentLoadOp kUndefined = VK_ATTACHMENT_LOAD_OP_DONT_CARE;

VkAttachmentStoreOp store_if(bool stored) {
  return stored ? VK_ATTACHMENT_STORE_OP_STORE : VK_ATTACHMENT_STORE_OP_DONT_CARE;
}

VkImageUsageFlags usage_if(bool wanted, VkImageUsageFlags usage) { return wanted ? usage : 0; }

device::Attachment scene_color(const RenderOptions& options, const device::Image& image,
                               bool stored) {
  VkAttachmentLoadOp load = kUndefined;
  if (options.color_load == ColorLoad::kClear) load = kClear;
  if (options.color_load == ColorLoad::kLoad) load = VK_ATTACHMENT_LOAD_OP_LOAD;
  return {&image, load, store_if(stored), kBackground};
}

void clear_by_command_if_asked(const Recording& recording, const device::RenderPass& pass) {
  if (recording.options.color_load != ColorLoad::kClearCommand) return;
  const VkClearAttachment clear{VK_IMAGE_ASPECT_COLOR_BIT, 0, {.color = kBackground}};
  const VkClearRect area{{{}, pass.extent()}, 0, 1};
  vkCmdClearAttachments(recording.commands.handle(), 1, &clear, 1, &area);
}

void draw_solid(Recording& recording, const DrawList& list, const SurfaceTarget& target,
                SurfaceJob job) {
  if (recording.options.depth_prepass) {
    recording.commands.begin_label("depth pre-pass");
    draw_surfaces(recording, list, target, SurfaceJob::kDepthPrepass);
    recording.commands.end_label();
  }
  draw_surfaces(recording, list, target, job);
}

// What comes after the opaque surfaces are lit. Ends the pass.
void finish_camera_pass(Recording& recording, const CameraPasses& camera,
                        const SurfaceTarget& target) {
  draw_sky(recording, target);
  draw_surfaces(recording, *camera.list, target, SurfaceJob::kBlended);
  if (camera.with_sprites) draw_sprites(recording, *target.pass, target.subpass);
  recording.commands.end_pass();
}

}  // namespace

const device::Image& record_shadow_pass(Recording& recording) {
  const device::Image& map = recording.make_target({.name = "shadow map",
                                                    .format = VK_FORMAT_D16_UNORM,
                                                    .size = recording.sun.size,
                                                    .usage = VK_IMAGE_USAGE_SAMPLED_BIT});
  const DrawList list = make_draw_list(recording, recording.sun);
  const ViewBindings bindings = recording.bind_view(recording.sun, {});
  const device::RenderPass& pass = recording.begin_pass({"shadows", {{&map}}});
  draw_surfaces(recording, list, {&pass, 0, ViewKind::kSun, bindings}, SurfaceJob::kShadow);
  recording.commands.end_pass();
  return map;
}

const device::Image& record_reflection_pass(Recording& recording) {
  const View view = mirror_view(recording.scene.camera, recording.options);
  const device::Image& color = recording.make_target({.name = "reflection",
                                                      .format = kHdrFormat,
                                                      .size = view.size,
                                                      .usage = VK_IMAGE_USAGE_SAMPLED_BIT});
  const device::Image& depth = recording.make_target(
      {.name = "reflection depth", .format = kDepthFormat, .size = view.size, .stored = false});
  const DrawList list = make_draw_list(recording, view);
  const ViewBindings bindings = recording.bind_view(view, {});
  const device::RenderPass& pass = recording.begin_pass(
      {"reflection",
       {{&color, kClear, store_if(true), kBackground}, {&depth, kClear, store_if(false)}}});
  const SurfaceTarget target{&pass, 0, ViewKind::kMirror, bindings};
  draw_surfaces(recording, list, target, SurfaceJob::kOpaque);
  draw_sky(recording, target);
  recording.commands.end_pass();
  return color;
}

const device::Image& record_forward_pass(Recording& recording, const CameraPasses& camera) {
  const RenderOptions& options = recording.options;
  const glm::uvec2 size(options.width, options.height);
  const bool multisampled = options.msaa > 1;
  const bool resolves_later = multisampled && options.resolve == Resolve::kSeparate;
  const bool resolves_depth = multisampled && !resolves_later && options.outline;
  const bool samples_depth = options.outline && !resolves_depth;
  const bool stores_depth = options.store_depth || samples_depth;
  const bool stores_color = !multisampled || resolves_later || options.store_samples;

  const device::Image* color = camera.color;
  if (multisampled) {
    color = &recording.make_target(
        {"colour samples", camera.color->description().format, size, options.msaa,
         usage_if(resolves_later, VK_IMAGE_USAGE_TRANSFER_SRC_BIT), stores_color});
  }
  const device::Image* depth = &recording.make_target(
      {multisampled ? "depth samples" : "depth", kDepthFormat, size, options.msaa,
       usage_if(samples_depth, VK_IMAGE_USAGE_SAMPLED_BIT), stores_depth});
  device::RenderPassDescription description{
      "forward",
      {scene_color(options, *color, stores_color), {depth, kClear, store_if(stores_depth)}},
      {{.colors = {0}, .depth = 1}}};
  if (multisampled && !resolves_later) {
    description.subpasses[0].resolves = {add(description.attachments, {camera.color, kUndefined})};
  }
  if (resolves_depth) {
    depth = &recording.make_target({"depth", kDepthFormat, size, 1, VK_IMAGE_USAGE_SAMPLED_BIT});
    description.subpasses[0].depth_resolve = add(description.attachments, {depth, kUndefined});
  }

  const device::RenderPass& pass = recording.begin_pass(std::move(description));
  const SurfaceTarget target{&pass, 0, ViewKind::kCamera, camera.bindings};
  clear_by_command_if_asked(recording, pass);
  draw_solid(recording, *camera.list, target, SurfaceJob::kOpaque);
  finish_camera_pass(recording, camera, target);
  if (resolves_later) {
    recording.commands.begin_label("resolve");
    recording.commands.resolve(*color, *camera.color);
    recording.commands.end_label();
  }
  return *depth;
}

const device::Image& record_deferred_passes(Recording& recording, const CameraPasses& camera) {
  const RenderOptions& options = recording.options;
  const glm::uvec2 size(options.width, options.height);
  const bool merged = options.lighting == Lighting::kDeferredSubpasses;
  const bool keeps_depth = options.store_depth || options.outline;
  const auto make_gbuffer = [&](const char* name, VkFormat narrow) {
    return &recording.make_target(
        {name, options.wide_gbuffer ? VK_FORMAT_R16G16B16A16_SFLOAT : narrow, size, 1,
         merged ? VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT : VK_IMAGE_USAGE_SAMPLED_BIT, !merged});
  };
  const device::Image* albedo = make_gbuffer("G-buffer albedo", VK_FORMAT_R8G8B8A8_UNORM);
  const device::Image* normal = make_gbuffer("G-buffer normal", VK_FORMAT_A2B10G10R10_UNORM_PACK32);
  const device::Image& depth = recording.make_target(
      {"depth", kDepthFormat, size, 1,
       VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT | usage_if(options.outline, VK_IMAGE_USAGE_SAMPLED_BIT),
       keeps_depth || !merged});
  const device::Attachment color = scene_color(options, *camera.color, true);

  device::RenderPassDescription first{merged ? "deferred" : "G-buffer",
                                      {{albedo, kClear, store_if(!merged)},
                                       {normal, kClear, store_if(!merged)},
                                       {&depth, kClear, store_if(keeps_depth || !merged)}},
                                      {{.colors = {0, 1}, .depth = 2}}};
  if (merged) {
    first.subpasses.push_back(
        {.colors = {add(first.attachments, color)}, .depth = 2, .inputs = {2, 0, 1}});
  }
  SurfaceTarget target{&recording.begin_pass(std::move(first)), 0, ViewKind::kCamera,
                       camera.bindings};
  draw_solid(recording, *camera.list, target, SurfaceJob::kGbuffer);

  if (merged) {
    vkCmdNextSubpass(recording.commands.handle(), VK_SUBPASS_CONTENTS_INLINE);
    target.subpass = 1;
  } else {
    recording.commands.end_pass();
    target.pass =
        &recording.begin_pass({"lighting",
                               {color, {&depth, VK_ATTACHMENT_LOAD_OP_LOAD, store_if(keeps_depth)}},
                               {{.colors = {0}, .depth = 1, .inputs = {1}}}});
  }
  const auto read = [&](uint32_t binding, const device::Image* image) {
    return merged ? device::input_attachment(binding, *image) : recording.sampled(binding, *image);
  };
  const device::DescriptorSet& gbuffer =
      recording.make_set({device::input_attachment(0, depth), read(1, albedo), read(2, normal)});
  clear_by_command_if_asked(recording, *target.pass);
  recording.draw_screen(
      {.name = "deferred lighting",
       .fragment =
           specialised(bundled_shader("deferred.frag", {{"SUBPASS", merged}, recording.half()}),
                       camera.bindings.constants),
       .sets = {camera.bindings.set, &gbuffer},
       .pass = target.pass,
       .subpass = target.subpass,
       .depth_test = VK_COMPARE_OP_GREATER});
  finish_camera_pass(recording, camera, target);
  return depth;
}

}  // namespace tilecast::scenes
