// BC formats are checked against lavapipe with the sampler, in tests/shader_model/texture.
#include "formats/decompress.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>
#include <astcenc.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <random>
#include <stdexcept>
#include <utility>
#include <vector>

#include "formats/format.h"
#include "formats/texels.h"

namespace tilecast {
namespace {

constexpr VkExtent3D kLevelExtent{126, 125, 1};
constexpr size_t kLevelTexels = size_t{kLevelExtent.width} * kLevelExtent.height;

std::vector<std::byte> level_of(VkFormat format) {
  return std::vector<std::byte>(level_bytes(format, VK_IMAGE_ASPECT_COLOR_BIT, kLevelExtent));
}

std::vector<std::byte> random_level(VkFormat format) {
  std::vector<std::byte> bytes = level_of(format);
  std::mt19937 random(format);
  for (std::byte& byte : bytes) byte = static_cast<std::byte>(random());
  return bytes;
}

// One array for each channel.
std::array<std::vector<float>, 4> decoded_level(VkFormat format,
                                                std::span<const std::byte> blocks) {
  std::vector<std::byte> texels = level_of(decompressed_format(format));
  decompress({blocks, format, kLevelExtent.width, kLevelExtent.height}, texels);
  std::array<std::vector<float>, 4> values;
  values.fill(std::vector<float>(kLevelTexels));
  decode_texels(texels, decompressed_format(format), kLevelTexels,
                {values[0].data(), values[1].data(), values[2].data(), values[3].data()});
  return values;
}

// Lavapipe lacks ETC2, but OpenGL ES requires it, so Mesa's software driver for that has it.
class MesaEtc2 : public testing::Test {
 protected:
  void SetUp() override {
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    display_ = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    ASSERT_TRUE(eglInitialize(display_, nullptr, nullptr));
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    ASSERT_TRUE(eglMakeCurrent(display_, nullptr, nullptr,
                               eglCreateContext(display_, nullptr, nullptr, version)));
    const GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, R"(#version 300 es
        void main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1); })");
    attach(program, GL_FRAGMENT_SHADER, R"(#version 300 es
        uniform highp sampler2D image;
        out highp uvec4 bits;
        void main() { bits = floatBitsToUint(texelFetch(image, ivec2(gl_FragCoord), 0)); })");
    glLinkProgram(program);
    glUseProgram(program);
    GLuint target = 0;
    glGenRenderbuffers(1, &target);
    glBindRenderbuffer(GL_RENDERBUFFER, target);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA32UI, kLevelExtent.width, kLevelExtent.height);
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, target);
    glViewport(0, 0, kLevelExtent.width, kLevelExtent.height);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  }

  void TearDown() override {
    eglMakeCurrent(display_, nullptr, nullptr, nullptr);
    eglTerminate(display_);
  }

  static std::vector<float> decode(GLenum format, std::span<const std::byte> blocks) {
    glCompressedTexImage2D(GL_TEXTURE_2D, 0, format, kLevelExtent.width, kLevelExtent.height, 0,
                           static_cast<GLsizei>(blocks.size()), blocks.data());
    glDrawArrays(GL_TRIANGLES, 0, 3);
    std::vector<float> values(4 * kLevelTexels);
    glReadPixels(0, 0, kLevelExtent.width, kLevelExtent.height, GL_RGBA_INTEGER, GL_UNSIGNED_INT,
                 values.data());
    return values;
  }

 private:
  static void attach(GLuint program, GLenum stage, const char* source) {
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
  }

  EGLDisplay display_ = nullptr;
};

// Random blocks reach every mode.
TEST_F(MesaEtc2, DecodesRandomBlocksAlike) {
  constexpr std::pair<VkFormat, GLenum> kFormats[] = {
      {VK_FORMAT_ETC2_R8G8B8_UNORM_BLOCK, GL_COMPRESSED_RGB8_ETC2},
      {VK_FORMAT_ETC2_R8G8B8A1_UNORM_BLOCK, GL_COMPRESSED_RGB8_PUNCHTHROUGH_ALPHA1_ETC2},
      {VK_FORMAT_ETC2_R8G8B8A8_UNORM_BLOCK, GL_COMPRESSED_RGBA8_ETC2_EAC},
      {VK_FORMAT_EAC_R11_UNORM_BLOCK, GL_COMPRESSED_R11_EAC},
      {VK_FORMAT_EAC_R11_SNORM_BLOCK, GL_COMPRESSED_SIGNED_R11_EAC},
      {VK_FORMAT_EAC_R11G11_UNORM_BLOCK, GL_COMPRESSED_RG11_EAC},
      {VK_FORMAT_EAC_R11G11_SNORM_BLOCK, GL_COMPRESSED_SIGNED_RG11_EAC}};
  for (const auto& [format, gl_format] : kFormats) {
    const std::vector<std::byte> blocks = random_level(format);
    const auto ours = decoded_level(format, blocks);
    const std::vector<float> mesa = decode(gl_format, blocks);
    for (size_t i = 0; i < mesa.size(); ++i) {
      ASSERT_NEAR(ours[i % 4][i / 4], mesa[i], 1e-6) << format_info(format).name << ' ' << i;
    }
  }
}

std::vector<std::byte> encode_astc(const FormatInfo& info, std::vector<float>& rgba) {
  const astcenc_profile linear =
      info.kind == NumericKind::kSfloat ? ASTCENC_PRF_HDR : ASTCENC_PRF_LDR;
  astcenc_config config{};
  astcenc_config_init(linear, info.block_width, info.block_height, 1, ASTCENC_PRE_FASTEST, 0,
                      &config);
  astcenc_context* context = nullptr;
  astcenc_context_alloc(&config, 1, &context);
  void* slice = rgba.data();
  astcenc_image image{kLevelExtent.width, kLevelExtent.height, 1, ASTCENC_TYPE_F32, &slice};
  const astcenc_swizzle swizzle{ASTCENC_SWZ_R, ASTCENC_SWZ_G, ASTCENC_SWZ_B, ASTCENC_SWZ_A};
  std::vector<std::byte> blocks = level_of(info.format);
  astcenc_compress_image(context, &image, &swizzle, reinterpret_cast<uint8_t*>(blocks.data()),
                         blocks.size(), 0);
  astcenc_context_free(context);
  return blocks;
}

TEST(Decompress, AstcGivesBackWhatWasEncoded) {
  for (const VkFormat format : {VK_FORMAT_ASTC_4x4_UNORM_BLOCK, VK_FORMAT_ASTC_8x5_UNORM_BLOCK,
                                VK_FORMAT_ASTC_6x6_SFLOAT_BLOCK}) {
    const FormatInfo& info = format_info(format);
    const float brightest = info.kind == NumericKind::kSfloat ? 40 : 1;
    std::vector<float> rgba(4 * kLevelTexels);
    for (size_t i = 0; i < rgba.size(); ++i) {
      const size_t distance = i / 4 % kLevelExtent.width + 2 * (i / 4 / kLevelExtent.width);
      rgba[i] = brightest * static_cast<float>(100 * (i % 4 + 1) + distance) / 800;
    }
    const auto decoded = decoded_level(format, encode_astc(info, rgba));
    for (size_t i = 0; i < rgba.size(); ++i) {
      ASSERT_NEAR(decoded[i % 4][i / 4], rgba[i], 0.03 * brightest) << info.name << ' ' << i;
    }
  }
}

TEST(Decompress, MissingBytesAreZeroInEveryFormat) {
  for (const FormatInfo& info : all_formats()) {
    if (!info.compressed()) continue;
    std::vector<std::byte> blocks = random_level(info.format);
    const std::vector<std::byte> cut(blocks.begin(), blocks.end() - 101);
    std::fill(blocks.end() - 101, blocks.end(), std::byte{0});
    std::vector<std::byte> from_cut = level_of(decompressed_format(info.format));
    std::vector<std::byte> from_zeros = from_cut;
    decompress({cut, info.format, kLevelExtent.width, kLevelExtent.height}, from_cut);
    decompress({blocks, info.format, kLevelExtent.width, kLevelExtent.height}, from_zeros);
    EXPECT_TRUE(from_cut == from_zeros) << info.name;
  }
}

TEST(Decompress, RefusesATargetThatIsTooSmall) {
  std::array<std::byte, 63> texels{};
  EXPECT_THROW(decompress({{}, VK_FORMAT_BC7_UNORM_BLOCK, 4, 4}, texels), std::length_error);
}

}  // namespace
}  // namespace tilecast
