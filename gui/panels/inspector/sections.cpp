#include "gui/panels/inspector/sections.h"

#include <fmt/core.h>

#include <array>
#include <vector>

#include "base/text.h"
#include "gui/panels/inspector/state_names.h"
#include "gui/widgets/bars.h"
#include "gui/widgets/text.h"

namespace tilecast::gui {
namespace {

constexpr ImU32 kPlainBar = rgb(0x6C7A94);

Bar count_bar(const char* name, double count, const char* help) {
  return {name, count, format_count(count), kPlainBar, help};
}

void name_image(const Workload& workload, ImageId id) {
  const Image& image = workload.images[id].image;
  fitted(image.name.empty() ? fmt::format("image {}", id) : image.name);
  fitted(describe_image(image), kFaint, Font::kSmall);
}

}  // namespace

void draw_funnels(const DrawWork& work, const DrawEstimate& draw) {
  const GeometryCounts& geometry = work.geometry;
  const double in_view = geometry.primitives - geometry.outside_view;
  section("Primitives", "What is left after each test.");
  bar_chart(
      "primitives",
      std::array{count_bar("submitted", geometry.primitives, "As input assembly counts them."),
                 count_bar("in view", in_view, "Not outside the frustum or the scissor."),
                 count_bar("not culled", in_view - geometry.facing_away, "Not facing away."),
                 count_bar("rasterised", geometry.rasterised, "Large enough to reach a sample.")});
  const QuadCounts& quads = work.fragments.quads;
  section("Fragments, in quads of 2×2", "Quads that are shaded and not visible are wasted work.");
  bar_chart(
      "quads",
      std::array{count_bar("rasterised", quads.rasterised, "With some coverage."),
                 count_bar("pass depth", quads.depth_passed,
                           "Pass depth and stencil tests, in draw order."),
                 count_bar("shaded", draw.quads_shaded, "Run the fragment shader on this GPU."),
                 count_bar("visible", quads.visible, "Not hidden by a later opaque draw.")});
}

void draw_depth_notes(const DrawEstimate& draw) {
  section("Early depth",
          "Whether the draw keeps early depth tests and hidden-surface removal on this GPU.");
  const std::vector<report::DepthNote> notes = report::depth_notes(draw);
  if (notes.empty()) wrapped("Nothing is lost.", kGood);
  for (const report::DepthNote& note : notes)
    wrapped(fmt::format("It {}, as {}.", note.effect, describe(note.cause)), kBad);
}

void draw_pipeline_state(const Workload& workload, const DrawWork& work) {
  const DrawState& state = workload.states[work.state];
  section("State", "The fixed-function state that the draw saw.");
  const Facts facts("state");
  if (!state.pipeline_name.empty()) facts.add("Pipeline", state.pipeline_name);
  if (work.label != kNone) facts.add("Label", workload.labels[work.label]);
  facts.add("Command", fmt::format("{}{}, {}", work.indirect ? "indirect, " : "",
                                   report::count_of(work.sub_draws, "draw"),
                                   report::count_of(work.instances, "instance")));
  facts.add("Topology", topology_name(state.topology));
  facts.add("Culling", culling_name(state.raster.cull_mode));
  facts.add("Depth", describe_depth(state.depth_stencil));
  facts.add("Blending", describe_blending(state));
  facts.add("Samples", fmt::format("{}{}", state.raster.samples,
                                   state.raster.alpha_to_coverage ? ", alpha to coverage" : ""));
  facts.add("Viewport", fmt::format("{:g}×{:g} at {:g}, {:g}", state.viewport.width,
                                    state.viewport.height, state.viewport.x, state.viewport.y));
}

void draw_images(const Workload& workload, std::string_view title,
                 const std::vector<ImageId>& images) {
  if (images.empty()) return;
  section(title, "Each with its size, format and mip levels.");
  for (const ImageId image : images) name_image(workload, image);
}

void draw_pass_phases(const PassEstimate& pass) {
  section("Time by queue", "The pass's work on each queue, if it had the GPU to itself.");
  std::vector<Bar> bars;
  for (size_t queue = 0; queue < kQueueCount; ++queue) {
    const Phase& phase = pass.phases[queue];
    if (phase.work_ms <= 0) continue;
    const std::string name(queue_name(static_cast<Queue>(queue)));
    const Unit limit = phase.limiting.largest();
    bars.push_back({name, phase.work_ms, format_ms(phase.work_ms), colour_of(limit),
                    fmt::format("Mostly limited by {}.", unit_name(limit))});
    if (phase.bubble_ms > 0) {
      bars.push_back({name + " bubble", phase.bubble_ms, format_ms(phase.bubble_ms), kPlainBar,
                      "The queue stood idle before it, held by a barrier."});
    }
  }
  bar_chart("phases", bars, pass.time_ms);
}

void draw_attachments(const Workload& workload, const PassWork& work, const PassEstimate& pass) {
  if (pass.attachments.empty()) return;
  section("Attachments", "The DRAM bytes of each load and store operation.");
  for (size_t i = 0; i < pass.attachments.size(); ++i) {
    const AttachmentWork& attachment = work.attachments[i];
    const AttachmentEstimate& cost = pass.attachments[i];
    name_image(workload, attachment.image);
    wrapped(fmt::format("{}: {} read; {}: {} written", load_name(attachment.load),
                        format_bytes(cost.loaded_bytes), store_name(attachment.store),
                        format_bytes(cost.stored_bytes)),
            kText, Font::kSmall);
    if (cost.uncompressed != CompressionLoss::kNone && cost.loaded_bytes + cost.stored_bytes > 0) {
      wrapped(fmt::format("Not compressed, as {}.", describe(cost.uncompressed)), kBad,
              Font::kSmall);
    }
    ImGui::Spacing();
  }
}

}  // namespace tilecast::gui
