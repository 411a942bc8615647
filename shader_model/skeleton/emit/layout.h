// One way to put a loop nest on a GPU, and the GLSL that results.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "shader_model/kernel/launch/launch.h"
#include "shader_model/skeleton/analysis/accesses.h"

namespace tilecast::skeleton {

inline constexpr uint32_t kWholeNest = 1;

// All but `order` are powers of two.
struct Layout {
  std::array<uint32_t, 3> order{0, 1, 2};  // the parallel loop that runs along x, y and z
  std::array<uint32_t, 2> threads{1, 1};   // of a workgroup
  std::array<uint32_t, 2> work{1, 1};      // iterations of one thread
  uint32_t vector_width = 1;               // at most work[0]
  uint32_t unroll = 1;                     // of the innermost serial loops
  // Zero for none. Data that a workgroup reuses goes through shared memory: once if this is
  // kWholeNest, and otherwise for each block of this many trips of a serial loop.
  uint32_t staging = 0;
};

struct EmittedKernel {
  std::string glsl;  // binding i of set 0 is array i
  kernel::Launch launch;
  double trip_share = 1;  // of the work that the GLSL does
};

struct EmitRequest {
  const Skeleton& skeleton;
  const Nest& nest;
  const std::vector<ArrayUse>& uses;
  Layout layout;
  bool shortened = false;  // a long serial loop is cut short, for a quick estimate
};

// Nothing if the layout does not suit the nest, or if Vulkan's least limits do not allow it.
std::optional<EmittedKernel> emit_kernel(const EmitRequest& request);

}  // namespace tilecast::skeleton
