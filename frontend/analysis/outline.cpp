#include "frontend/analysis/outline.h"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <bit>

namespace tilecast::frontend {
namespace {

void append_images(const Frame& frame, const ShaderData& data,
                   std::span<const shader::BindingPoint> points, std::vector<ImageId>& images) {
  for (const shader::BindingPoint& point : points) {
    if (point.set >= data.sets.size() || data.sets[point.set] == kNone) continue;
    for (const Descriptor& descriptor :
         std::ranges::equal_range(frame.descriptor_sets[data.sets[point.set]], point.binding, {},
                                  &Descriptor::binding)) {
      if (descriptor.view != kNone) images.push_back(frame.views[descriptor.view].image);
    }
  }
  std::ranges::sort(images);
  images.erase(std::unique(images.begin(), images.end()), images.end());
}

uint64_t signature_of(const Draw& draw) {
  uint64_t hash = draw.state;
  const auto add = [&](const auto& values) {
    hash = XXH3_64bits_withSeed(std::data(values), std::size(values) * sizeof(values[0]), hash);
  };
  const auto add_range = [&](const BufferRange& range) {
    add(std::array<uint64_t, 3>{range.contents, range.contents_offset_bytes, range.size_bytes});
  };
  add(draw.data.sets);
  add(draw.data.push_constants);
  add(draw.ranges);
  add_range(draw.index_buffer);
  for (const BufferRange& range : draw.vertex_buffers) add_range(range);
  return hash;
}

std::string unmodelled_stages(const DrawState& state) {
  if (state.vertex_shader == kNone) return "mesh shading";
  if ((state.other_stages & VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT) != 0) {
    return "tessellation, and the fragments after it";
  }
  return state.other_stages == 0 ? "" : "a geometry shader, and the fragments after it";
}

DrawWork outline_draw(const Frame& frame, const FrameShaders& shaders, const Draw& draw) {
  const DrawState& state = frame.states[draw.state];
  DrawWork work{.name = draw.label == kNone ? state.pipeline_name : frame.labels[draw.label],
                .label = draw.label,
                .subpass = draw.subpass,
                .state = draw.state,
                .sub_draws = static_cast<uint32_t>(draw.ranges.size()),
                .instances = 0,
                .indirect = draw.indirect_buffer != kNone,
                .occlusion_query = draw.occlusion_query,
                .signature = signature_of(draw),
                .unmodelled = unmodelled_stages(state),
                .vertex = {state.vertex_shader},
                .fragment = {state.fragment_shader}};
  for (const DrawRange& range : draw.ranges) work.instances += range.instance_count;
  for (const ShaderId id : {state.fragment_shader, state.vertex_shader}) {
    if (id == kNone) continue;
    const ParsedShader& parsed = shaders.shaders[id];
    if (work.name.empty()) work.name = parsed.code.name;
    if (work.unmodelled.empty()) work.unmodelled = parsed.failure;
    append_images(frame, draw.data, parsed.images_read, work.images_read);
  }
  if (work.name.empty()) work.name = "draw";
  return work;
}

DispatchWork outline_dispatch(const Frame& frame, const FrameShaders& shaders,
                              const Dispatch& dispatch) {
  DispatchWork work{.name = dispatch.label == kNone ? "" : frame.labels[dispatch.label],
                    .label = dispatch.label,
                    .groups = dispatch.groups,
                    .kernel = {dispatch.shader}};
  if (dispatch.shader == kNone) {
    work.unmodelled = "a dispatch whose shader was not captured";
    return work;
  }
  const ParsedShader& parsed = shaders.shaders[dispatch.shader];
  if (work.name.empty()) work.name = parsed.code.name;
  work.unmodelled = parsed.failure;
  append_images(frame, dispatch.data, parsed.images_read, work.images_read);
  append_images(frame, dispatch.data, parsed.images_written, work.images_written);
  return work;
}

AttachmentWork outline_attachment(const Frame& frame, const Attachment& attachment) {
  const ImageView& view = frame.views[attachment.view];
  return {view.image,       view.range.baseMipLevel,          view.range.baseArrayLayer,
          view.format,      frame.images[view.image].samples, attachment.load,
          attachment.store, attachment.stencil_load,          attachment.stencil_store};
}

std::string image_name(const Frame& frame, ImageId id) {
  const Image& image = frame.images[id];
  if (!image.name.empty()) return image.name;
  return image.swapchain ? "swapchain" : fmt::format("image {}", id);
}

// For a pass that the program gave no name: what it writes.
std::string describe_pass(const Frame& frame, const PassWork& pass) {
  if (!pass.dispatches.empty()) return "compute " + pass.dispatches.front().name;
  if (!pass.transfers.empty()) {
    constexpr std::array kVerbs = {"copy to", "blit to", "resolve to", "clear"};
    const Transfer& transfer = pass.transfers.front();
    const ImageId image = transfer.destination.image;
    return fmt::format("{} {}", kVerbs.at(static_cast<size_t>(transfer.kind)),
                       image == kNone ? "buffer" : image_name(frame, image));
  }
  return fmt::format(
      "{} {}x{}",
      pass.attachments.empty() ? "no target" : image_name(frame, pass.attachments[0].image),
      pass.area.extent.width, pass.area.extent.height);
}

PassWork outline_pass(const Frame& frame, const FrameShaders& shaders, const Pass& pass) {
  PassWork work{.kind = pass.kind,
                .name = pass.name,
                .queue = pass.queue,
                .submit = pass.submit,
                .dependencies = pass.dependencies,
                .area = pass.area,
                .layers = pass.layers,
                .subpasses = pass.subpasses,
                .clears = pass.clears,
                .transfers = pass.transfers};
  uint32_t view_mask = 0;
  for (const Subpass& subpass : pass.subpasses) view_mask |= subpass.view_mask;
  if (view_mask != 0) work.layers = std::popcount(view_mask);
  for (const Attachment& attachment : pass.attachments) {
    work.attachments.push_back(outline_attachment(frame, attachment));
  }
  work.draws.reserve(pass.draws.size());
  for (const Draw& draw : pass.draws) work.draws.push_back(outline_draw(frame, shaders, draw));
  for (const Dispatch& dispatch : pass.dispatches) {
    work.dispatches.push_back(outline_dispatch(frame, shaders, dispatch));
  }
  if (work.name.empty()) work.name = describe_pass(frame, work);
  return work;
}

}  // namespace

Workload outline_workload(const Frame& frame, const FrameShaders& shaders) {
  Workload workload{.frame_number = frame.number,
                    .origin = frame.origin,
                    .presented = frame.presented,
                    .states = frame.states,
                    .labels = frame.labels,
                    .unmodelled = frame.unmodelled};
  for (const Image& image : frame.images) workload.images.push_back({image});
  for (const ParsedShader& parsed : shaders.shaders) workload.shaders.push_back(parsed.code);
  workload.passes.reserve(frame.passes.size());
  for (const Pass& pass : frame.passes)
    workload.passes.push_back(outline_pass(frame, shaders, pass));
  return workload;
}

}  // namespace tilecast::frontend
