#include "capture/file/validate.h"

#include <algorithm>
#include <bit>
#include <string>
#include <utility>

#include "capture/file/capture_limits.h"
#include "capture/file/layout.h"

namespace tilecast {
namespace {

namespace limits = capture_limits;

void expect_valid(bool condition, std::string_view subject) {
  if (!condition) tcap::throw_damaged(std::string(subject) + " is not valid");
}

template <typename Entry>
const Entry& entry(const std::vector<Entry>& table, uint32_t id, std::string_view subject) {
  expect_valid(id < table.size(), subject);
  return table[id];
}

template <typename Entry>
void check_optional(const std::vector<Entry>& table, uint32_t id, std::string_view subject) {
  expect_valid(id == kNone || id < table.size(), subject);
}

// By reference, because loading a value that the enumeration cannot hold is undefined.
template <typename Enum>
void check_enum(const Enum& value, Enum last, std::string_view subject) {
  expect_valid(std::bit_cast<uint32_t>(value) <= static_cast<uint32_t>(last), subject);
}

void check_samples(uint32_t samples) {
  expect_valid(std::has_single_bit(samples), "a sample count");
  limits::kSamples.check(samples);
}

bool lies_within(uint64_t first, uint64_t count, uint64_t size) {
  return count != 0 && first + count <= size;
}

void check_image(const Image& image) {
  const auto [smallest, largest] =
      std::minmax({image.extent.width, image.extent.height, image.extent.depth});
  limits::kImageSide.check(largest);
  limits::kImageLayers.check(image.layers);
  expect_valid(smallest != 0 && image.layers != 0, "an image's size");
  expect_valid(lies_within(0, image.mip_levels, std::bit_width(largest)), "an image's mip count");
  check_enum(image.type, VK_IMAGE_TYPE_3D, "an image's type");
  check_samples(image.samples);
}

void check_view(const Frame& frame, const ImageView& view) {
  const Image& image = entry(frame.images, view.image, "a view's image");
  const VkImageSubresourceRange& range = view.range;
  expect_valid(lies_within(range.baseMipLevel, range.levelCount, image.mip_levels) &&
                   (view.mips.empty() || view.mips.size() == range.levelCount),
               "a view's mip range");
  // The layers of a 2D view of a 3D image are its slices.
  expect_valid(lies_within(range.baseArrayLayer, range.layerCount,
                           std::max(image.layers, image.extent.depth)),
               "a view's layer range");
  check_enum(view.type, VK_IMAGE_VIEW_TYPE_CUBE_ARRAY, "a view's type");
  for (const auto* swizzle : {&view.swizzle.r, &view.swizzle.g, &view.swizzle.b, &view.swizzle.a}) {
    check_enum(*swizzle, VK_COMPONENT_SWIZZLE_A, "a swizzle");
  }
}

void check_sampler(const Sampler& sampler) {
  for (const VkSamplerAddressMode& mode : sampler.address_modes) {
    check_enum(mode, VK_SAMPLER_ADDRESS_MODE_MIRROR_CLAMP_TO_EDGE, "an address mode");
  }
  check_enum(sampler.compare_op, VK_COMPARE_OP_ALWAYS, "a sampler's comparison");
}

void check_set(const Frame& frame, const DescriptorSet& set) {
  for (const Descriptor& descriptor : set) {
    check_optional(frame.buffers, descriptor.buffer.buffer, "a descriptor's buffer");
    check_optional(frame.views, descriptor.view, "a descriptor's view");
    check_optional(frame.samplers, descriptor.sampler, "a descriptor's sampler");
  }
}

void check_shader(const Frame& frame, ShaderId id, VkShaderStageFlagBits stage) {
  expect_valid(entry(frame.shaders, id, "a shader's id").stage == stage, "a shader's stage");
}

void check_depth_stencil(const DepthStencilState& state) {
  check_enum(state.depth_compare, VK_COMPARE_OP_ALWAYS, "a depth comparison");
  for (const VkStencilOpState* face : {&state.front, &state.back}) {
    check_enum(face->compareOp, VK_COMPARE_OP_ALWAYS, "a stencil comparison");
    for (const VkStencilOp* op : {&face->failOp, &face->passOp, &face->depthFailOp}) {
      check_enum(*op, VK_STENCIL_OP_DECREMENT_AND_WRAP, "a stencil operation");
    }
  }
}

void check_state(const Frame& frame, const DrawState& state) {
  if (state.vertex_shader != kNone) {
    check_shader(frame, state.vertex_shader, VK_SHADER_STAGE_VERTEX_BIT);
  }
  if (state.fragment_shader != kNone) {
    check_shader(frame, state.fragment_shader, VK_SHADER_STAGE_FRAGMENT_BIT);
  }
  limits::kVertexInputs.check(state.attributes.size());
  for (const VertexAttribute& attribute : state.attributes) {
    limits::kVertexInputs.check(std::max(attribute.location, attribute.binding) + 1.0);
  }
  check_enum(state.topology, VK_PRIMITIVE_TOPOLOGY_PATCH_LIST, "a topology");
  check_samples(state.raster.samples);
  check_depth_stencil(state.depth_stencil);
  limits::kAttachments.check(state.blend.size());
  for (const VkPipelineColorBlendAttachmentState& blend : state.blend) {
    for (const VkBlendFactor* factor : {&blend.srcColorBlendFactor, &blend.dstColorBlendFactor,
                                        &blend.srcAlphaBlendFactor, &blend.dstAlphaBlendFactor}) {
      check_enum(*factor, VK_BLEND_FACTOR_ONE_MINUS_SRC1_ALPHA, "a blend factor");
    }
    for (const VkBlendOp* op : {&blend.colorBlendOp, &blend.alphaBlendOp}) {
      check_enum(*op, VK_BLEND_OP_BLUE_EXT, "a blend operation");
    }
  }
}

void check_shader_data(const Frame& frame, const ShaderData& data) {
  limits::kDescriptorSets.check(data.sets.size());
  for (const DescriptorSetId set : data.sets) {
    check_optional(frame.descriptor_sets, set, "a bound descriptor set");
  }
  check_optional(frame.descriptor_sets, data.addressable, "a set of addressable buffers");
}

void check_subpass(const Pass& pass, const Subpass& subpass) {
  for (const auto* list : {&subpass.colours, &subpass.resolves, &subpass.inputs}) {
    limits::kAttachments.check(list->size());
    for (const uint32_t index : *list)
      check_optional(pass.attachments, index, "an attachment index");
  }
  check_optional(pass.attachments, subpass.depth_stencil, "a depth attachment");
  check_optional(pass.attachments, subpass.depth_stencil_resolve, "a depth resolve attachment");
  expect_valid(subpass.resolves.empty() || subpass.resolves.size() == subpass.colours.size(),
               "a list of resolves");
}

void cut_to(int32_t& offset, uint32_t& extent, uint32_t size) {
  offset = std::min(offset, static_cast<int32_t>(size));
  extent = std::min(extent, size - offset);
}

void complete_targets(const Frame& frame, Pass& pass) {
  limits::kAttachments.check(pass.attachments.size());
  limits::kImageLayers.check(pass.layers);
  VkRect2D& area = pass.area;
  expect_valid(area.offset.x >= 0 && area.offset.y >= 0, "a render area");
  double most_samples = 1;
  for (const Attachment& attachment : pass.attachments) {
    const ImageView& view = entry(frame.views, attachment.view, "an attachment's view");
    const Image& image = frame.images[view.image];
    const uint32_t width = std::max(image.extent.width >> view.range.baseMipLevel, 1U);
    const uint32_t height = std::max(image.extent.height >> view.range.baseMipLevel, 1U);
    limits::kTargetSamples.check(1.0 * width * height * view.range.layerCount * image.samples);
    cut_to(area.offset.x, area.extent.width, width);
    cut_to(area.offset.y, area.extent.height, height);
    most_samples = std::max<double>(most_samples, image.samples);
  }
  const double right = 1.0 * area.offset.x + area.extent.width;
  const double bottom = 1.0 * area.offset.y + area.extent.height;
  limits::kTargetSide.check(std::max(right, bottom));
  for (const Subpass& subpass : pass.subpasses) {
    const uint32_t layers = std::max<uint32_t>(pass.layers, std::bit_width(subpass.view_mask));
    limits::kTargetSamples.check(right * bottom * layers * most_samples);
  }
}

void complete_draw(Frame& frame, const Pass& pass, Draw& draw) {
  check_optional(frame.labels, draw.label, "a draw's label");
  check_optional(frame.buffers, draw.indirect_buffer, "an indirect buffer");
  check_optional(frame.buffers, draw.index_buffer.buffer, "an index buffer");
  expect_valid(draw.index_size_bytes <= 2 || draw.index_size_bytes == 4, "an index size");
  check_shader_data(frame, draw.data);
  limits::kVertexInputs.check(draw.vertex_buffers.size());
  for (const BufferRange& range : draw.vertex_buffers) {
    check_optional(frame.buffers, range.buffer, "a vertex buffer");
  }
  const Subpass& subpass = entry(pass.subpasses, draw.subpass, "a draw's subpass");
  expect_valid(draw.state < frame.states.size(), "a draw's state");
  DrawState& state = frame.states[draw.state];
  for (const VertexAttribute& attribute : state.attributes) {
    if (attribute.binding >= draw.vertex_buffers.size()) {
      draw.vertex_buffers.resize(attribute.binding + 1);
    }
  }
  if (state.blend.size() < subpass.colours.size()) state.blend.resize(subpass.colours.size());
}

void complete_render_pass(Frame& frame, Pass& pass) {
  expect_valid(!pass.subpasses.empty(), "a render pass with no subpass");
  limits::kSubpasses.check(pass.subpasses.size());
  complete_targets(frame, pass);
  for (const Subpass& subpass : pass.subpasses) check_subpass(pass, subpass);
  for (Draw& draw : pass.draws) complete_draw(frame, pass, draw);
  for (const AttachmentClear& clear : pass.clears) {
    expect_valid(clear.before_draw <= pass.draws.size() && clear.subpass < pass.subpasses.size() &&
                     clear.attachment < pass.attachments.size(),
                 "a clear of an attachment");
  }
  expect_valid(std::ranges::is_sorted(pass.draws, {}, &Draw::subpass) &&
                   std::ranges::is_sorted(pass.clears, {}, &AttachmentClear::before_draw),
               "the order of a pass's commands");
}

void check_dispatch(const Frame& frame, const Dispatch& dispatch) {
  check_optional(frame.labels, dispatch.label, "a dispatch's label");
  check_optional(frame.buffers, dispatch.indirect_buffer, "an indirect buffer");
  check_shader(frame, dispatch.shader, VK_SHADER_STAGE_COMPUTE_BIT);
  check_shader_data(frame, dispatch.data);
  limits::kWorkgroups.check(1.0 * dispatch.groups[0] * dispatch.groups[1] * dispatch.groups[2]);
}

void check_transfer(const Frame& frame, const Transfer& transfer) {
  check_optional(frame.labels, transfer.label, "a transfer's label");
  expect_valid(transfer.kind <= TransferKind::kClear, "a transfer's kind");
  for (const TransferEnd* end : {&transfer.source, &transfer.destination}) {
    check_optional(frame.buffers, end->buffer, "a transfer's buffer");
    if (end->image == kNone) continue;
    const Image& image = entry(frame.images, end->image, "a transfer's image");
    expect_valid(end->subresource.mipLevel < image.mip_levels, "a transfer's mip level");
    limits::kImageSide.check(std::max({end->extent.width, end->extent.height, end->extent.depth}));
    limits::kImageLayers.check(1.0 * end->subresource.baseArrayLayer + end->subresource.layerCount);
  }
}

void complete_pass(Frame& frame, size_t index) {
  Pass& pass = frame.passes[index];
  limits::kQueues.check(pass.queue + 1.0);
  for (const Dependency& dependency : pass.dependencies) {
    expect_valid(dependency.after_pass == kNone || dependency.after_pass < index, "a dependency");
  }
  const bool renders = !pass.draws.empty() || !pass.clears.empty() || !pass.attachments.empty() ||
                       !pass.subpasses.empty();
  expect_valid(pass.kind <= PassKind::kTransfer && (pass.kind == PassKind::kRender || !renders) &&
                   (pass.kind == PassKind::kCompute || pass.dispatches.empty()) &&
                   (pass.kind == PassKind::kTransfer || pass.transfers.empty()),
               "a pass's kind");
  if (pass.kind == PassKind::kRender) complete_render_pass(frame, pass);
  for (const Dispatch& dispatch : pass.dispatches) check_dispatch(frame, dispatch);
  for (const Transfer& transfer : pass.transfers) check_transfer(frame, transfer);
}

void check_amount_of_work(const Frame& frame) {
  size_t commands = 0;
  size_t ranges = 0;
  double vertices = 0;
  for (const Pass& pass : frame.passes) {
    commands +=
        pass.draws.size() + pass.clears.size() + pass.dispatches.size() + pass.transfers.size();
    for (const Draw& draw : pass.draws) {
      ranges += draw.ranges.size();
      for (const DrawRange& range : draw.ranges)
        vertices += 1.0 * range.count * range.instance_count;
    }
  }
  limits::kPasses.check(frame.passes.size());
  limits::kCommands.check(commands);
  limits::kDrawRanges.check(ranges);
  limits::kVertices.check(vertices);
}

}  // namespace

void validate_frame(Frame& frame) {
  check_amount_of_work(frame);
  for (const Image& image : frame.images) check_image(image);
  for (const ImageView& view : frame.views) check_view(frame, view);
  for (const Sampler& sampler : frame.samplers) check_sampler(sampler);
  for (const DescriptorSet& set : frame.descriptor_sets) check_set(frame, set);
  for (const DrawState& state : frame.states) check_state(frame, state);
  for (const ImageId image : frame.presented) entry(frame.images, image, "a presented image");
  for (size_t index = 0; index < frame.passes.size(); ++index) complete_pass(frame, index);
}

}  // namespace tilecast
