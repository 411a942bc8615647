#pragma once

#include <span>

#include "gpu/gpu.h"
#include "gpu/key.h"

namespace tilecast {

// The keys of everything around the shader cores. gpu/schema.h adds the cores' own.
std::span<const Key<Gpu>> uncore_keys();

}  // namespace tilecast
