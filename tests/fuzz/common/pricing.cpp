#include "tests/fuzz/common/pricing.h"

#include <array>
#include <cmath>
#include <stdexcept>
#include <string>

#include "gpu/presets.h"

namespace tilecast::fuzz {

const Gpu& gpu_for(uint32_t number) {
  static const std::array gpus = {load_gpu("mali-g610"),        load_gpu("adreno-750"),
                                  load_gpu("powervr-bxm-4-64"), load_gpu("mali-g725"),
                                  load_gpu("apple-m1"),         load_gpu("videocore-vii"),
                                  load_gpu("mali-g52"),         load_gpu("adreno-618")};
  return gpus[number % gpus.size()];
}

void expect_amount(double amount, const char* what) {
  if (!std::isfinite(amount) || amount < 0) {
    throw std::logic_error(std::string(what) + " is " + std::to_string(amount));
  }
}

}  // namespace tilecast::fuzz
