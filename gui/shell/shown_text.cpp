#include "gui/shell/shown_text.h"

#include <fmt/core.h>
#include <imgui_internal.h>

#include <array>
#include <cmath>
#include <map>
#include <utility>

namespace tilecast::gui {
namespace {

struct FontGlyph {
  const ImFont* font = nullptr;
  const ImFontGlyph* glyph = nullptr;
};

// By the corner of their place in the atlas.
std::map<std::pair<float, float>, FontGlyph> visible_glyphs() {
  std::map<std::pair<float, float>, FontGlyph> glyphs;
  for (const ImFont* face : ImGui::GetIO().Fonts->Fonts) {
    for (const ImFontGlyph& glyph : face->Glyphs) {
      if (glyph.Visible) glyphs.try_emplace({glyph.U0, glyph.V0}, FontGlyph{face, &glyph});
    }
  }
  return glyphs;
}

class TextRuns {
 public:
  void add(ImVec2 corner, const FontGlyph& shape) {
    constexpr float kTolerance = 0.05F;
    constexpr int kMostSpaces = 2;
    const ImVec2 pen = corner - ImVec2(shape.glyph->X0, shape.glyph->Y0);
    // Spaces leave no glyph, only their gap.
    const float gap = (pen.x - end_.x) / shape.font->GetCharAdvance(' ');
    const int spaces = std::lround(gap);
    if (shape.font == font_ && std::abs(pen.y - end_.y) < kTolerance && spaces >= 0 &&
        spaces <= kMostSpaces && std::abs(gap - spaces) < kTolerance) {
      run_.append(spaces, ' ');
    } else {
      end_run();
      start_ = pen;
      font_ = shape.font;
    }
    std::array<char, 5> letter{};
    run_ += ImTextCharToUtf8(letter.data(), shape.glyph->Codepoint);
    end_ = pen + ImVec2(shape.glyph->AdvanceX, 0);
  }

  std::string finish() && {
    end_run();
    return std::move(lines_);
  }

 private:
  void end_run() {
    if (run_.empty()) return;
    lines_ += fmt::format("{:.0f} {:.0f} {}\n", (start_.x + end_.x) / 2,
                          start_.y + font_->FontSize / 2, run_);
    run_.clear();
  }

  std::string lines_;
  std::string run_;
  const ImFont* font_ = nullptr;
  ImVec2 start_;
  ImVec2 end_;
};

}  // namespace

std::string shown_text(const ImDrawData& frame) {
  const auto glyphs = visible_glyphs();
  TextRuns runs;
  for (int index = 0; index < frame.CmdListsCount; ++index) {
    const ImDrawList& list = *frame.CmdLists[index];
    for (const ImDrawCmd& command : list.CmdBuffer) {
      if (command.TextureId != ImGui::GetIO().Fonts->TexID) continue;
      for (uint32_t i = 0; i < command.ElemCount; i += 3) {
        const ImDrawVert& corner =
            list.VtxBuffer[command.VtxOffset + list.IdxBuffer[command.IdxOffset + i]];
        const auto found = glyphs.find({corner.uv.x, corner.uv.y});
        if (found == glyphs.end()) continue;
        if (ImRect(command.ClipRect).Contains(corner.pos + ImVec2(1, 1)))
          runs.add(corner.pos, found->second);
        i += 3;  // a glyph is two triangles
      }
    }
  }
  return std::move(runs).finish();
}

}  // namespace tilecast::gui
