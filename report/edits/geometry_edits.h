// Edits of what draws submit, and of their order, made on the counts alone.
#pragma once

#include "report/edits/selection.h"

namespace tilecast::report {

// The best that sorting can do: an opaque draw fails the depth test wherever later draws hide it.
// Draws keep their numbers, and still shade what they hide of themselves.
void sort_front_to_back(Workload& workload, const Selection& selection);

// Orders indices for the vertex cache, and vertices by first use.
void optimise_indices(Workload& workload, const Selection& selection);

// The mean area of a draw's primitives that are in view and face the camera.
double pixels_per_primitive(const Workload& workload, const DrawWork& draw);

// Takes primitives out of each mesh until they have that mean area.
void simplify_meshes(Workload& workload, const Selection& selection, double pixels);

// The two below renumber draws, and act on every pass that the selection touches.

// Joins neighbouring small draws that have the same state and images.
void batch_small_draws(Workload& workload, const Selection& selection);
bool can_batch(const DrawWork& earlier, const DrawWork& later);

// Takes out depth-only draws that a colour draw repeats, and lets that one write depth.
void drop_depth_prepass(Workload& workload, const Selection& selection);

struct PrepassPair {
  DrawRef depth;
  DrawRef colour;
};
std::vector<PrepassPair> find_depth_prepass(const Workload& workload, uint32_t colour_pass);

}  // namespace tilecast::report
