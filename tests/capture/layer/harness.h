// Runs small Vulkan programs in this process, under the capture layer and with the validation layer
// below it.
#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "base/files.h"
#include "capture/frame/frame.h"
#include "capture/layer/settings.h"
#include "device/vulkan/commands.h"

namespace tilecast {

using device::bytes_of;
using device::bytes_of_value;
using device::Commands;
using device::Device;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using Words = std::vector<uint32_t>;

inline constexpr uint32_t kSide = 8;  // of every target
inline constexpr uint32_t kPixels = kSide * kSide;

class LayerTest : public testing::Test {
 protected:
  using Program = std::function<void(const Device&)>;

  LayerTest();

  // Sets one of the layer's variables for this test.
  static void set(const char* variable, const std::string& value);

  // Makes a device, and destroys it again. Returns what the validation layer reported.
  std::string run_and_validate(const Program& program);
  void run(const Program& program) { EXPECT_EQ(run_and_validate(program), ""); }
  // The first frame of the file that the program leaves.
  Frame capture(const Program& program);

  // Whether the driver has the extension. If so, devices enable it with these features.
  bool enable(const char* extension, void* features = nullptr);

  layer::Status status() const;

  TemporaryFolder folder;
  std::filesystem::path output = folder.path() / "frame.tcap";
  device::DeviceOptions options{.name = "llvmpipe"};
};

// The source lacks its #version line.
device::Shader vertex_shader(const std::string& source);
device::Shader fragment_shader(const std::string& source);
device::Shader compute_shader(const std::string& source);

// Three vertices cover the target, at depth 0.5.
device::Shader covering_shader();
// Writes the first word of the push constants.
device::Shader constant_shader();

// Of R32_UINT unless given, so that a pixel is a word. It can be sampled and copied.
device::Image make_target(const Device& device, const std::string& name,
                          device::ImageDescription description = {.format = VK_FORMAT_R32_UINT});

device::Buffer make_buffer(const Device& device, VkBufferUsageFlags usage, const Words& words);

// A target with a pass that clears it and a pipeline of the two shaders above.
struct Canvas {
  explicit Canvas(const Device& device);
  void fill(const Commands& commands, uint32_t value) const;
  Words pixels() const;

  device::Image target;
  device::RenderPass pass;
  device::Pipeline pipeline;
};

// Runs `draw` inside the canvas's pass, with its pipeline bound.
void draw_on(const Device& device, const Canvas& canvas,
             const std::function<void(VkCommandBuffer)>& draw);

Words words_of(const Frame& frame, BlobId blob);
Words words_of(const Frame& frame, const BufferRange& range);
// The first level of a descriptor's view.
Words texels_of(const Frame& frame, const Descriptor& descriptor);

const DescriptorSet& first_set(const Frame& frame, const ShaderData& data);
std::vector<Pass> passes_of(const Frame& frame, PassKind kind);
std::vector<Draw> draws_of(const Frame& frame);
// What constant_shader() wrote in each draw.
Words constants_of(const Frame& frame);

template <typename Function>
Function device_function(const Device& device, const char* name) {
  return reinterpret_cast<Function>(vkGetDeviceProcAddr(device.handle(), name));
}
#define DEVICE_FUNCTION(device, name) device_function<PFN_##name>(device, #name)

}  // namespace tilecast
