// Pieces that several pages have.
#pragma once

#include <string>
#include <vector>

#include "report/advice/frame_report.h"
#include "report/output/page.h"

namespace tilecast::report {

// "cube.tcap, frame 10"
std::string frame_title(std::string_view input, const Workload& workload);

// "with fp16, msaa=4"; empty if there is none.
std::string what_if_remark(const std::vector<std::string>& what_ifs);

// "4 cores, 1000 MHz, 17.1 GB/s"
std::string gpu_summary(const Gpu& gpu);

// "12 draws, 1280x720" and "2.40k prims, 310k px"
std::string contents_of(const PassWork& pass);
std::string contents_of(const Workload& workload, DrawRef ref);

Cell unit_cell(Unit unit);

// Unit by unit, on a scale where `full_ms` fills the width.
Cell cost_bar(const Page& page, const Cost& cost, double full_ms, uint32_t width);

// Red for more and green for less.
Cell change_cell(double change_ms);

// "+12%"
std::string format_growth(double before, double after);

// "1.84 ms, 33.2 MB"
std::string savings_of(const Finding& finding);

// The facts at the head of a report, as rows of a name and a text.
Table summary_table(const FrameReport& report);

}  // namespace tilecast::report
