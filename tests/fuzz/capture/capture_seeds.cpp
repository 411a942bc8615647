#include "tests/fuzz/capture/capture_seeds.h"

#include <string>

#include "shader_model/glsl/glsl.h"
#include "tests/fuzz/capture/packed_capture.h"
#include "tests/report/support/sketch.h"

namespace tilecast::fuzz {
namespace {

using report_test::Sketch;

constexpr uint32_t kWidth = 24;
constexpr uint32_t kHeight = 18;
constexpr const char* kAlphaTested =
    "colour = texture(image, uv * 3); if (colour.a < uv.x) discard;";

OpenCapture opened(const Sketch& sketch) {
  OpenCapture capture{sketch.frame};
  const BlobSource& blobs = *sketch.frame.blobs;
  for (BlobId id = 0; blobs.size_bytes(id) != 0; ++id) capture.add(bytes_of(blobs.read_all(id)));
  return capture;
}

BufferRange add_buffer(OpenCapture& capture, const Bytes& contents) {
  capture.frame.buffers.push_back({.size_bytes = contents.size(), .device_address = 1});
  return {static_cast<BufferId>(capture.frame.buffers.size() - 1), 0, contents.size(),
          capture.add(contents)};
}

BlobId add_pixels(OpenCapture& capture) {
  return capture.add(bytes_of(std::vector(kWidth * kHeight, 0.75F)));
}

void replace_shader(OpenCapture& capture, ShaderId id, shader::Stage stage,
                    const std::string& source) {
  capture.blobs[capture.frame.shaders[id].spirv] =
      bytes_of(shader::compile_glsl("#version 460\n" + source, stage, {.debug_lines = false}));
}

OpenCapture textured(VkFormat format) {
  Sketch sketch(kWidth, kHeight);
  sketch.main_pass();
  sketch.draw(
      {.shader = kAlphaTested, .texture = sketch.texture("map", 8, true, format), .anisotropy = 4});
  OpenCapture capture = opened(sketch);
  Attachment& screen = capture.frame.passes[0].attachments[0];
  screen.before_frame = screen.after_pass = add_pixels(capture);
  return capture;
}

// An instanced, indirect multi-draw from vertex buffers, clipped, into two layers.
OpenCapture from_buffers(VkPrimitiveTopology topology) {
  Sketch sketch(kWidth, kHeight);
  sketch.frame.images[sketch.depth].format = VK_FORMAT_D24_UNORM_S8_UINT;
  sketch.main_pass().layers = 2;
  sketch.draw({.shader = "colour = vec4(gl_PointCoord, uv); gl_FragDepth = uv.y;"});
  OpenCapture capture = opened(sketch);
  DrawState& state = capture.frame.states[0];
  replace_shader(capture, state.vertex_shader, shader::Stage::kVertex, R"(
    #extension GL_ARB_shader_viewport_layer_array : require
    layout(location = 0) in vec4 position;
    layout(location = 1) in vec2 shift;
    layout(location = 0) out vec2 uv;
    void main() {
      gl_Position = position; uv = shift; gl_PointSize = 9 * position.z;
      gl_ClipDistance[0] = position.x + shift.x; gl_Layer = gl_InstanceIndex;
    })");
  state.topology = topology;
  state.primitive_restart = true;
  state.raster.depth_bias_slope = 1;
  state.depth_stencil.stencil_test = true;
  state.depth_stencil.front = state.depth_stencil.back = {.passOp = VK_STENCIL_OP_INVERT,
                                                          .compareOp = VK_COMPARE_OP_EQUAL,
                                                          .compareMask = 1,
                                                          .writeMask = 3};
  state.attributes = {{0, 0, VK_FORMAT_R32G32B32A32_SFLOAT, 0, 16},
                      {1, 1, VK_FORMAT_R8G8_UNORM, 0, 2, true}};
  Draw& draw = capture.frame.passes[0].draws[0];
  const float positions[][4] = {{-0.9F, -0.8F, 0.1F, 1},
                                {3, -1, 0.5F, 2},
                                {0, 0.9F, 0.9F, 1},
                                {1, 1, -1, -0.5F},
                                {0.2F, 0.1F, 0.3F, 1}};
  draw.vertex_buffers = {add_buffer(capture, bytes_of(positions)),
                         add_buffer(capture, bytes_of(std::array<uint8_t, 4>{99, 9, 250, 128}))};
  draw.index_buffer =
      add_buffer(capture, bytes_of(std::array<uint16_t, 8>{0, 1, 2, 3, UINT16_MAX, 4, 2, 0}));
  draw.index_size_bytes = sizeof(uint16_t);
  draw.ranges = {{.count = 8, .instance_count = 2}, {.first = 1, .count = 3, .vertex_offset = 1}};
  draw.indirect_buffer = draw.index_buffer.buffer;
  return capture;
}

OpenCapture multisampled() {
  Sketch sketch(kWidth, kHeight);
  sketch.pass("samples", {{sketch.target("colour", VK_FORMAT_R8G8B8A8_SRGB, 4)},
                          {sketch.target("depth", VK_FORMAT_D16_UNORM, 4)},
                          {sketch.screen}});
  sketch.draw({.cells = 2, .shader = "colour = uv.xyxy; gl_SampleMask[0] = gl_SampleID;"});
  sketch.draw({.box = {0.2F, 0.1F, 0.7F, 0.9F}, .depth = 0.25F, .blend = true});
  sketch.frame.states[0].raster.alpha_to_coverage = true;
  return opened(sketch);
}

// Two views of two subpasses, the second of which reads the first's colour.
OpenCapture deferred() {
  Sketch sketch(kWidth, kHeight);
  const ImageId albedo = sketch.target("albedo");
  sketch.pass("deferred", {{albedo}, {sketch.depth, VK_ATTACHMENT_LOAD_OP_LOAD}, {sketch.screen}});
  sketch.draw({});
  sketch.draw({.shader = report_test::kTextured, .texture = albedo});
  OpenCapture capture = opened(sketch);
  Frame& frame = capture.frame;
  replace_shader(capture, frame.states[1].fragment_shader, shader::Stage::kFragment, R"(
    layout(binding = 0, input_attachment_index = 0) uniform subpassInput albedo;
    layout(location = 0) out vec4 colour;
    void main() { colour = subpassLoad(albedo); if (colour.a == 0) discard; })");
  frame.descriptor_sets[0][0].type = VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT;
  for (Image& image : frame.images) image.layers = 2;
  for (ImageView& view : frame.views) view.range.layerCount = 2;
  Pass& pass = frame.passes[0];
  pass.subpasses = {{.colours = {0}, .depth_stencil = 1, .view_mask = 3},
                    {.colours = {2}, .inputs = {0}, .view_mask = 3}};
  pass.draws[1].subpass = 1;
  pass.attachments[1].loaded_depth = add_pixels(capture);
  pass.clears = {{.attachment = 1,
                  .aspects = VK_IMAGE_ASPECT_DEPTH_BIT,
                  .value = {.depthStencil = {1, 0}},
                  .rect = {{{2, 3}, {9, 9}}, 0, 1}}};
  return capture;
}

OpenCapture several_passes() {
  Sketch sketch(kWidth, kHeight);
  const ImageId colour = sketch.target("colour", VK_FORMAT_R16G16B16A16_SFLOAT);
  sketch.upload();
  sketch.transfer(TransferKind::kClear, kNone, sketch.depth);
  sketch.pass("depth", {{sketch.depth, VK_ATTACHMENT_LOAD_OP_LOAD}});
  sketch.draw({.depth_only = true});
  sketch.pass("colour", {{colour}, {sketch.depth, VK_ATTACHMENT_LOAD_OP_LOAD}});
  sketch.draw({.compare = VK_COMPARE_OP_EQUAL});
  sketch.pass("post", {{sketch.screen, VK_ATTACHMENT_LOAD_OP_LOAD}});
  sketch.draw({.shader = report_test::kTextured, .texture = colour});
  sketch.transfer(TransferKind::kBlit, sketch.screen, colour);
  for (uint32_t pass = 0; pass < sketch.frame.passes.size(); ++pass) {
    sketch.frame.passes[pass].dependencies = {
        {pass - 1, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT}};
  }
  return opened(sketch);
}

// These two give the advice something to edit.
OpenCapture wasteful_passes() {
  Sketch sketch(kWidth, kHeight);
  const ImageId samples = sketch.target("samples", VK_FORMAT_R32G32B32A32_SFLOAT, 8);
  const ImageId resolved = sketch.target("resolved", VK_FORMAT_R32G32B32A32_SFLOAT);
  sketch.frame.images[resolved].usage |= VK_IMAGE_USAGE_STORAGE_BIT;
  sketch.pass("clear", {{samples}});
  sketch.upload();
  sketch.pass("draw", {{samples, VK_ATTACHMENT_LOAD_OP_LOAD}});
  sketch.draw({.box = {0, 0, 0.4F, 0.4F}});
  sketch.transfer(TransferKind::kResolve, samples, resolved);
  sketch.pass("unused", {{resolved, VK_ATTACHMENT_LOAD_OP_LOAD}});
  return opened(sketch);
}

OpenCapture wasteful_draws() {
  Sketch sketch(kWidth, kHeight);
  sketch.main_pass();
  sketch.draw({.depth = 0.9F, .cells = 12, .shader = report_test::kCostly, .shuffled = true});
  for (int i = 0; i < 11; ++i)
    sketch.draw({.box = {0, 0, 0.3F, 0.3F}, .depth = 0.8F - 0.1F * (i % 4)});
  sketch.draw({.box = {0, 0, 0.2F, 0.2F},
               .shader = report_test::kTextured,
               .texture = sketch.texture("large", 32, false)});
  return opened(sketch);
}

OpenCapture compute() {
  Sketch sketch(4, 4);
  sketch.dispatch(8, 3, sketch.screen);
  OpenCapture capture = opened(sketch);
  replace_shader(capture, 0, shader::Stage::kCompute, R"(
    #extension GL_EXT_buffer_reference : require
    layout(local_size_x = 8, local_size_x_id = 0) in;
    layout(buffer_reference) buffer Far { int value; };
    layout(binding = 0, rgba8) uniform image2D image;
    layout(binding = 1) buffer List { Far far; int items[]; };
    layout(binding = 2) uniform isamplerBuffer texels;
    void main() {
      int at = texelFetch(texels, items[gl_GlobalInvocationID.x]).x + far.value;
      imageStore(image, ivec2(at), imageLoad(image, ivec2(atomicAdd(items[at], 1))));
      if (imageLoad(image, ivec2(at)).x > 0) items[0] = items.length();
    })");
  Frame& frame = capture.frame;
  frame.shaders[0].specialisations = {{0, 4}};
  const BufferRange list = add_buffer(capture, bytes_of(std::array{1, 0, 3, 2, 1, 0, 7, 5}));
  frame.descriptor_sets[0].push_back({1, 0, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, list});
  frame.descriptor_sets[0].push_back(
      {2, 0, VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER, list, VK_FORMAT_R32_SINT});
  frame.passes[0].dispatches[0].data.addressable = 0;
  return capture;
}

}  // namespace

std::vector<Bytes> capture_seeds() {
  std::vector<Bytes> seeds;
  for (OpenCapture capture :
       {textured(VK_FORMAT_R8G8B8A8_UNORM), textured(VK_FORMAT_BC7_UNORM_BLOCK),
        textured(VK_FORMAT_ETC2_R8G8B8A8_UNORM_BLOCK),
        from_buffers(VK_PRIMITIVE_TOPOLOGY_POINT_LIST),
        from_buffers(VK_PRIMITIVE_TOPOLOGY_LINE_STRIP),
        from_buffers(VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP), multisampled(), deferred(),
        several_passes(), wasteful_passes(), wasteful_draws(), compute()}) {
    capture.frame.number = seeds.size();  // which chooses the GPU
    seeds.push_back(pack(capture));
  }
  return seeds;
}

}  // namespace tilecast::fuzz
