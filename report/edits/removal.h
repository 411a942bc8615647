// Taking passes and draws out of a Workload.
#pragma once

#include "report/edits/selection.h"

namespace tilecast::report {

// A blank pass has only its place and its dependencies, so that edits can be combined without
// renumbering the passes between them.
void blank_pass(PassWork& pass);
bool is_blank(const PassWork& pass);

// Later passes take over the dependencies, so that no ordering is lost.
void remove_blank_passes(Workload& workload);

enum class ErasedCells : uint8_t { kVanish, kGoToDrawBefore };

// `erased` has an element for each draw.
void erase_draws(PassWork& pass, const std::vector<bool>& erased, ErasedCells cells);

// Blanks the selected passes and erases the selected draws. What they hid stays hidden.
void drop_work(Workload& workload, const Selection& selection);

}  // namespace tilecast::report
