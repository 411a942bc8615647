#pragma once

#include <initializer_list>
#include <string_view>
#include <vector>

#include "gpu/presets.h"
#include "report/study/frames.h"
#include "report/study/priced_frame.h"
#include "tests/report/support/sketch.h"
#include "tile_model/price.h"

namespace tilecast::report_test {

inline constexpr VkAttachmentLoadOp kLoad = VK_ATTACHMENT_LOAD_OP_LOAD;
inline constexpr VkAttachmentLoadOp kClear = VK_ATTACHMENT_LOAD_OP_CLEAR;
inline constexpr VkAttachmentLoadOp kNoLoad = VK_ATTACHMENT_LOAD_OP_DONT_CARE;
inline constexpr VkAttachmentStoreOp kStore = VK_ATTACHMENT_STORE_OP_STORE;
inline constexpr VkAttachmentStoreOp kNoStore = VK_ATTACHMENT_STORE_OP_DONT_CARE;

// A sketch analysed, edited and priced.
struct Priced {
  explicit Priced(const Sketch& sketch, std::initializer_list<std::string_view> what_ifs = {},
                  std::string_view gpu_name = "mali-g610")
      : gpu(load_gpu(gpu_name)) {
    std::vector<report::WhatIf> edits;
    for (const std::string_view text : what_ifs) edits.push_back(report::parse_what_if(text));
    workload = report::analyse_frame(sketch.frame, edits).workload;
    estimate = price(workload, gpu, cache);
  }

  report::PricedFrame frame() const { return {workload, gpu, estimate}; }

  Gpu gpu;
  Workload workload;
  PricingCache cache;
  Estimate estimate;
};

}  // namespace tilecast::report_test
