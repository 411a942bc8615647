// Analyses a captured frame once, and prices it on each GPU named.
#include <cstdio>
#include <exception>

#include "capture/file/capture_file.h"
#include "frontend/analysis/analyse.h"
#include "gpu/presets.h"
#include "tile_model/price.h"

int main(int argc, char** argv) try {
  if (argc < 3) {
    std::fputs("usage: price_frame CAPTURE.tcap GPU...\n", stderr);
    return 2;
  }
  const tilecast::Workload workload = tilecast::analyse(tilecast::CaptureFile(argv[1]).frame(0));
  tilecast::PricingCache cache;
  for (int i = 2; i < argc; ++i) {
    const tilecast::Estimate estimate =
        tilecast::price(workload, tilecast::load_gpu(argv[i]), cache);
    std::printf("%s %.4f ms\n", argv[i], estimate.time_ms);
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
