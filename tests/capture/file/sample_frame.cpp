#include "tests/capture/file/sample_frame.h"

#include <random>

#include "capture/file/blob_ids.h"
#include "capture/file/records.h"

namespace tilecast {
namespace {

void add_resources(CaptureWriter& writer, Frame& frame) {
  frame.buffers = {{.name = "mesh", .size_bytes = 96, .device_address = uint64_t{1} << 40}};
  frame.images = {{.name = "target", .format = VK_FORMAT_R8G8B8A8_UNORM, .extent = {64, 32, 1}},
                  {.format = VK_FORMAT_R8_UNORM, .extent = {2, 2, 1}, .mip_levels = 2}};
  frame.views = {{.image = 0, .format = VK_FORMAT_R8G8B8A8_UNORM},
                 {.image = 1,
                  .format = VK_FORMAT_R8_UNORM,
                  .range = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 2, 0, 1},
                  .mips = {writer.add_blob(ramp_bytes(4)), writer.add_blob(ramp_bytes(1))}}};
  frame.samplers = {{.mag_filter = VK_FILTER_LINEAR, .lod_bias = -0.5F, .compare = true}};
  frame.descriptor_sets = {
      {{.binding = 0, .buffer = {0, 16, 32, writer.add_blob(ramp_bytes(32)), 0}},
       {.binding = 3, .type = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, .view = 1, .sampler = 0}}};
  frame.shaders = {{.name = "skin", .spirv = writer.add_blob(ramp_bytes(20))},
                   {.stage = VK_SHADER_STAGE_COMPUTE_BIT,
                    .spirv = writer.add_blob(ramp_bytes(24)),
                    .entry_point = "cull",
                    .specialisations = {{7, uint64_t{1} << 33}}}};
  frame.states = {{.pipeline_name = "opaque",
                   .vertex_shader = 0,
                   .attributes = {{.format = VK_FORMAT_R32G32B32_SFLOAT, .stride_bytes = 12}},
                   .viewport = {0, 0, 64, 32, 0, 1},
                   .raster = {.cull_mode = VK_CULL_MODE_BACK_BIT, .depth_clip = false},
                   .blend = {{.colorWriteMask = VK_COLOR_COMPONENT_R_BIT}}}};
  frame.labels = {"scene/floor"};
}

Pass sample_render_pass(CaptureWriter& writer) {
  const BlobId mesh = writer.add_blob(ramp_bytes(96));
  return {.name = "main",
          .dependencies = {{.after_pass = 0, .source_stages = VK_PIPELINE_STAGE_2_COPY_BIT}},
          .area = {{0, 0}, {64, 32}},
          .attachments = {{.view = 0,
                           .load = VK_ATTACHMENT_LOAD_OP_CLEAR,
                           .after_pass = writer.add_blob(ramp_bytes(size_t{64} * 32 * 4))}},
          .subpasses = {{.colours = {0}}, {.colours = {kNone}, .inputs = {0}}},
          .draws = {{.label = 0,
                     .state = 0,
                     .data = {.sets = {kNone, 0}, .push_constants = ramp_bytes(8)},
                     .vertex_buffers = {{0, 0, 72, mesh, 0}},
                     .index_buffer = {0, 72, 24, mesh, 72},
                     .index_size_bytes = 2,
                     .ranges = {{.count = 6, .vertex_offset = -1}, {.first = 6, .count = 3}}}},
          .clears = {{.before_draw = 1, .aspects = VK_IMAGE_ASPECT_COLOR_BIT}}};
}

}  // namespace

Bytes random_bytes(size_t size_bytes, uint32_t seed) {
  std::minstd_rand random(seed + 1);
  Bytes bytes(size_bytes);
  for (std::byte& byte : bytes) byte = static_cast<std::byte>(random() >> 8);
  return bytes;
}

Bytes ramp_bytes(size_t size_bytes) {
  Bytes bytes(size_bytes);
  for (size_t i = 0; i < size_bytes; ++i) bytes[i] = static_cast<std::byte>(i % 251);
  return bytes;
}

Frame sample_frame(CaptureWriter& writer) {
  Frame frame{.number = 7, .origin = {"game", "llvmpipe", "mali-g610"}};
  add_resources(writer, frame);
  frame.passes = {
      {.kind = PassKind::kCompute, .dispatches = {{.shader = 1, .groups = {4, 2, 1}}}},
      {.kind = PassKind::kTransfer,
       .transfers = {{.source = {.buffer = 0, .size_bytes = 4}, .destination = {.image = 1}}}},
      sample_render_pass(writer)};
  frame.presented = {0};
  frame.unmodelled = {"ray tracing"};
  return frame;
}

void write_sample(const std::filesystem::path& path, void (*edit)(Frame&)) {
  CaptureWriter writer(path);
  writer.add_frame({});
  Frame frame = sample_frame(writer);
  if (edit != nullptr) edit(frame);
  writer.add_frame(frame);
  writer.finish();
}

Bytes everything_in(const Frame& frame) {
  Bytes bytes = tcap::encode(tcap::FrameRecord{.frame = frame});
  for (const BlobId blob : tcap::blob_ids(frame)) {
    const std::span<const std::byte> contents = frame.blobs->read_all(blob);
    bytes.insert(bytes.end(), contents.begin(), contents.end());
  }
  return bytes;
}

}  // namespace tilecast
