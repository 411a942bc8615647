// What `tilecast gpus` prints.
#pragma once

#include <string>

#include "gpu/gpu.h"
#include "report/output/page.h"

namespace tilecast::report {

// All presets and SoCs, with how much of each is known.
std::string gpu_list_text(const Style& style);
std::string gpu_list_json();

// Every value that one GPU uses, with where it came from.
std::string gpu_text(const Gpu& gpu, const Style& style);
std::string gpu_json(const Gpu& gpu);

}  // namespace tilecast::report
