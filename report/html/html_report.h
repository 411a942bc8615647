#pragma once

#include <string>

#include "report/advice/frame_report.h"

namespace tilecast::report {

// One file with no scripts and no links: summary, picture, advice, timeline, passes, heatmaps and
// draws. The picture is the frame's as captured, whatever the what-ifs.
std::string html_report(const FrameReport& report, const Frame& frame);

}  // namespace tilecast::report
