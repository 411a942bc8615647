// Runs a slice of a fragment shader on chosen fragments. Varyings are never stored: the vertices
// of the few primitives concerned are shaded again.
#pragma once

#include <functional>
#include <span>

#include "frontend/input/prepared_draw.h"
#include "frontend/shading/block_mask.h"
#include "frontend/shading/interpolation.h"

namespace tilecast::frontend {

// The pixels of one primitive in one block.
struct BlockFragments {
  BlockMask pixels = 0;
  uint16_t primitive = 0;  // its ordinal in the job
  bool front_facing = true;
  uint16_t x_px = 0;  // of the block
  uint16_t y_px = 0;
};

// Where a quad of a batch came from.
struct QuadSource {
  uint32_t block = 0;  // index into the fragments given
  int corner = 0;      // its top left pixel's bit in the block
};

struct ShadedBatch {
  std::span<const QuadSource> quads;  // quad i is lanes 4i to 4i+3
  shader::LaneMask discarded{};
  const shader::Executor& executor;  // holds the outputs
};

// Where in its pixel a fragment is shaded.
struct ShadingPoint {
  uint32_t sample = 0;
  std::array<float, 2> position_px{0.5F, 0.5F};
};

struct FragmentRun {
  const Job& job;
  const BoundSlice& program;
  std::span<const BlockFragments> fragments;
  shader::ProfileRecorder* recorder = nullptr;
  std::function<void(const ShadedBatch&)> on_batch;
  ShadingPoint point;
};

// One for each thread.
class FragmentStage {
 public:
  void shade(const FragmentRun& run);

 private:
  static constexpr uint32_t kBatchQuads = shader::kBatchLanes / 4;

  // One primitive, ready to be interpolated.
  struct Setup {
    uint32_t first_vertex_lane = 0;
    int32_t origin_x_px = 0;
    int32_t origin_y_px = 0;
    PrimitiveCorners corners;
    CornerWeights weights;
  };

  size_t shade_corners(const FragmentRun& run, size_t first_block);
  Setup set_up(const FragmentRun& run, const BlockFragments& block, uint32_t first_lane) const;
  void interpolate(const FragmentRun& run, const Setup& setup, uint32_t first_quad);
  void fill_built_ins(const FragmentRun& run, const Setup& setup, uint32_t first_quad);
  float built_in_value(const FragmentRun& run, const Setup& setup, const BuiltInInput& wanted,
                       uint32_t lane) const;
  void run_batch(const FragmentRun& run);

  shader::Executor vertex_executor_;
  shader::Executor fragment_executor_;
  ViewportTransform viewport_;
  std::array<QuadSource, kBatchQuads> quads_;
  uint32_t quad_count_ = 0;
  shader::LaneMask helpers_{};
  // For each lane, the weights of corners 1 and 2, and 1 / w.
  alignas(64) std::array<std::array<float, shader::kBatchLanes>, 3> lane_weights_;
};

}  // namespace tilecast::frontend
