// The transfer functions of the Khronos Data Format Specification 1.3.
#include "formats/srgb.h"

#include <cmath>
#include <cstddef>

namespace tilecast {

const std::array<float, 256>& srgb_to_linear() {
  static const std::array<float, 256> kTable = [] {
    std::array<float, 256> table{};
    for (size_t code = 0; code < table.size(); ++code) {
      const double encoded = static_cast<double>(code) / 255;
      table[code] = static_cast<float>(
          encoded <= 0.04045 ? encoded / 12.92 : std::pow((encoded + 0.055) / 1.055, 2.4));
    }
    return table;
  }();
  return kTable;
}

float linear_to_srgb(float linear) {
  return linear <= 0.0031308F ? linear * 12.92F : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F;
}

}  // namespace tilecast
