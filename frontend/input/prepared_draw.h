// A draw made ready to run, and its division into jobs for threads.
#pragma once

#include <memory>
#include <vector>

#include "capture/frame/frame.h"
#include "frontend/input/assembly.h"
#include "frontend/input/bindings.h"
#include "frontend/input/linkage.h"
#include "frontend/input/pixel_rect.h"

namespace tilecast::frontend {

struct PreparedDraw;

// Some primitives of some instances of one range, in one view. Within a job, primitive p of its
// i-th instance has the ordinal i * primitives + p.
struct Job {
  const PreparedDraw* draw = nullptr;
  uint32_t range = 0;
  uint32_t view = 0;
  uint32_t first_instance = 0;  // counted from the range's first
  uint32_t instances = 0;
  uint32_t first_primitive = 0;
  uint32_t primitives = 0;
};

// Small enough for a job's vertices to stay in the second-level cache.
inline constexpr uint32_t kMaxJobPrimitives = 2048;

// A fragment slice with the uniforms of one draw.
struct BoundSlice {
  const FragmentSlice* slice = nullptr;
  std::shared_ptr<const shader::BoundProgram> vertex;
  std::shared_ptr<const shader::BoundProgram> fragment;
};

struct PreparedDraw {
  PreparedDraw(const Frame& whole, const FrameTextures& textures, uint32_t pass_number,
               uint32_t draw_number);

  const Frame& frame;
  uint32_t index_in_frame = 0;
  uint32_t pass_index;
  uint32_t index_in_pass;
  const Pass& pass;
  const Draw& draw;
  const DrawState& state;
  CommandBindings bindings;
  std::vector<Assembly> assemblies;  // one for each range
  uint32_t view_mask;                // 1 without multiview
  PixelRect bounds;                  // of the viewport, scissor and render area

  // Set by bind_shaders().
  const Linkage* linkage = nullptr;
  std::shared_ptr<const shader::BoundProgram> placement;
  BoundSlice coverage;
  bool occludes = false;
};

void bind_shaders(PreparedDraw& draw, const Linkage& linkage);

BoundSlice bind_slice(const PreparedDraw& draw, const FragmentSlice& slice);

// Appends the draw's jobs in the order in which their primitives are drawn.
void append_jobs(const PreparedDraw& draw, std::vector<Job>& jobs);

}  // namespace tilecast::frontend
