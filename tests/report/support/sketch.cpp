#include "tests/report/support/sketch.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <random>
#include <stdexcept>

#include "capture/file/capture_writer.h"
#include "formats/format.h"
#include "shader_model/glsl/glsl.h"

namespace tilecast::report_test {
namespace {

constexpr const char* kPatchVertices = R"(#version 450
layout(push_constant) uniform Patch { vec4 box; float depth; uint cells; };
layout(location = 0) out vec2 uv;
void main() {
  uv = vec2(gl_VertexIndex % (cells + 1), gl_VertexIndex / (cells + 1)) / cells;
  gl_Position = vec4(mix(box.xy, box.zw, uv) * 2 - 1, depth, 1);
)";

constexpr const char* kFragmentHead = R"(#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;
layout(binding = 0) uniform sampler2D image;
)";

std::vector<uint32_t> patch_indices(uint32_t cells, bool shuffled) {
  std::vector<std::array<uint32_t, 3>> triangles;
  for (uint32_t y = 0; y < cells; ++y) {
    for (uint32_t x = 0; x < cells; ++x) {
      const uint32_t corner = y * (cells + 1) + x;
      triangles.push_back({corner, corner + 1, corner + cells + 1});
      triangles.push_back({corner + 1, corner + cells + 2, corner + cells + 1});
    }
  }
  if (shuffled) std::ranges::shuffle(triangles, std::mt19937(1));
  std::vector<uint32_t> indices;
  for (const auto& triangle : triangles)
    indices.insert(indices.end(), triangle.begin(), triangle.end());
  return indices;
}

}  // namespace

Sketch::Sketch(uint32_t width, uint32_t height) : extent_{width, height} {
  frame.number = 1;
  frame.origin.program = "sketch";
  frame.blobs = blobs_;
  screen = target("screen");
  depth = target("depth", VK_FORMAT_D32_SFLOAT);
  frame.presented = {screen};
}

BlobId Sketch::blob(std::span<const std::byte> bytes) {
  const auto [entry, is_new] = blob_ids_.try_emplace({bytes.begin(), bytes.end()});
  if (is_new) entry->second = blobs_->add(bytes);
  return entry->second;
}

ImageId Sketch::target(std::string name, VkFormat format, uint32_t samples) {
  frame.images.push_back(
      {.name = std::move(name),
       .format = format,
       .extent = {extent_.width, extent_.height, 1},
       .samples = samples,
       .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT});
  return frame.images.size() - 1;
}

ImageId Sketch::texture(std::string name, uint32_t side, bool mipmapped, VkFormat format) {
  frame.images.push_back({.name = std::move(name),
                          .format = format,
                          .extent = {side, side, 1},
                          .mip_levels = mipmapped ? static_cast<uint32_t>(std::bit_width(side)) : 1,
                          .usage = VK_IMAGE_USAGE_SAMPLED_BIT});
  return frame.images.size() - 1;
}

ViewId Sketch::view(ImageId id, bool with_texels) {
  const Image& image = frame.images[id];
  const VkImageAspectFlags aspects = format_info(image.format).aspects();
  ImageView made{
      .image = id, .format = image.format, .range = {aspects, 0, image.mip_levels, 0, 1}};
  for (uint32_t level = 0; with_texels && level < image.mip_levels; ++level) {
    const size_t bytes = level_bytes(image.format, aspects, mip_extent(image.extent, level));
    const std::string key = fmt::format("{} grey bytes", bytes);
    if (!made_.contains(key)) made_[key] = blobs_->add(std::vector(bytes, std::byte{0x60}));
    made.mips.push_back(made_[key]);
  }
  frame.views.push_back(made);
  return frame.views.size() - 1;
}

ShaderId Sketch::shader(VkShaderStageFlagBits stage, const std::string& source) {
  const auto [entry, is_new] = made_.try_emplace(source, frame.shaders.size());
  if (is_new) {
    const shader::Spirv words = shader::compile_glsl(
        source, stage == VK_SHADER_STAGE_VERTEX_BIT     ? shader::Stage::kVertex
                : stage == VK_SHADER_STAGE_FRAGMENT_BIT ? shader::Stage::kFragment
                                                        : shader::Stage::kCompute);
    frame.shaders.push_back({.name = fmt::format("shader{}", entry->second),
                             .stage = stage,
                             .spirv = blob(std::as_bytes(std::span(words)))});
  }
  return entry->second;
}

Pass& Sketch::pass(std::string name, const std::vector<Target>& targets) {
  const VkExtent3D size = frame.images[targets[0].image].extent;
  Pass made{
      .name = std::move(name), .area = {.extent = {size.width, size.height}}, .subpasses = {{}}};
  Subpass& subpass = made.subpasses[0];
  for (const Target& target : targets) {
    const Image& image = frame.images[target.image];
    const uint32_t index = made.attachments.size();
    made.attachments.push_back({.view = view(target.image, false),
                                .load = target.load,
                                .store = target.store,
                                .clear = {.depthStencil = {1, 0}}});
    if (format_info(image.format).has_depth()) {
      subpass.depth_stencil = index;
    } else {
      (image.samples < frame.images[targets[0].image].samples ? subpass.resolves : subpass.colours)
          .push_back(index);
    }
  }
  return frame.passes.emplace_back(std::move(made));
}

Pass& Sketch::main_pass() {
  return pass("main", {{screen}, {.image = depth, .store = VK_ATTACHMENT_STORE_OP_DONT_CARE}});
}

StateId Sketch::state_for(const Patch& patch) {
  const Pass& current = frame.passes.back();
  const Subpass& subpass = current.subpasses[0];
  const uint32_t samples = frame.images[frame.views[current.attachments[0].view].image].samples;
  const auto [entry, is_new] =
      made_.try_emplace(fmt::format("state {} {} {} {} {} {} {}", frame.passes.size(),
                                    patch.vertex_code, patch.shader, patch.blend, patch.depth_only,
                                    int{patch.compare}, patch.depth_write),
                        frame.states.size());
  if (!is_new) return entry->second;
  DrawState state{
      .vertex_shader = shader(VK_SHADER_STAGE_VERTEX_BIT, kPatchVertices + patch.vertex_code + "}"),
      .viewport = {0, 0, float(current.area.extent.width), float(current.area.extent.height), 0, 1},
      .scissor = current.area,
      .raster = {.samples = samples}};
  if (!patch.depth_only) {
    state.fragment_shader =
        shader(VK_SHADER_STAGE_FRAGMENT_BIT,
               fmt::format("{}void main() {{ {} }}", kFragmentHead, patch.shader));
  }
  if (subpass.depth_stencil != kNone)
    state.depth_stencil = {true, patch.depth_write, patch.compare};
  state.blend.assign(subpass.colours.size(), {.blendEnable = patch.blend,
                                              .srcColorBlendFactor = VK_BLEND_FACTOR_SRC_ALPHA,
                                              .dstColorBlendFactor = VK_BLEND_FACTOR_ONE,
                                              .colorWriteMask = patch.depth_only ? 0U : 0xFU});
  frame.states.push_back(state);
  return entry->second;
}

void Sketch::draw(const Patch& patch) {
  const struct {
    std::array<float, 4> box;
    float depth;
    uint32_t cells;
  } constants{patch.box, patch.depth, patch.cells};
  const auto constant_bytes = std::as_bytes(std::span(&constants, 1));
  const std::vector<uint32_t> indices = patch_indices(patch.cells, patch.shuffled);
  const auto index_bytes = std::as_bytes(std::span(indices));
  frame.labels.push_back(patch.name);
  Draw made{.label = static_cast<LabelId>(frame.labels.size() - 1),
            .state = state_for(patch),
            .data = {.push_constants = {constant_bytes.begin(), constant_bytes.end()}},
            .index_buffer = {.size_bytes = index_bytes.size(), .contents = blob(index_bytes)},
            .index_size_bytes = sizeof(uint32_t),
            .ranges = {{.count = static_cast<uint32_t>(indices.size())}}};
  if (patch.texture != kNone) {
    frame.samplers.push_back({.mag_filter = VK_FILTER_LINEAR,
                              .min_filter = VK_FILTER_LINEAR,
                              .mipmap_mode = VK_SAMPLER_MIPMAP_MODE_LINEAR,
                              .max_anisotropy = patch.anisotropy});
    frame.descriptor_sets.push_back(
        {{.type = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
          .view = view(patch.texture, true),
          .sampler = static_cast<SamplerId>(frame.samplers.size() - 1)}});
    made.data.sets = {static_cast<DescriptorSetId>(frame.descriptor_sets.size() - 1)};
  }
  frame.passes.back().draws.push_back(std::move(made));
}

void Sketch::transfer(TransferKind kind, ImageId from, ImageId to) {
  const auto end_at = [&](ImageId id) -> TransferEnd {
    if (id == kNone) return {};
    const Image& image = frame.images[id];
    const VkImageAspectFlags aspects = format_info(image.format).aspects();
    return {.image = id,
            .subresource = {aspects, 0, 0, 1},
            .extent = image.extent,
            .size_bytes = level_bytes(image.format, aspects, image.extent)};
  };
  frame.passes.push_back(
      {.kind = PassKind::kTransfer,
       .transfers = {{.kind = kind, .source = end_at(from), .destination = end_at(to)}}});
}

void Sketch::upload() {
  constexpr uint64_t kBytes = 256;
  frame.buffers.push_back({.size_bytes = kBytes});
  const TransferEnd buffer{.buffer = static_cast<BufferId>(frame.buffers.size() - 1),
                           .size_bytes = kBytes};
  frame.passes.push_back(
      {.kind = PassKind::kTransfer, .transfers = {{.source = buffer, .destination = buffer}}});
}

void Sketch::dispatch(uint32_t group_threads, uint32_t groups, ImageId written) {
  const std::string source = fmt::format(
      "#version 450\nlayout(local_size_x = {}) in; layout(binding = 0, rgba8) uniform image2D "
      "image;\n"
      "void main() {{ uint i = gl_GlobalInvocationID.x; vec2 uv = vec2(i); vec4 colour; {}"
      " imageStore(image, ivec2(i % {}, i / {}), colour); }}",
      group_threads, kCostly, extent_.width, extent_.width);
  frame.descriptor_sets.push_back(
      {{.type = VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, .view = view(written, true)}});
  const Dispatch made{
      .shader = shader(VK_SHADER_STAGE_COMPUTE_BIT, source),
      .data = {.sets = {static_cast<DescriptorSetId>(frame.descriptor_sets.size() - 1)}},
      .groups = {groups, 1, 1}};
  frame.passes.push_back({.kind = PassKind::kCompute, .dispatches = {made}});
}

void Sketch::save(const std::filesystem::path& path, std::span<const Frame> frames) const {
  CaptureWriter writer(path);
  for (BlobId id = 0; blobs_->size_bytes(id) > 0; ++id) {
    if (writer.add_blob(blobs_->read_all(id)) != id)
      throw std::logic_error("blobs were renumbered");
  }
  for (const Frame& each : frames) writer.add_frame(each);
  writer.finish();
}

}  // namespace tilecast::report_test
