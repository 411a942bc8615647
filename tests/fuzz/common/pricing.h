// What the targets that price something share.
#pragma once

#include <cstdint>

#include "gpu/gpu.h"

namespace tilecast::fuzz {

// A preset of each family in turn, so that a number in the input chooses the policies that run.
const Gpu& gpu_for(uint32_t number);

// Throws std::logic_error for a time or a size that is negative, infinite or not a number.
void expect_amount(double amount, const char* what);

}  // namespace tilecast::fuzz
