#include "scenes/render/screen_passes.h"

namespace tilecast::scenes {
namespace {

constexpr uint32_t kBloomLevels = 4;
constexpr float kBloomThreshold = 1.2F;

// The push constants of shaders/blur.frag and shaders/sprite.*.
struct BlurConstants {
  vec2 texel;
  float threshold;
};
struct SpriteConstants {
  vec2 corner;
  vec2 size;
  vec4 tint;
};

glm::uvec2 size_of(const device::Image& image) {
  return {image.description().width, image.description().height};
}

// Blurs `source` to half its size, or else up to the size of `finer`, which is added.
const device::Image& record_blur(Recording& recording, const std::string& name,
                                 const device::Image& source, const device::Image* finer,
                                 float threshold) {
  const device::Image& target = recording.make_target(
      {.name = name,
       .format = kHdrFormat,
       .size = finer != nullptr ? size_of(*finer) : glm::max(size_of(source) / 2U, 1U),
       .usage = VK_IMAGE_USAGE_SAMPLED_BIT});
  std::vector inputs = {recording.sampled(0, source)};
  if (finer != nullptr) inputs.push_back(recording.sampled(1, *finer));
  const BlurConstants constants{1.0F / vec2(size_of(source)), threshold};
  recording.draw_screen(
      {.name = name,
       .fragment = bundled_shader("blur.frag", {{"UPSAMPLE", finer != nullptr}, recording.half()}),
       .sets = {&recording.make_set(inputs)},
       .pass = &recording.begin_pass({name, {{&target, VK_ATTACHMENT_LOAD_OP_DONT_CARE}}}),
       .push_constants = device::bytes_of_value(constants)});
  recording.commands.end_pass();
  return target;
}

const device::Image& record_bloom(Recording& recording, const device::Image& scene) {
  std::vector levels = {&scene};
  for (uint32_t level = 1; level <= kBloomLevels; ++level) {
    levels.push_back(&record_blur(recording, "bloom down 1/" + std::to_string(1U << level),
                                  *levels.back(), nullptr, level == 1 ? kBloomThreshold : 0));
  }
  // A quarter of the size is fine enough for a glow.
  const device::Image* glow = levels.back();
  for (uint32_t level = kBloomLevels - 1; level >= 2; --level) {
    glow = &record_blur(recording, "bloom up 1/" + std::to_string(1U << level), *glow,
                        levels[level], 0);
  }
  return *glow;
}

}  // namespace

void draw_sprites(Recording& recording, const device::RenderPass& pass, uint32_t subpass) {
  const device::Commands& commands = recording.commands;
  const vec2 uv_per_height(
      static_cast<float>(recording.options.height) / static_cast<float>(recording.options.width),
      1);
  const device::Pipeline* pipeline = nullptr;
  for (const Sprite& sprite : recording.scene.sprites) {
    const device::DescriptorSet& set =
        recording.make_set({recording.gpu.texture(0, sprite.texture)});
    if (pipeline == nullptr) {
      pipeline = &recording.make<device::Pipeline>(
          device::GraphicsDescription{.name = "sprite",
                                      .vertex = bundled_shader("sprite.vert"),
                                      .fragment = bundled_shader("sprite.frag", {recording.half()}),
                                      .set_layouts = {set.layout()},
                                      .pass = &pass,
                                      .subpass = subpass,
                                      .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP,
                                      .blend = device::Blend::kAlpha});
    }
    const SpriteConstants constants{
        sprite.anchor + (sprite.offset - sprite.size / 2.0F) * uv_per_height,
        sprite.size * uv_per_height, sprite.tint};
    commands.begin_label(sprite.name);
    commands.bind(*pipeline, {set.handle()});
    commands.push(*pipeline, device::bytes_of_value(constants));
    vkCmdDraw(commands.handle(), 4, 1, 0, 0);
    commands.end_label();
  }
}

void record_post_processing(Recording& recording, const device::Image& scene,
                            const device::Image& depth, const device::Image& output) {
  const RenderOptions& options = recording.options;
  const device::DescriptorSet& inputs = recording.make_set(
      {recording.sampled(0, scene),
       options.bloom ? recording.sampled(1, record_bloom(recording, scene))
                     : recording.gpu.texture(1, std::nullopt),
       options.outline ? recording.sampled(2, depth) : recording.gpu.texture(2, std::nullopt)});
  const bool multisampled_depth = options.outline && depth.description().samples > 1;
  const device::RenderPass& pass =
      recording.begin_pass({"composite", {{&output, VK_ATTACHMENT_LOAD_OP_DONT_CARE}}});
  recording.draw_screen(
      {.name = "composite",
       .fragment = specialised(
           bundled_shader("composite.frag",
                          {{"MULTISAMPLED_DEPTH", multisampled_depth}, recording.half()}),
           {.bloom = options.bloom, .outline = options.outline}),
       .sets = {&inputs},
       .pass = &pass});
  draw_sprites(recording, pass, 0);
  recording.commands.end_pass();
}

}  // namespace tilecast::scenes
