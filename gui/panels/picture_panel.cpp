#include "gui/panels/picture_panel.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "gui/widgets/bars.h"
#include "gui/widgets/slider.h"
#include "gui/widgets/text.h"

namespace tilecast::gui {
namespace {

constexpr float kMostMagnification = 64;
constexpr float kMagnificationPerNotch = 1.25F;
constexpr float kLeastGridPitch = 4;
constexpr float kTileListHeight = 118;

// Where the framebuffer's pixels are on the screen. A flipped picture has a negative scale in y.
struct Placement {
  ImVec2 extent;
  ImVec2 origin;
  ImVec2 scale;

  ImVec2 at(float x, float y) const { return origin + ImVec2(x, y) * scale; }
  ImVec2 at(VkOffset2D pixel) const { return at(pixel.x, pixel.y); }
  std::optional<VkOffset2D> pixel_under(ImVec2 point) const {
    const ImVec2 pixel = (point - origin) / scale;
    if (!ImRect({0, 0}, extent).Contains(pixel)) return std::nullopt;
    return VkOffset2D{static_cast<int>(pixel.x), static_cast<int>(pixel.y)};
  }
};

void choose_pictured_pass(Session& session, uint32_t shown) {
  const std::vector<PassWork>& passes = session.snapshot()->workload->passes;
  const auto title = [&](uint32_t pass) { return fmt::format("{}  {}", pass, passes[pass].name); };
  const ImVec2 corner = ImGui::GetCursorScreenPos() + ImGui::GetStyle().FramePadding;
  const float width = std::clamp(ImGui::GetContentRegionAvail().x - px(290), px(100), px(320));
  ImGui::SetNextItemWidth(width);
  if (ImGui::BeginCombo("##pass", "", ImGuiComboFlags_HeightLarge)) {
    for (uint32_t pass = 0; pass < passes.size(); ++pass) {
      if (passes[pass].kind != PassKind::kRender) continue;
      if (selectable_text(pass, title(pass), pass == shown)) session.select_pass(pass);
    }
    ImGui::EndCombo();
  }
  explain("The pass whose target is shown, as later passes into the same image leave it.");
  paint_text(corner, width - px(34), title(shown));
}

void draw_picture_tools(PictureState& state, Session& session, uint32_t pass) {
  choose_pictured_pass(session, pass);
  same_line_if_room(px(136));
  ImGui::SetNextItemWidth(px(136));
  if (ImGui::BeginCombo("##overlay", overlay_kinds()[state.overlay_kind].title,
                        ImGuiComboFlags_HeightLarge)) {
    for (size_t kind = 0; kind < overlay_kinds().size(); ++kind) {
      if (ImGui::Selectable(overlay_kinds()[kind].title, kind == state.overlay_kind))
        state.overlay_kind = kind;
      explain(overlay_kinds()[kind].help);
    }
    ImGui::Separator();
    ImGui::SetNextItemWidth(px(120));
    slider("##opacity", state.opacity, {}, "opacity %.2f");
    ImGui::EndCombo();
  }
  same_line_if_room(px(60));
  ImGui::Checkbox("Tiles", &state.shows_grid);
  const VkExtent2D tile = tile_extent(session.snapshot()->estimate.passes[pass].layout);
  explain(
      fmt::format("This GPU's grid of {}×{} pixels for the pass. Scroll to zoom, and drag to pan.",
                  tile.width, tile.height));
  same_line_if_room(px(54));
  ImGui::Checkbox("Flip", &state.flipped);
  explain("Upside down, for programs that draw as OpenGL does.");
}

// The last item is the view, and the pointer zooms and pans it.
Placement place_picture(PictureState& state, const ImRect& view, ImVec2 extent) {
  const ImGuiIO& io = ImGui::GetIO();
  const ImVec2 fit = view.GetSize() / extent;
  const auto size = [&] {
    return extent * ImVec2(1, state.flipped ? -1 : 1) * std::min(fit.x, fit.y) * state.zoom;
  };
  if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
    const ImVec2 offset = io.MousePos - view.GetCenter();
    const ImVec2 pointed = state.centre + offset / size();
    state.zoom = std::clamp(state.zoom * std::pow(kMagnificationPerNotch, io.MouseWheel), 1.0F,
                            kMostMagnification);
    state.centre = pointed - offset / size();
  }
  if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left))
    state.centre -= io.MouseDelta / size();
  const ImVec2 margin =
      ImMin({0.5F, 0.5F}, view.GetSize() / ImVec2(size().x, std::abs(size().y)) / 2);
  state.centre = ImClamp(state.centre, margin, ImVec2(1, 1) - margin);
  return {extent, view.GetCenter() - state.centre * size(), size() / extent};
}

void draw_grid(const Placement& place, VkExtent2D tile) {
  constexpr ImU32 kGridColour = rgb(0xFFFFFF, 60);
  if (tile.width * place.scale.x < px(kLeastGridPitch)) return;
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  for (uint32_t x = 0; x <= place.extent.x; x += tile.width)
    canvas.AddLine(ImFloor(place.at(x, 0)), ImFloor(place.at(x, place.extent.y)), kGridColour);
  for (uint32_t y = 0; y <= place.extent.y; y += tile.height)
    canvas.AddLine(ImFloor(place.at(0, y)), ImFloor(place.at(place.extent.x, y)), kGridColour);
}

void draw_tile_box(const Placement& place, const VkRect2D& tile, ImU32 colour) {
  const ImVec2 one = place.at(tile.offset);
  const ImVec2 other =
      place.at(tile.offset.x + tile.extent.width, tile.offset.y + tile.extent.height);
  ImGui::GetWindowDrawList()->AddRect(ImMin(one, other), ImMax(one, other), IM_COL32_BLACK, 0, 0,
                                      px(4));
  ImGui::GetWindowDrawList()->AddRect(ImMin(one, other), ImMax(one, other), colour, 0, 0, px(2));
}

void draw_outline(PictureState& state, const Session& session, const Placement& place,
                  uint32_t pass) {
  const Snapshot& now = *session.snapshot();
  const auto& segments =
      state.outline.get({{now.workload_serial, pass}, session.focus_serial()}, [&] {
        const Focus& focus = session.focus();
        std::vector<uint32_t> draws;
        for (const report::DrawRef ref : focus.marked.draws) {
          if (ref.pass == pass && !focus.marked.has_pass(pass)) draws.push_back(ref.index);
        }
        if (draws.empty() && focus.item && focus.pass == pass) draws.push_back(*focus.item);
        return outline(*now.workload->passes[pass].grid, draws);
      });
  const auto within = [&](VkOffset2D corner) {
    return ImFloor(place.at(std::min<float>(corner.x, place.extent.x),
                            std::min<float>(corner.y, place.extent.y)));
  };
  for (const auto& [from, to] : segments) {
    const ImRect line(ImMin(within(from), within(to)) - px(1, 1),
                      ImMax(within(from), within(to)) + px(1, 1));
    ImGui::GetWindowDrawList()->AddRectFilled(line.Min, line.Max, rgb(0x3DF5FF));
  }
}

void draw_captured_image(PictureState& state, Session& session, const Placement& place,
                         uint32_t pass, const UploadTexture& upload) {
  const SharedSnapshot now = session.snapshot();
  const PictureState::PassKey key{now->frame_serial, pass};
  const report::Picture* picture = state.picture.get(
      session.jobs(), key, 0, [now, pass] { return report::pass_picture(*now->frame, pass); });
  const ImVec2 corner = place.at(place.extent.x, place.extent.y);
  if (picture == nullptr || picture->rgba.empty())
    return ImGui::GetWindowDrawList()->AddRectFilled(place.origin, corner, kRaised);
  ImGui::GetWindowDrawList()->AddImage(
      state.texture.get(key, [&] { return upload(*picture); }).get(), place.origin, corner);
}

void draw_heat(const Overlay& overlay, const Placement& place, float opacity) {
  if (!overlay.texture) return;
  const ImVec2 cells = ImVec2(overlay.map.columns, overlay.map.rows) * kCellSidePx;
  // Units are told apart by hue alone, so less of the picture may show through them.
  if (!overlay.units.empty()) opacity = std::cbrt(opacity);
  const ImVec2 covered = ImMin(cells, place.extent);
  ImGui::GetWindowDrawList()->AddImage(overlay.texture.get(), place.origin,
                                       place.at(covered.x, covered.y), {0, 0}, covered / cells,
                                       ImColor(1.0F, 1.0F, 1.0F, opacity));
}

void list_tile_draws(PictureState& state, Session& session, uint32_t pass, const VkRect2D& tile) {
  const SharedSnapshot now = session.snapshot();
  const PassWork& work = now->workload->passes[pass];
  const auto& shares = state.tile_draws.get({{now->serial, pass}, session.focus_serial()}, [&] {
    return draws_in(work, now->estimate.passes[pass], tile);
  });
  text(fmt::format("Tile at {}, {}", tile.offset.x, tile.offset.y), kText, Font::kBold);
  ImGui::SameLine();
  text(fmt::format("{}×{} pixels, {}", tile.extent.width, tile.extent.height,
                   report::count_of(shares.size(), "draw")),
       kFaint);
  ImGui::SameLine(ImGui::GetContentRegionMax().x - px(50));
  if (ImGui::SmallButton("Close")) session.select({pass, session.focus().item});
  if (!ImGui::BeginTable(
          "tile", 4, ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX))
    return;
  for (const float width : {42, 0, 100, 56}) {
    ImGui::TableSetupColumn(
        "", width > 0 ? ImGuiTableColumnFlags_WidthFixed : ImGuiTableColumnFlags_WidthStretch,
        px(width));
  }
  for_visible_rows(shares.size(), [&](size_t row) {
    const report::DrawRef ref{pass, shares[row].draw};
    if (selectable_row(row, session.focus().draw() == ref)) session.select_draw(ref);
    text(report::number_of(ref), kFaint);
    ImGui::TableNextColumn();
    fitted(work.draws[ref.index].name);
    ImGui::TableNextColumn();
    unit_label(report::cost_of(now->estimate, ref).bottleneck);
    ImGui::TableNextColumn();
    right_aligned(format_ms(shares[row].time_ms));
    explain("The draw's fragment time in this tile.");
  });
  ImGui::EndTable();
}

}  // namespace

void draw_picture(PictureState& state, Session& session, const UploadTexture& upload) {
  const SharedSnapshot now = session.snapshot();
  const std::optional<uint32_t> pictured = pictured_pass(now->priced(), session.focus().pass);
  if (!pictured) return placeholder("This frame renders no picture.");
  const uint32_t pass = *pictured;
  const PassWork& work = now->workload->passes[pass];
  const PassEstimate& estimate = now->estimate.passes[pass];
  draw_picture_tools(state, session, pass);
  const Overlay& overlay = state.overlay.get({{now->serial, pass}, state.overlay_kind}, [&] {
    return make_overlay(heatmap(work, estimate), state.overlay_kind, upload);
  });
  draw_legend(overlay, state.overlay_kind);

  const auto picked = session.focus().pass == pass ? session.focus().pixel : std::nullopt;
  const ImVec2 room = ImGui::GetContentRegionAvail() - px(0, picked ? kTileListHeight : 0);
  const bool clicked = ImGui::InvisibleButton("picture", ImMax(room, {1, 1})) &&
                       ImLengthSqr(ImGui::GetMouseDragDelta()) == 0;
  const ImRect view(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
  const VkExtent2D extent = framebuffer_extent(*now->workload, work);
  const Placement place = place_picture(state, view, ImVec2(extent.width, extent.height));
  const auto pointed =
      ImGui::IsItemHovered() ? place.pixel_under(ImGui::GetMousePos()) : std::nullopt;

  ImGui::GetWindowDrawList()->AddRectFilled(view.Min, view.Max, kGround);
  ImGui::PushClipRect(view.Min, view.Max, true);
  draw_captured_image(state, session, place, pass, upload);
  draw_heat(overlay, place, state.opacity);
  if (state.shows_grid) draw_grid(place, tile_extent(estimate.layout));
  draw_outline(state, session, place, pass);
  if (pointed) draw_tile_box(place, tile_at(estimate.layout, *pointed), kAccent);
  if (picked) draw_tile_box(place, tile_at(estimate.layout, *picked), IM_COL32_WHITE);
  ImGui::PopClipRect();
  if (pointed && !ImGui::IsItemActive()) {
    const Tooltip tooltip;
    describe_cell(overlay.map, *pointed);
  }
  if (picked) list_tile_draws(state, session, pass, tile_at(estimate.layout, *picked));
  if (!clicked || !pointed) return;
  const std::vector<DrawShare> shares =
      draws_in(work, estimate, tile_at(estimate.layout, *pointed));
  session.select({pass, shares.empty() ? std::nullopt : std::optional(shares[0].draw), pointed});
}

}  // namespace tilecast::gui
