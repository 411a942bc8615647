#include "report/study/pairing.h"

#include <fmt/format.h>

#include <deque>
#include <span>
#include <unordered_map>

#include "formats/format.h"
#include "report/edits/work_items.h"
#include "report/study/priced_frame.h"

namespace tilecast::report {
namespace {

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

std::string join(const auto&... parts) {
  std::string text;
  (text.append(parts), ...);
  return text;
}

KeyLadders pass_keys(const Workload& workload) {
  KeyLadders keys;
  for (const PassWork& pass : workload.passes) {
    uint64_t contents = pass.transfers.size();
    for (const DrawWork& draw : pass.draws) {
      contents += hash_of(workload, draw.fragment) * (draw.geometry.vertices | 1);
    }
    for (const DispatchWork& dispatch : pass.dispatches)
      contents += hash_of(workload, dispatch.kernel);
    const std::string shape =
        fmt::format("{} {} {}", kind_name(pass.kind), size_of(pass), targets_of(pass));
    const std::string name = fmt::format("{} {}", kind_name(pass.kind), pass.name);
    const std::string work = fmt::format("{} {}", kind_name(pass.kind), contents);
    keys.push_back(
        {join(name, shape, work), join(name, shape), name, join(shape, work), work, shape});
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
    const std::string same =
        fmt::format("{}{}{}{} {}\n", name, code, mesh, draw.fragments.samples_rasterised,
                    draw.geometry.rasterised);

    keys.push_back({join(place, same, std::to_string(ref.index)), join(place, same), same,
                    join(place, name, code, mesh), join(place, name, mesh), join(place, name),
                    join(name, code, mesh), join(place, code, mesh),
                    join(place, code, std::to_string(ref.index)),
                    join(place, mesh, std::to_string(ref.index))});
  }
  return keys;
}

}  // namespace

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

Pairing pair_frames(const Workload& before, const Workload& after) {
  const Selection earlier = select_frame(before);
  Pairing pairing{.passes = pair_up(pass_keys(before), pass_keys(after))};
  pairing.draws = pair_up(draw_keys(before, earlier.draws, earlier.passes),
                          draw_keys(after, select_frame(after).draws, pairing.passes));
  return pairing;
}

}  // namespace tilecast::report
