// The panels around an open frame, and the splitters between them.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "gui/model/settings.h"
#include "gui/panels/advice_panel.h"
#include "gui/panels/compare_panel.h"
#include "gui/panels/gpu_panel.h"
#include "gui/panels/graph_panel.h"
#include "gui/panels/inspector/inspector.h"
#include "gui/panels/picture_panel.h"
#include "gui/panels/summary.h"
#include "gui/panels/timeline_panel.h"
#include "gui/panels/tree_panel.h"
#include "gui/panels/what_if_panel.h"

namespace tilecast::gui {

// The first three share the middle of the window, and the rest its right side.
enum class Tab : uint8_t { kPicture, kGraph, kCompare, kAdvice, kInspector, kGpu, kWhatIfs };
inline constexpr std::array kTabTitles = {"Picture",   "Pass graph", "Compare", "Advice",
                                          "Inspector", "GPU",        "What-ifs"};

struct Workspace {
  Tab middle = Tab::kPicture;
  Tab side = Tab::kAdvice;
  bool middle_is_enlarged = false;
  bool side_is_requested = false;  // at the start, so the first selection leaves it in front
  uint64_t focus_serial = 0;

  SummaryState summary;
  TreeState tree;
  TimelineState timeline;
  PictureState picture;
  GraphState graph;
  CompareState compare;
  AdviceState advice;
  InspectorState inspector;
  GpuEditorState gpu_editor;
  WhatIfState what_ifs;

  void show(Tab tab) { (tab < Tab::kAdvice ? middle : side) = tab; }
};

// Brings a tab, a page of the inspector or a heatmap to the front by its name, such as "gpu",
// "shaders" or "overdraw". Throws InputError for any other.
void show_by_name(Workspace& workspace, std::string_view name);

void draw_workspace(Workspace& workspace, Session& session, Settings& settings,
                    const UploadTexture& upload, const ImRect& area);

}  // namespace tilecast::gui
