// Edits of how a frame is divided into passes, and of the barriers between them. None renumbers
// passes: one whose work has moved becomes blank.
#pragma once

#include "report/edits/selection.h"

namespace tilecast::report {

struct MergeableRun {
  std::vector<uint32_t> passes;  // two or more render passes, with at most uploads between them
  bool reads_tile = false;       // some read what earlier ones drew, each pixel only its own
};

// Selected passes of one size that go on drawing into the same attachments, or read them pixel for
// pixel.
std::vector<MergeableRun> find_mergeable_runs(const Workload& workload, const Selection& selection);

// Makes each such run one pass, with subpasses where needed, in the place of its last. Uploads move
// ahead of it, and what only the run reads is no longer stored.
void merge_passes(Workload& workload, const Selection& selection);

// Lets the render pass ahead of a selected resolve or whole copy write the destination itself.
void fold_copies(Workload& workload, const Selection& selection);

// Lets the selected passes' geometry start while earlier fragments are still being shaded, unless
// their vertex shaders read an image that the frame writes.
void relax_barriers(Workload& workload, const Selection& selection);
bool holds_geometry_for_fragments(const Dependency& dependency);

}  // namespace tilecast::report
