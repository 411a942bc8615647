// Workloads whose every count is known, made without the frontend.
#pragma once

#include <string>
#include <vector>

#include "frontend/workload/workload.h"

namespace tilecast::test {

inline constexpr VkExtent2D kScreen = {1024, 512};
inline constexpr double kScreenPixels = 1024 * 512;

// A fragment shader of so many multiply-adds, in four independent chains.
std::string multiply_adds(uint32_t count);

struct LayerOptions {
  std::string shader_body = "colour = vec4(1);";
  uint32_t triangles = 2;  // each with vertices of its own
  uint32_t cells = kNone;  // covered, from the first; all by default
  bool blends = false;
  bool fails_depth = false;
  VkCompareOp depth_compare = VK_COMPARE_OP_LESS;
};

// Each pass clears and stores an RGBA8 target of its own, and clears and discards a 32-bit depth.
class WorkloadBuilder {
 public:
  PassWork& add_pass(uint32_t samples = 1, VkExtent2D size = kScreen);
  uint32_t add_attachment(VkFormat format, uint32_t samples = 1);

  // A draw that covers whole cells of the last pass, in front of all earlier ones.
  DrawWork& add_layer(const LayerOptions& options = {});

  Workload workload;

 private:
  ShaderId add_shader(const std::string& source, shader::Stage stage);
  void update_cells();

  std::vector<uint32_t> cells_of_draws_;  // in the last pass
};

}  // namespace tilecast::test
