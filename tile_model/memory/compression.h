// Lossless framebuffer compression: AFBC, UBWC, PVRIC and Apple's. The Workload says how well an
// image's pixels compress; these rules say whether this GPU does it.
#pragma once

#include <vector>

#include "frontend/workload/workload.h"
#include "gpu/gpu.h"
#include "tile_model/estimate.h"

namespace tilecast {

CompressionLoss compression_loss(const Image& image, const FramebufferCompression& hardware);

// Bytes in memory over raw bytes.
double stored_share(CompressionLoss loss, double compressed_share,
                    const FramebufferCompression& hardware);

// The same for each image of the frame.
std::vector<float> stored_shares(const Workload& workload, const FramebufferCompression& hardware);

}  // namespace tilecast
