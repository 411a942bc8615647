#include "tests/capture/layer/harness.h"

#include <algorithm>
#include <cstdlib>
#include <fstream>

#include "capture/file/capture_file.h"
#include "capture/launch/capture_program.h"
#include "shader_model/glsl/glsl.h"

namespace tilecast {
namespace {

device::Shader compiled(const std::string& source, shader::Stage stage) {
  static std::map<std::string, shader::Spirv> known;
  shader::Spirv& spirv = known[source];
  if (spirv.empty()) spirv = shader::compile_glsl("#version 460\n" + source, stage);
  return {spirv};
}

}  // namespace

LayerTest::LayerTest() {
  using namespace layer;
  for (const char* variable :
       {kFramesVariable, kDelayVariable, kTriggerVariable, kExitVariable, kReplayVariable,
        kAsNameVariable, kAsVendorVariable, kAsTexturesVariable}) {
    set(variable, "");
  }
  set("VK_ADD_LAYER_PATH", installed_file(kManifestFolder));
  set("VK_INSTANCE_LAYERS", std::string(kLayerName) + ":VK_LAYER_KHRONOS_validation");
  set(kOutputVariable, output);
  set(kStatusVariable, folder.path() / "status");
}

void LayerTest::set(const char* variable, const std::string& value) {
  setenv(variable, value.c_str(), 1);
}

std::string LayerTest::run_and_validate(const Program& program) {
  testing::internal::CaptureStdout();
  EXPECT_NO_THROW(program(Device(options)));
  return testing::internal::GetCapturedStdout();
}

Frame LayerTest::capture(const Program& program) {
  run(program);
  EXPECT_EQ(status().failure, "");
  return CaptureFile(output).frame(0);
}

bool LayerTest::enable(const char* extension, void* features) {
  const Device device({.name = options.name});
  uint32_t count = 0;
  vkEnumerateDeviceExtensionProperties(device.physical(), nullptr, &count, nullptr);
  std::vector<VkExtensionProperties> offered(count);
  vkEnumerateDeviceExtensionProperties(device.physical(), nullptr, &count, offered.data());
  const auto is_it = [&](const auto& each) { return each.extensionName == std::string(extension); };
  if (std::ranges::none_of(offered, is_it)) return false;
  options.extensions.push_back(extension);
  if (features != nullptr) {
    static_cast<VkBaseOutStructure*>(features)->pNext =
        static_cast<VkBaseOutStructure*>(options.extension_features);
    options.extension_features = features;
  }
  return true;
}

layer::Status LayerTest::status() const {
  std::ifstream lines(folder.path() / "status");
  return layer::read_status(lines);
}

device::Shader vertex_shader(const std::string& source) {
  return compiled(source, shader::Stage::kVertex);
}

device::Shader fragment_shader(const std::string& source) {
  return compiled(source, shader::Stage::kFragment);
}

device::Shader compute_shader(const std::string& source) {
  return compiled(source, shader::Stage::kCompute);
}

device::Shader covering_shader() {
  return vertex_shader(R"(void main() {
    gl_Position = vec4(vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4 - 1, 0.5, 1);
  })");
}

device::Shader constant_shader() {
  return fragment_shader(R"(
    layout(push_constant) uniform Push { uint value; };
    layout(location = 0) out uint colour;
    void main() { colour = value; })");
}

device::Image make_target(const Device& device, const std::string& name,
                          device::ImageDescription description) {
  const bool colour = device::aspects_of(description.format) == VK_IMAGE_ASPECT_COLOR_BIT;
  description.name = name;
  description.width = description.height = kSide;
  if ((description.usage & VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT) == 0) {
    description.usage |= VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
  }
  description.usage |=
      colour ? VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT : VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
  return {device, description};
}

device::Buffer make_buffer(const Device& device, VkBufferUsageFlags usage, const Words& words) {
  return {device, {.usage = usage, .contents = bytes_of(words)}};
}

Canvas::Canvas(const Device& device)
    : target(make_target(device, "canvas")),
      pass(device, {.name = "fill", .attachments = {{&target}}}),
      pipeline(device, device::GraphicsDescription{.name = "constant",
                                                   .vertex = covering_shader(),
                                                   .fragment = constant_shader(),
                                                   .pass = &pass}) {}

void Canvas::fill(const Commands& commands, uint32_t value) const {
  commands.begin_pass(pass);
  commands.bind(pipeline);
  commands.push(pipeline, bytes_of_value(value));
  vkCmdDraw(commands.handle(), 3, 1, 0, 0);
  commands.end_pass();
}

Words Canvas::pixels() const {
  return device::values_of<uint32_t>(target.read_back(sizeof(uint32_t)));
}

void draw_on(const Device& device, const Canvas& canvas,
             const std::function<void(VkCommandBuffer)>& draw) {
  run_commands(device, [&](Commands& commands) {
    commands.begin_pass(canvas.pass);
    commands.bind(canvas.pipeline);
    commands.push(canvas.pipeline, bytes_of_value(1));
    draw(commands.handle());
    commands.end_pass();
  });
}

Words words_of(const Frame& frame, BlobId blob) {
  return device::values_of<uint32_t>(frame.blobs->read_all(blob));
}

Words words_of(const Frame& frame, const BufferRange& range) {
  return device::values_of<uint32_t>(
      frame.blobs->read(range.contents, range.contents_offset_bytes, range.size_bytes));
}

Words texels_of(const Frame& frame, const Descriptor& descriptor) {
  return words_of(frame, frame.views.at(descriptor.view).mips.at(0));
}

const DescriptorSet& first_set(const Frame& frame, const ShaderData& data) {
  return frame.descriptor_sets.at(data.sets.at(0));
}

std::vector<Pass> passes_of(const Frame& frame, PassKind kind) {
  std::vector<Pass> passes = frame.passes;
  std::erase_if(passes, [&](const Pass& pass) { return pass.kind != kind; });
  return passes;
}

std::vector<Draw> draws_of(const Frame& frame) {
  std::vector<Draw> draws;
  for (const Pass& pass : frame.passes) {
    draws.insert(draws.end(), pass.draws.begin(), pass.draws.end());
  }
  return draws;
}

Words constants_of(const Frame& frame) {
  Words constants;
  for (const Draw& draw : draws_of(frame)) {
    constants.push_back(device::values_of<uint32_t>(draw.data.push_constants).at(0));
  }
  return constants;
}

}  // namespace tilecast
