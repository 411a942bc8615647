#include "report/study/frame_diff.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "base/text.h"
#include "formats/format.h"
#include "report/edits/shader_edits.h"
#include "report/edits/work_items.h"
#include "report/study/pairing.h"

namespace tilecast::report {
namespace {

// A draw with no cause of its own is listed only if it moved the frame by more than this share.
constexpr double kNotableFrameShare = 0.001;
constexpr double kNotableCountShare = 0.01;

class Causes {
 public:
  void note_text(std::string_view what, std::string_view before, std::string_view after) {
    if (before != after) list.push_back(fmt::format("{} {} -> {}", what, before, after));
  }
  void note_count(std::string_view what, double before, double after,
                  std::string (*format)(double) = format_count) {
    if (std::abs(after - before) > kNotableCountShare * std::max(before, after)) {
      note_text(what, format(before), format(after));
    }
  }

  std::vector<std::string> list;
};

std::string textures_of(const Workload& workload, const WorkItem& item) {
  std::vector<std::string> textures;
  for (const ImageId id : item.images_read) {
    const Image& image = workload.images[id].image;
    textures.push_back(fmt::format("{}x{} {}{}", image.extent.width, image.extent.height,
                                   format_info(image.format).name,
                                   image.mip_levels > 1 ? " with mips" : ""));
  }
  std::ranges::sort(textures);
  return textures.empty() ? "none" : fmt::format("{}", fmt::join(textures, ", "));
}

std::string depth_losses_of(const DrawEstimate& draw) {
  const std::vector<DepthNote> notes = depth_notes(draw);
  return notes.empty() ? "none" : fmt::format("({})", describe(notes[0].cause));
}

std::vector<std::string> draw_causes(const PricedFrame& before, DrawRef from,
                                     const PricedFrame& after, DrawRef to) {
  Causes causes;
  const auto note_shader = [&](std::string_view stage, const ShaderWork& old,
                               const ShaderWork& now) {
    if (hash_of(before.workload, old) != hash_of(after.workload, now)) {
      causes.list.push_back(fmt::format("{} shader changed", stage));
    }
  };
  const PassWork& old_pass = before.workload.passes[from.pass];
  const PassWork& new_pass = after.workload.passes[to.pass];
  if (new_pass.kind == PassKind::kCompute) {
    const DispatchWork& old = old_pass.dispatches[from.index];
    const DispatchWork& now = new_pass.dispatches[to.index];
    const auto groups = [](const DispatchWork& d) {
      return double(d.groups[0]) * d.groups[1] * d.groups[2];
    };
    note_shader("compute", old.kernel, now.kernel);
    causes.note_count("workgroups", groups(old), groups(now));
  } else {
    const DrawWork& old = old_pass.draws[from.index];
    const DrawWork& now = new_pass.draws[to.index];
    const DrawEstimate& old_cost = before.estimate.passes[from.pass].draws[from.index];
    const DrawEstimate& new_cost = after.estimate.passes[to.pass].draws[to.index];
    note_shader("vertex", old.vertex, now.vertex);
    note_shader("fragment", old.fragment, now.fragment);
    causes.note_count("primitives", old.geometry.primitives, now.geometry.primitives);
    causes.note_count("quads shaded", old_cost.quads_shaded, new_cost.quads_shaded);
    causes.note_text("blending", blends(before.workload.states[old.state]) ? "on" : "off",
                     blends(after.workload.states[now.state]) ? "on" : "off");
    causes.note_text("loss of early depth", depth_losses_of(old_cost), depth_losses_of(new_cost));
    if (causes.list.empty()) {
      causes.note_count("cycles for each fragment", old_cost.fragment.cycles_per_thread,
                        new_cost.fragment.cycles_per_thread,
                        [](double cycles) { return fmt::format("{:.3g}", cycles); });
    }
  }
  causes.note_text("textures", textures_of(before.workload, work_item(before.workload, from)),
                   textures_of(after.workload, work_item(after.workload, to)));
  return std::move(causes.list);
}

std::vector<std::string> pass_causes(const PricedFrame& before, uint32_t from,
                                     const PricedFrame& after, uint32_t to) {
  const PassWork& old = before.workload.passes[from];
  const PassWork& now = after.workload.passes[to];
  Causes causes;
  causes.note_text("size", size_of(old), size_of(now));
  causes.note_text("attachments", targets_of(old), targets_of(now));
  causes.note_text("commands", std::to_string(item_count(old) + old.transfers.size()),
                   std::to_string(item_count(now) + now.transfers.size()));
  const auto note_bytes = [&](std::string_view what, double AttachmentEstimate::*bytes) {
    const auto sum = [&](const PassEstimate& pass) {
      double total = 0;
      for (const AttachmentEstimate& attachment : pass.attachments) total += attachment.*bytes;
      return total;
    };
    causes.note_count(what, sum(before.estimate.passes[from]), sum(after.estimate.passes[to]),
                      format_bytes);
  };
  note_bytes("loaded", &AttachmentEstimate::loaded_bytes);
  note_bytes("stored", &AttachmentEstimate::stored_bytes);
  return std::move(causes.list);
}

template <typename Ref>
struct Side {
  const PricedFrame& frame;
  std::vector<Ref> items;
};

double time_ms_of(const PricedFrame& frame, uint32_t pass) {
  return frame.estimate.passes[pass].time_ms;
}
double time_ms_of(const PricedFrame& frame, DrawRef ref) {
  return cost_of(frame.estimate, ref).time_ms;
}
std::string name_in(const PricedFrame& frame, uint32_t pass) {
  return frame.workload.passes[pass].name;
}
std::string name_in(const PricedFrame& frame, DrawRef ref) {
  return work_item(frame.workload, ref).name;
}

template <typename Ref>
std::vector<Change<Ref>> list_changes(const Side<Ref>& before, const Side<Ref>& after,
                                      const std::vector<uint32_t>& partners, auto causes_of) {
  const double notable_ms = kNotableFrameShare * before.frame.estimate.time_ms;
  std::vector<Change<Ref>> changes;
  std::vector<bool> paired(before.items.size());
  for (size_t i = 0; i < after.items.size(); ++i) {
    const Ref ref = after.items[i];
    Change<Ref> change{.after = ref,
                       .name = name_in(after.frame, ref),
                       .after_ms = time_ms_of(after.frame, ref),
                       .causes = {"added"}};
    if (partners[i] != kNone) {
      paired[partners[i]] = true;
      change.before = before.items[partners[i]];
      change.before_ms = time_ms_of(before.frame, *change.before);
      if (change.change_ms() == 0) continue;
      change.causes = causes_of(before.frame, *change.before, after.frame, ref);
      if (change.causes.empty() && std::abs(change.change_ms()) <= notable_ms) continue;
    }
    changes.push_back(std::move(change));
  }
  for (size_t i = 0; i < before.items.size(); ++i) {
    if (paired[i]) continue;
    const Ref ref = before.items[i];
    changes.push_back({.before = ref,
                       .name = name_in(before.frame, ref),
                       .before_ms = time_ms_of(before.frame, ref),
                       .causes = {"removed"}});
  }
  std::ranges::stable_sort(changes, std::greater(),
                           [](const Change<Ref>& change) { return std::abs(change.change_ms()); });
  return changes;
}

}  // namespace

FrameDiff diff_frames(const PricedFrame& before, const PricedFrame& after) {
  const Side<uint32_t> old_passes{before, select_frame(before.workload).passes};
  const Side<uint32_t> new_passes{after, select_frame(after.workload).passes};
  const Side<DrawRef> old_draws{before, select_frame(before.workload).draws};
  const Side<DrawRef> new_draws{after, select_frame(after.workload).draws};
  const Pairing pairing = pair_frames(before.workload, after.workload);
  FrameDiff diff{list_changes(old_passes, new_passes, pairing.passes, pass_causes),
                 list_changes(old_draws, new_draws, pairing.draws, draw_causes)};
  diff.unchanged_draws =
      new_draws.items.size() -
      std::ranges::count_if(diff.draws, [](const auto& c) { return c.after.has_value(); });
  return diff;
}

}  // namespace tilecast::report
