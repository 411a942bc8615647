#include "report/edits/pass_edits.h"

#include <algorithm>

#include "formats/format.h"
#include "report/edits/image_flow.h"

namespace tilecast::report {
namespace {

constexpr VkPipelineStageFlags2 kAnySource =
    VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_2_BOTTOM_OF_PIPE_BIT;
constexpr VkPipelineStageFlags2 kAnyDestination =
    VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_2_TOP_OF_PIPE_BIT;
constexpr VkPipelineStageFlags2 kGeometryStages =
    VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT | VK_PIPELINE_STAGE_2_VERTEX_INPUT_BIT |
    VK_PIPELINE_STAGE_2_INDEX_INPUT_BIT | VK_PIPELINE_STAGE_2_VERTEX_ATTRIBUTE_INPUT_BIT |
    VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT | VK_PIPELINE_STAGE_2_PRE_RASTERIZATION_SHADERS_BIT;
constexpr VkPipelineStageFlags2 kFragmentStages =
    VK_PIPELINE_STAGE_2_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT |
    VK_PIPELINE_STAGE_2_LATE_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT;
// Vertices may come from what these wrote, so waits for them stay.
constexpr VkPipelineStageFlags2 kBufferWritingStages = VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT |
                                                       VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT |
                                                       VK_PIPELINE_STAGE_2_COPY_BIT;

bool vertices_read_written_image(const PassWork& pass, const ImageFlow& flow, size_t image_count) {
  return std::ranges::any_of(pass.draws, [&](const DrawWork& draw) {
    return draw.vertex.profile &&
           std::ranges::any_of(draw.vertex.profile->textures, [&](const auto& texture) {
             return texture.image < image_count && flow.is_written(texture.image);
           });
  });
}

VkPipelineStageFlags2 buffer_stages_in(VkPipelineStageFlags2 stages, VkPipelineStageFlags2 any) {
  return stages & any ? kBufferWritingStages : stages & kBufferWritingStages;
}

void relax(std::vector<Dependency>& dependencies) {
  for (size_t i = 0, count = dependencies.size(); i < count; ++i) {
    Dependency rest = dependencies[i];
    if (!holds_geometry_for_fragments(rest)) continue;
    dependencies[i].source_stages = kFragmentStages;
    dependencies[i].destination_stages =
        kFragmentStages | buffer_stages_in(rest.destination_stages, kAnyDestination);
    rest.source_stages = buffer_stages_in(rest.source_stages, kAnySource);
    if (rest.source_stages != 0) dependencies.push_back(rest);
  }
}

bool is_plain_copy(const Workload& workload, const Transfer& transfer) {
  const TransferEnd& from = transfer.source;
  const TransferEnd& to = transfer.destination;
  const auto texel_bytes = [&](ImageId image) {
    return format_info(workload.images[image].image.format).block_bytes;
  };
  return from.image != kNone && to.image != kNone && from.image != to.image &&
         from.extent.width == to.extent.width && from.extent.height == to.extent.height &&
         texel_bytes(from.image) == texel_bytes(to.image);
}

bool fold_copy(Workload& workload, const ImageFlow& flow, uint32_t index, const Transfer& copy) {
  const std::vector<ImageRegion> sources = regions_of(workload, copy.source);
  if (index == 0 || sources.empty() || !is_plain_copy(workload, copy)) return false;
  PassWork& pass = workload.passes[index - 1];
  const auto drawn = std::ranges::find(pass.attachments, copy.source.image, &AttachmentWork::image);
  if (drawn == pass.attachments.end() || !covers(pass.area, sources[0].area)) return false;
  Subpass& subpass = pass.subpasses.back();
  const auto colour = std::ranges::find(subpass.colours, drawn - pass.attachments.begin());
  if (colour == subpass.colours.end()) return false;
  AttachmentWork destination = *drawn;
  destination.image = copy.destination.image;
  destination.mip_level = copy.destination.subresource.mipLevel;
  destination.base_layer = copy.destination.subresource.baseArrayLayer;
  if (drawn->samples == 1) {
    const auto samples_it = [&](const DrawWork& draw) {
      return std::ranges::count(draw.images_read, destination.image) > 0;
    };
    if (drawn->load == VK_ATTACHMENT_LOAD_OP_LOAD || flow.is_read_after(index, sources[0]) ||
        std::ranges::any_of(pass.draws, samples_it)) {
      return false;
    }
    *drawn = destination;
    return true;
  }
  destination.samples = 1;
  destination.load = VK_ATTACHMENT_LOAD_OP_DONT_CARE;
  if (!flow.is_read_after(index, sources[0])) drawn->store = VK_ATTACHMENT_STORE_OP_DONT_CARE;
  subpass.resolves.resize(subpass.colours.size(), kNone);
  subpass.resolves[colour - subpass.colours.begin()] = pass.attachments.size();
  pass.attachments.push_back(destination);
  return true;
}

}  // namespace

void fold_copies(Workload& workload, const Selection& selection) {
  const ImageFlow flow(workload);
  for (const uint32_t index : selection.passes) {
    std::erase_if(workload.passes[index].transfers, [&](const Transfer& transfer) {
      return fold_copy(workload, flow, index, transfer);
    });
  }
}

bool holds_geometry_for_fragments(const Dependency& dependency) {
  const VkPipelineStageFlags2 graphics = VK_PIPELINE_STAGE_2_ALL_GRAPHICS_BIT;
  return dependency.source_stages & (kFragmentStages | graphics | kAnySource) &&
         dependency.destination_stages & (kGeometryStages | graphics | kAnyDestination);
}

void relax_barriers(Workload& workload, const Selection& selection) {
  const ImageFlow flow(workload);
  for (const uint32_t index : selection.passes) {
    PassWork& pass = workload.passes[index];
    if (pass.kind == PassKind::kRender &&
        !vertices_read_written_image(pass, flow, workload.images.size())) {
      relax(pass.dependencies);
    }
  }
}

}  // namespace tilecast::report
