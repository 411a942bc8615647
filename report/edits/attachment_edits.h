// Edits of what render passes load, clear and store. None renumbers passes or draws.
#pragma once

#include "report/edits/selection.h"

namespace tilecast::report {

// Stops storing what nothing reads before it is overwritten, in a frame that repeats.
void discard_unread_stores(Workload& workload, const Selection& selection);

// Turns a clear into the load operation of the pass that follows it: a clear of a whole image, a
// pass that only clears, or a clear command ahead of a pass's first draw. A pass that is left with
// nothing to do becomes blank.
void fold_clears(Workload& workload, const Selection& selection);

// Stops loading what a pass overwrites or never looks at, and storing what it does not change.
void trim_attachments(Workload& workload, const Selection& selection);
AttachmentWork trimmed_attachment(const Workload& workload, const PassWork& pass, uint32_t index);

}  // namespace tilecast::report
