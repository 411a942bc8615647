#include "png/encode.h"

#include <png.h>

#include <stdexcept>

namespace tilecast {

std::string encode_png(uint32_t width_px, uint32_t height_px, std::span<const uint8_t> rgba) {
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = width_px,
                  .height = height_px,
                  .format = PNG_FORMAT_RGBA,
                  .flags = PNG_IMAGE_FLAG_FAST};
  png_alloc_size_t size_bytes = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string file(size_bytes, '\0');
  if (png_image_write_to_memory(&image, file.data(), &size_bytes, 0, rgba.data(), 0, nullptr) ==
      0) {
    throw std::runtime_error(std::string("cannot make a PNG file: ") + image.message);
  }
  file.resize(size_bytes);
  return file;
}

}  // namespace tilecast
