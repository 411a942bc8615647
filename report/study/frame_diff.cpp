#include "report/study/frame_diff.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <functional>
#include <unordered_map>

#include "base/text.h"
#include "formats/format.h"
#include "report/edits/shader_edits.h"
#include "report/edits/work_items.h"

namespace tilecast::report {
namespace {

// A draw with no cause of its own is listed only if it moved the frame by more than this share.
constexpr double kNotableFrameShare = 0.001;
constexpr double kNotableCountShare = 0.01;

// For each item, its keys from the strictest to the loosest.
using KeyLadders = std::vector<std::vector<std::string>>;

// For each item after, its partner before or kNone. Items with equal keys pair up in order.
std::vector<uint32_t> pair_up(const KeyLadders& before, const KeyLadders& after) {
  std::vector<uint32_t> partners(after.size(), kNone);
  std::vector<bool> taken(before.size());
  for (size_t rung = 0; !after.empty() && rung < after[0].size(); ++rung) {
    std::unordered_map<std::string_view, std::deque<uint32_t>> waiting;
    for (uint32_t i = 0; i < before.size(); ++i) {
      if (!taken[i]) waiting[before[i][rung]].push_back(i);
    }
    for (size_t i = 0; i < after.size(); ++i) {
      const auto alike = waiting.find(after[i][rung]);
      if (partners[i] != kNone || alike == waiting.end() || alike->second.empty()) continue;
      taken[partners[i] = alike->second.front()] = true;
      alike->second.pop_front();
    }
  }
  return partners;
}

uint64_t hash_of(const Workload& workload, const ShaderWork& work) {
  return work.shader == kNone ? 0 : workload.shaders[work.shader].hash;
}

std::string targets_of(const PassWork& pass) {
  std::vector<std::string> targets;
  for (const AttachmentWork& attachment : pass.attachments) {
    targets.emplace_back(format_info(attachment.format).name);
    if (attachment.samples > 1) targets.back() += fmt::format(" x{}", attachment.samples);
  }
  return fmt::format("{}", fmt::join(targets, "+"));
}

std::string size_of(const PassWork& pass) {
  return fmt::format("{}x{}", pass.area.extent.width, pass.area.extent.height);
}

KeyLadders pass_keys(const Workload& workload) {
  KeyLadders keys;
  for (const PassWork& pass : workload.passes) {
    uint64_t contents = pass.transfers.size();
    for (const DrawWork& draw : pass.draws) {
      contents += hash_of(workload, draw.fragment) * (draw.geometry.vertices | 1);
    }
    for (const DispatchWork& dispatch : pass.dispatches) contents += hash_of(workload, dispatch.kernel);
    const std::string shape = fmt::format("{} {} {}", kind_name(pass.kind), size_of(pass), targets_of(pass));
    const std::string name = fmt::format("{} {}", kind_name(pass.kind), pass.name);
    const std::string work = fmt::format("{} {}", kind_name(pass.kind), contents);
    keys.push_back({name + shape + work, name + shape, name, shape + work, work, shape});
  }
  return keys;
}

// `pass_ids` gives passes that were paired the same id.
KeyLadders draw_keys(const Workload& workload, std::span<const DrawRef> items,
                     std::span<const uint32_t> pass_ids) {
  KeyLadders keys;
  for (const DrawRef ref : items) {
    const PassWork& pass = workload.passes[ref.pass];
    const WorkItem item = work_item(workload, ref);
    const DrawWork none;
    const DrawWork& draw = pass.draws.empty() ? none : pass.draws[ref.index];
    const std::string place = fmt::format("{}\n", pass_ids[ref.pass]);
    const std::string name = fmt::format("{} {}\n", kind_name(pass.kind), item.name);
    const std::string code =
        fmt::format("{} {}\n", hash_of(workload, item.shader), hash_of(workload, draw.vertex));
    const std::string mesh = fmt::format("{} {}\n", kind_name(pass.kind), draw.geometry.vertices);
    const std::string same = fmt::format("{}{}{}{} {}\n", name, code, mesh,
                                         draw.fragments.samples_rasterised, draw.geometry.rasterised);
    const auto join = [](const auto&... parts) { return (std::string() + ... + parts); };
    keys.push_back({join(place, same, std::to_string(ref.index)), join(place, same), same,
                    join(place, name, code, mesh), join(place, name, mesh), join(place, name),
                    join(name, code, mesh), join(place, code, mesh),
                    join(place, code, std::to_string(ref.index)),
                    join(place, mesh, std::to_string(ref.index))});
  }
  return keys;
}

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
  const auto note_shader = [&](std::string_view stage, const ShaderWork& old, const ShaderWork& now) {
    if (hash_of(before.workload, old) != hash_of(after.workload, now)) {
      causes.list.push_back(fmt::format("{} shader changed", stage));
    }
  };
  const PassWork& old_pass = before.workload.passes[from.pass];
  const PassWork& new_pass = after.workload.passes[to.pass];
  if (new_pass.kind == PassKind::kCompute) {
    const DispatchWork& old = old_pass.dispatches[from.index];
    const DispatchWork& now = new_pass.dispatches[to.index];
    const auto groups = [](const DispatchWork& d) { return double(d.groups[0]) * d.groups[1] * d.groups[2]; };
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

double time_ms_of(const PricedFrame& frame, uint32_t pass) { return frame.estimate.passes[pass].time_ms; }
double time_ms_of(const PricedFrame& frame, DrawRef ref) { return cost_of(frame.estimate, ref).time_ms; }
std::string name_in(const PricedFrame& frame, uint32_t pass) { return frame.workload.passes[pass].name; }
std::string name_in(const PricedFrame& frame, DrawRef ref) { return work_item(frame.workload, ref).name; }

template <typename Ref>
std::vector<Change<Ref>> list_changes(const Side<Ref>& before, const Side<Ref>& after,
                                      const std::vector<uint32_t>& partners, auto causes_of) {
  const double notable_ms = kNotableFrameShare * before.frame.estimate.time_ms;
  std::vector<Change<Ref>> changes;
  std::vector<bool> paired(before.items.size());
  for (size_t i = 0; i < after.items.size(); ++i) {
    const Ref ref = after.items[i];
    Change<Ref> change{.after = ref, .name = name_in(after.frame, ref),
                       .after_ms = time_ms_of(after.frame, ref), .causes = {"added"}};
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
    changes.push_back({.before = ref, .name = name_in(before.frame, ref),
                       .before_ms = time_ms_of(before.frame, ref), .causes = {"removed"}});
  }
  std::ranges::stable_sort(changes, std::greater(),
                           [](const Change<Ref>& change) { return std::abs(change.change_ms()); });
  return changes;
}


}  // namespace

FrameDiff diff_frames(const PricedFrame& before, const PricedFrame& after) {
  const Side<uint32_t> old_passes{before, select_frame(before.workload).passes};
  const Side<uint32_t> new_passes{after, select_frame(after.workload).passes};
  const std::vector<uint32_t> pass_partners =
      pair_up(pass_keys(before.workload), pass_keys(after.workload));
  const Side<DrawRef> old_draws{before, select_frame(before.workload).draws};
  const Side<DrawRef> new_draws{after, select_frame(after.workload).draws};
  const std::vector<uint32_t> draw_partners =
      pair_up(draw_keys(before.workload, old_draws.items, old_passes.items),
              draw_keys(after.workload, new_draws.items, pass_partners));
  FrameDiff diff{list_changes(old_passes, new_passes, pass_partners, pass_causes),
                 list_changes(old_draws, new_draws, draw_partners, draw_causes)};
  diff.unchanged_draws = new_draws.items.size() -
                         std::ranges::count_if(diff.draws, [](const auto& c) { return c.after.has_value(); });
  return diff;
}

}  // namespace tilecast::report
