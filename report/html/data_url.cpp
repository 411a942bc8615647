#include "report/html/data_url.h"

// Compiled in, because loading the shared library would slow every command's start.
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb/stb_image_write.h>

#include <string_view>

#include "png/encode.h"

namespace tilecast::report {
namespace {

std::string base64(std::string_view bytes) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (size_t start = 0; start < bytes.size(); start += 3) {
    const std::string_view three = bytes.substr(start, 3);
    uint32_t bits = 0;
    for (size_t i = 0; i < three.size(); ++i)
      bits |= uint32_t{static_cast<uint8_t>(three[i])} << (16 - 8 * i);
    for (size_t i = 0; i < 4; ++i)
      text += i <= three.size() ? kDigits[bits >> (18 - 6 * i) & 63] : '=';
  }
  return text;
}

}  // namespace

std::string data_url(const Picture& picture, Encoding encoding) {
  if (encoding == Encoding::kPng) {
    return "data:image/png;base64," +
           base64(encode_png(picture.width, picture.height, picture.rgba));
  }
  constexpr int kChannels = 4;
  constexpr int kJpegQuality = 85;
  std::string file;
  const auto append = [](void* to, void* bytes, int count) {
    static_cast<std::string*>(to)->append(static_cast<const char*>(bytes), count);
  };
  stbi_write_jpg_to_func(append, &file, picture.width, picture.height, kChannels,
                         picture.rgba.data(), kJpegQuality);
  return "data:image/jpeg;base64," + base64(file);
}

}  // namespace tilecast::report
