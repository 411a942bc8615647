#pragma once

#include "device/vulkan/device.h"

namespace tilecast {

// The software driver that tests take as the truth, opened once for each test program.
const device::Device& lavapipe();

}  // namespace tilecast
