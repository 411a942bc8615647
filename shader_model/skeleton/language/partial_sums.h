#pragma once

#include "shader_model/skeleton/language/skeleton.h"

namespace tilecast::skeleton {

// Turns `for k { c[i] += x }` into `sum = 0; for k { sum += x }; c[i] += sum`, as anyone would who
// wrote the kernel by hand.
void keep_sums_in_registers(Nest& nest);

}  // namespace tilecast::skeleton
