#include "tests/support/lavapipe.h"

namespace tilecast {

const device::Device& lavapipe() {
  // Never destroyed: at exit, layers and the driver may have torn down their own state first.
  static const auto* const software =
      new device::Device({.name = "llvmpipe", .robust_buffer_access = true});
  return *software;
}

}  // namespace tilecast
