// The parts of the inspector that need no state.
#pragma once

#include "report/study/priced_frame.h"

namespace tilecast::gui {

void draw_funnels(const DrawWork& work, const DrawEstimate& draw);
void draw_depth_notes(const DrawEstimate& draw);
void draw_pipeline_state(const Workload& workload, const DrawWork& work);
void draw_images(const Workload& workload, std::string_view title,
                 const std::vector<ImageId>& images);

void draw_pass_phases(const PassEstimate& pass);
void draw_attachments(const Workload& workload, const PassWork& work, const PassEstimate& pass);

}  // namespace tilecast::gui
