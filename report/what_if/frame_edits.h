// Edits that change what is drawn, so that the frame must be analysed again. None renumbers passes
// or draws. Later passes keep the inputs that were captured.
#pragma once

#include <filesystem>

#include "report/edits/selection.h"
#include "report/what_if/edited_blobs.h"

namespace tilecast::report {

struct FrameEdit {
  Frame& frame;
  EditedBlobs& blobs;        // the frame's
  const Workload& original;  // of the frame before any edit
  const Selection& selection;
  bool whole_frame = false;  // no target was given, so the edit chooses the passes
};

struct Scale {
  double x = 1;
  double y = 1;
};

// The size of the presented image, or else of the last one drawn; zero if there is neither.
VkExtent2D screen_extent(const Workload& workload);

// Resizes the selected passes' targets, or else those with the screen's shape, which leaves out
// shadow maps. What is read from them is resampled. Uniforms that hold a size stay as they are.
void scale_resolution(const FrameEdit& edit, Scale scale);

// Acts on the selected passes, or else those that are multisampled, or else the widest that draw
// colour with a depth test. Added samples are resolved on the tile.
void set_samples(const FrameEdit& edit, uint32_t samples);

// Leaves the selected draws with no vertices, so that what they hid shows.
void empty_draws(const FrameEdit& edit);

// Gives the selected draws or dispatches a SPIR-V or GLSL file in place of their shader of the
// same stage.
void replace_shader(const FrameEdit& edit, const std::filesystem::path& file);

}  // namespace tilecast::report
