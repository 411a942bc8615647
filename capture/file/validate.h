#pragma once

#include "capture/frame/frame.h"

namespace tilecast {

// Throws InputError for a frame that is inconsistent or past a limit of capture_limits.h. In one
// that passes:
// - Every id and index is inside its table. It may be kNone, except for Draw::state,
//   Dispatch::shader, ImageView::image, Attachment::view, AttachmentClear::attachment and
//   Frame::presented. Shaders are of the stage that they are used for.
// - A pass holds only commands of its kind. A render pass has a subpass, its draws and clears are
//   in order, and a dependency names an earlier pass.
// - Images are not empty, sample counts are powers of two, and a view lies inside its image and
//   has no `mips` or one for each level.
// - Topologies, comparisons, stencil operations, swizzles and address modes are Vulkan's own.
//
// Three things that robust access allows are completed in place: a draw gets an empty range for a
// vertex binding that it lacks, a state gets a blend entry that writes nothing for a colour that it
// lacks, and a render area is cut to its attachments.
//
// Formats, and the sizes of blobs and of buffer ranges, are not checked: reads of blobs are
// clamped.
void validate_frame(Frame& frame);

}  // namespace tilecast
