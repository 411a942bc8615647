// What the program is told of the device, and the compressed formats that the driver lacks.
#include "device/vulkan/compute.h"
#include "tests/capture/layer/harness.h"

namespace tilecast {
namespace {

class LayerAsMobile : public LayerTest {
 protected:
  LayerAsMobile() {
    set(layer::kAsNameVariable, "mali-g610");
    set(layer::kAsVendorVariable, "0x13b5");
    set(layer::kAsTexturesVariable, "astc,etc2");
  }
};

bool can_sample(const Device& device, VkFormat format) {
  return device.supports(format, VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT);
}

// An ASTC "void extent" block, which is one colour of four 16-bit channels.
Words astc_block(uint32_t red) { return {0xFFFF'FDFC, 0xFFFF'FFFF, red * 0x101, 0xFFFF'0000}; }

// The red channel of each texel in the first row, as a shader sees it.
Words sampled_reds(const Device& device, const device::Image& image, uint32_t level = 0) {
  const uint32_t width = image.extent(level).width;
  const auto reds = make_buffer(device, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, Words(width));
  const auto sampler = device::make_sampler(device);
  run_compute(device, {compute_shader(R"(
      layout(binding = 0) uniform sampler2D image;
      layout(binding = 1) buffer Reds { uint reds[]; };
      layout(push_constant) uniform Push { int level; };
      void main() {
        uint x = gl_WorkGroupID.x;
        reds[x] = uint(round(255 * texelFetch(image, ivec2(x, 0), level).r));
      })"),
                       {sampled_image(0, image, sampler.get()), storage_buffer(1, reds)},
                       {width, 1, 1},
                       bytes_of_value(level)});
  return device::values_of<uint32_t>(reds.bytes());
}

Words joined(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

TEST_F(LayerTest, ByDefaultTheDeviceIsItsOwnLessWhatTheLayerCannotCapture) {
  run([](const Device& device) {
    EXPECT_EQ(device.properties().vendorID, VK_VENDOR_ID_MESA);
    EXPECT_LT(device.properties().apiVersion, VK_MAKE_API_VERSION(0, 1, 4, 0));
    EXPECT_TRUE(can_sample(device, VK_FORMAT_BC1_RGB_UNORM_BLOCK));
    EXPECT_FALSE(can_sample(device, VK_FORMAT_ASTC_4x4_UNORM_BLOCK));
  });
  EXPECT_TRUE(enable(VK_KHR_SWAPCHAIN_EXTENSION_NAME));
  EXPECT_FALSE(enable(VK_EXT_MULTISAMPLED_RENDER_TO_SINGLE_SAMPLED_EXTENSION_NAME));
}

TEST_F(LayerAsMobile, HasTheVendorFormatsAndLazyMemoryOfThatGpu) {
  const Frame frame = capture([](const Device& device) {
    EXPECT_EQ(device.properties().vendorID, 0x13b5);
    EXPECT_FALSE(device.features().core.textureCompressionBC);
    EXPECT_TRUE(device.features().core.textureCompressionASTC_LDR);
    EXPECT_FALSE(can_sample(device, VK_FORMAT_BC1_RGB_UNORM_BLOCK));
    EXPECT_TRUE(can_sample(device, VK_FORMAT_EAC_R11_UNORM_BLOCK));
    const auto transient =
        make_target(device, "transient", {.usage = VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT});
    const auto kept = make_target(device, "kept");
    const device::RenderPass pass(device, {.attachments = {{&transient}, {&kept}}});
    run_commands(device, [&](Commands& commands) {
      commands.begin_pass(pass);
      commands.end_pass();
    });
  });
  EXPECT_EQ(frame.origin.presented_as, "mali-g610");
  ASSERT_EQ(frame.images.size(), 2);
  for (const Image& image : frame.images)
    EXPECT_EQ(image.lazily_allocated, image.name == "transient");
}

TEST_F(LayerAsMobile, AstcIsDecodedForTheDriverAndStoredCompressed) {
  set(layer::kFramesVariable, "3");
  const Words blocks = joined(astc_block(10), astc_block(20));
  const Frame frame = capture([&](const Device& device) {
    device.end_frame();
    const device::Image image(
        device, {.format = VK_FORMAT_ASTC_5x5_UNORM_BLOCK, .width = 7, .height = 3, .levels = 2});
    image.upload(bytes_of(blocks));
    image.upload(bytes_of(astc_block(30)), 1);
    device.end_frame();
    EXPECT_THAT(sampled_reds(device, image), ElementsAre(10, 10, 10, 10, 10, 20, 20));
    device.end_frame();
    // Uploads go on working after the capture.
    image.upload(bytes_of(astc_block(40)), 1);
    EXPECT_THAT(sampled_reds(device, image, 1), ElementsAre(40, 40, 40));
  });
  const Descriptor& texture = first_set(frame, frame.passes.back().dispatches.at(0).data).at(0);
  const ImageView& view = frame.views.at(texture.view);
  EXPECT_EQ(view.format, VK_FORMAT_ASTC_5x5_UNORM_BLOCK);
  EXPECT_EQ(frame.images.at(view.image).format, view.format);
  EXPECT_EQ(texels_of(frame, texture), blocks);
  EXPECT_EQ(words_of(frame, view.mips.at(1)), astc_block(30));
}

TEST_F(LayerAsMobile, Etc2ThatTheSameSubmitProducedSurvivesCopiesInEveryDirection) {
  // In the individual mode, red 0x88 with the least modifier, which adds 2.
  const Words block{0x88, 0};
  run([&](const Device& device) {
    constexpr VkImageUsageFlags kUsage = VK_IMAGE_USAGE_SAMPLED_BIT |
                                         VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                         VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    const device::ImageDescription etc2{
        .format = VK_FORMAT_ETC2_R8G8B8_UNORM_BLOCK, .width = 4, .height = 4, .usage = kUsage};
    const device::Image first(device, etc2);
    const device::Image second(device, etc2);
    const device::Image third(device, etc2);
    const device::Image plain(device, {.format = VK_FORMAT_R32G32_UINT, .usage = kUsage});
    const auto source = make_buffer(device, 0, Words(2));
    const auto returned = make_buffer(device, 0, Words(2));
    run_commands(device, [&](Commands& commands) {
      vkCmdUpdateBuffer(commands.handle(), source.handle(), 0, source.size(), block.data());
      commands.copy(source, first);
      commands.copy(first, second);
      commands.copy(second, plain);
      commands.copy(plain, third);
      commands.copy(third, returned);
    });
    EXPECT_EQ(device::values_of<uint32_t>(returned.bytes()), block);
    EXPECT_THAT(sampled_reds(device, third), Each(0x8A));
  });
  EXPECT_EQ(status().failure, "");
}

}  // namespace
}  // namespace tilecast
