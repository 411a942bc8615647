// Edits of how the selected draws read the selected images. With no images selected they act on
// all textures that the frame does not write. They rescale the measured cache behaviour.
#pragma once

#include "report/edits/selection.h"

namespace tilecast::report {

enum class TextureFilter : uint8_t { kNearest, kBilinear, kTrilinear };

// Selected images that are drawn to change as attachments too.
void set_texture_format(Workload& workload, const Selection& selection, VkFormat format);

// None of the filters is anisotropic.
void set_texture_filter(Workload& workload, const Selection& selection, TextureFilter filter);

void add_mipmaps(Workload& workload, const Selection& selection);
void remove_mipmaps(Workload& workload, const Selection& selection);

// Takes away the usage and layout flags that rule out framebuffer compression, where the frame
// does not use the image as storage.
void allow_compression(Workload& workload, const Selection& selection);

}  // namespace tilecast::report
