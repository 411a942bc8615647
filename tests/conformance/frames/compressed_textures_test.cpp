// ASTC and ETC2 on a driver that has neither, under `capture --as mali-g610`.
#include <array>

#include "gpu/presets.h"
#include "tests/conformance/frames/agreement.h"
#include "tile_model/price.h"

namespace tilecast::conformance {
namespace {

using Rgba = std::array<uint8_t, 4>;

// Colours that ETC2's individual mode holds exactly: four bits repeated, plus a modifier of 2.
Rgba block_color(uint32_t block) {
  const auto channel = [](uint32_t level) { return static_cast<uint8_t>(level % 15 * 17 + 2); };
  return {channel(block), channel(block / 3), channel(block / 7), 255};
}

// A void-extent block: one colour, as 16-bit channels.
void append_astc_block(Rgba color, std::vector<uint8_t>& bytes) {
  bytes.insert(bytes.end(), {0xFC, 0xFD, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF});
  for (const uint8_t channel : color) bytes.insert(bytes.end(), 2, channel);
}

// Both halves have the same base colour, table 0 and every index 0.
void append_etc2_block(Rgba color, std::vector<uint8_t>& bytes) {
  bytes.insert(bytes.end(), {static_cast<uint8_t>(color[0] - 2), static_cast<uint8_t>(color[1] - 2),
                             static_cast<uint8_t>(color[2] - 2), 0, 0, 0, 0, 0});
}

struct BlockFormat {
  VkFormat format;
  uint32_t block_side;
  uint32_t block_bytes;
  void (*append_block)(Rgba, std::vector<uint8_t>&);
};

constexpr std::array<BlockFormat, 3> kBlockFormats = {{
    {VK_FORMAT_ASTC_4x4_UNORM_BLOCK, 4, 16, append_astc_block},
    {VK_FORMAT_ASTC_8x8_UNORM_BLOCK, 8, 16, append_astc_block},
    {VK_FORMAT_ETC2_R8G8B8_UNORM_BLOCK, 4, 8, append_etc2_block},
}};

constexpr uint32_t kTextureSide = 512;
constexpr uint8_t kLeastRedKept = 100;

// Copies a texture to a target of its size, leaving out the texels with little red.
const Image& draw_texture(TestFrame& frame, const BlockFormat& format) {
  EXPECT_TRUE(frame.gpu.supports(format.format, VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT));
  std::vector<uint8_t> bytes;
  const uint32_t columns = kTextureSide / format.block_side;
  for (uint32_t block = 0; block < columns * columns; ++block)
    format.append_block(block_color(block), bytes);
  const Image& texture = frame.make<Image>(device::ImageDescription{
      .format = format.format, .width = kTextureSide, .height = kTextureSide});
  texture.upload(bytes_of(bytes));

  const Image& target = frame.target({.width = kTextureSide, .height = kTextureSide});
  const RenderPass& pass = frame.pass({"textured", {{&target}}});
  const DescriptorSet& set = frame.set({frame.nearest(0, texture)});
  frame.commands.begin_pass(pass);
  frame.commands.bind(frame.pipeline(kCoveringVertices,
                                     R"(
    layout(binding = 0) uniform sampler2D image;
    layout(location = 0) in vec2 uv;
    layout(location = 0) out vec4 color;
    void main() {
      color = texture(image, uv);
      if (color.r * 255 < )" + std::to_string(kLeastRedKept) +
                                         ") discard; }",
                                     {.set_layouts = {set.layout()}, .pass = &pass}),
                      {set.handle()});
  frame.draw(3);
  frame.commands.end_pass();
  return target;
}

size_t count_wrong_pixels(const Image& target, const BlockFormat& format) {
  const std::vector<Rgba> pixels = device::values_of<Rgba>(target.read_back(sizeof(Rgba)));
  size_t wrong = 0;
  for (uint32_t i = 0; i < pixels.size(); ++i) {
    const uint32_t row = i / kTextureSide / format.block_side;
    const uint32_t column = i % kTextureSide / format.block_side;
    const Rgba color = block_color(row * (kTextureSide / format.block_side) + column);
    wrong += pixels[i] == (color[0] < kLeastRedKept ? Rgba{} : color) ? 0 : 1;
  }
  return wrong;
}

TEST(CompressedTextures, DrawTheRightPictureAndCostTheirOwnSize) {
  const Gpu mali = load_gpu("mali-g610");
  const Workload workload = expect_agreement(
      [&](TestFrame& frame) {
        EXPECT_EQ(frame.gpu.properties().vendorID, mali.vendor_id);
        EXPECT_FALSE(
            frame.gpu.supports(VK_FORMAT_BC1_RGB_UNORM_BLOCK, VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT));
        std::array<const Image*, kBlockFormats.size()> targets{};
        for (size_t i = 0; i < targets.size(); ++i)
          targets[i] = &draw_texture(frame, kBlockFormats[i]);
        frame.finish();
        for (size_t i = 0; i < targets.size(); ++i) {
          EXPECT_EQ(count_wrong_pixels(*targets[i], kBlockFormats[i]), 0U) << "format " << i;
        }
      },
      {.presented_gpu = PresentedGpu{mali.name, mali.vendor_id}});

  // With so small an L2 cache, each texture is read from memory, once.
  Gpu gpu = mali;
  gpu.memory.l2_kib = 32;
  PricingCache cache;
  const Estimate estimate = price(workload, gpu, cache);
  for (size_t i = 0; i < kBlockFormats.size(); ++i) {
    const BlockFormat& format = kBlockFormats[i];
    const ImageId texture = workload.passes.at(i).draws.at(0).images_read.at(0);
    EXPECT_EQ(workload.images[texture].image.format, format.format);
    const double columns = double{kTextureSide} / format.block_side;
    const double stored_bytes = columns * columns * format.block_bytes;
    EXPECT_NEAR(estimate.passes.at(i).draws.at(0).texture_bytes, stored_bytes, stored_bytes / 4);
  }
}

}  // namespace
}  // namespace tilecast::conformance
