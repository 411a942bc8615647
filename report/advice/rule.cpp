#include "report/advice/rule.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "report/edits/work_items.h"
#include "report/output/page.h"

namespace tilecast::report {
namespace {

constexpr size_t kObjectsNamed = 2;

std::string and_more(std::string named, size_t rest, std::string_view noun) {
  if (rest == 0) return named;
  return fmt::format("{} and {}", named, count_of(rest, fmt::format("more {}", noun)));
}

// Names only the few that are shown, because a frame may have thousands.
template <typename Item>
std::string list_costliest(std::vector<Item> items, std::string_view noun, auto time_of,
                           auto name_of) {
  const size_t named = std::min(kObjectsNamed, items.size());
  std::ranges::partial_sort(items, items.begin() + named, {},
                            [&](const Item& item) { return std::pair(-time_of(item), item); });
  std::string text;
  for (size_t i = 0; i < named; ++i) text += (i == 0 ? "" : ", ") + name_of(items[i]);
  return and_more(std::move(text), items.size() - named, noun);
}

}  // namespace

Inspection::Inspection(const PricedFrame& frame)
    : PricedFrame(frame), flow(frame.workload), repeats(repeated_draws(frame)) {
  unused_passes = find_unused_passes(*this);
}

std::vector<const Rule*> all_rules() {
  std::vector<const Rule*> all;
  for (const auto rules : {attachment_rules(), pass_rules(), draw_rules(), shading_rules()}) {
    for (const Rule& rule : rules) all.push_back(&rule);
  }
  return all;
}

void for_each_draw(const PricedFrame& frame, const std::function<void(const DrawView&)>& visit) {
  for (uint32_t pass = 0; pass < frame.workload.passes.size(); ++pass) {
    const std::vector<DrawWork>& draws = frame.workload.passes[pass].draws;
    for (uint32_t i = 0; i < draws.size(); ++i) {
      if (!draws[i].unmodelled.empty()) continue;
      visit({{pass, i},
             draws[i],
             frame.estimate.passes[pass].draws[i],
             frame.workload.states[draws[i].state]});
    }
  }
}

std::vector<DrawRef> draws_where(const PricedFrame& frame,
                                 const std::function<bool(const DrawView&)>& test) {
  std::vector<DrawRef> found;
  for_each_draw(frame, [&](const DrawView& draw) {
    if (test(draw)) found.push_back(draw.ref);
  });
  return found;
}

bool has_side_effects(const Workload& workload, const DrawWork& draw) {
  const auto writes_memory = [&](const ShaderWork& work) {
    const shader::Module* module = module_of(workload, work);
    return module != nullptr && shader::interface_of(*module).writes_memory;
  };
  return draw.occlusion_query || !draw.unmodelled.empty() ||
         workload.states[draw.state].raster.discard || writes_memory(draw.vertex) ||
         writes_memory(draw.fragment);
}

double time_held_by(const Estimate& estimate, std::span<const DrawRef> draws,
                    std::initializer_list<Unit> units) {
  double time_ms = 0;
  for (const DrawRef ref : draws) {
    for (const Unit unit : units) time_ms += cost_of(estimate, ref).limiting[unit];
  }
  return time_ms;
}

Proposal propose_for_draws(const PricedFrame& frame, std::vector<DrawRef> draws, Edit edit,
                           std::string value) {
  const auto time_of = [&](DrawRef ref) { return cost_of(frame.estimate, ref).time_ms; };
  Proposal proposal{.selection = select_draws(std::move(draws)),
                    .what_if = WhatIf{edit, std::move(value)}};
  proposal.objects = list_costliest(proposal.selection.draws, "draw", time_of, [&](DrawRef ref) {
    return fmt::format("{} '{}'", number_of(ref), short_name(frame.workload, ref));
  });
  for (const DrawRef ref : proposal.selection.draws) proposal.most_ms += time_of(ref);
  return proposal;
}

Proposal propose_for_passes(const PricedFrame& frame, std::vector<uint32_t> passes, Edit edit,
                            std::string value) {
  const auto time_of = [&](uint32_t pass) { return frame.estimate.passes[pass].time_ms; };
  Proposal proposal{.selection = select_passes(frame.workload, std::move(passes)),
                    .what_if = WhatIf{edit, std::move(value)}};
  proposal.objects = list_costliest(proposal.selection.passes, "pass", time_of, [&](uint32_t pass) {
    return fmt::format("pass {} '{}'", pass, frame.workload.passes[pass].name);
  });
  for (const uint32_t pass : proposal.selection.passes) proposal.most_ms += time_of(pass);
  return proposal;
}

std::string list_images(const Workload& workload, const std::map<ImageId, double>& weights) {
  std::vector<ImageId> images;
  images.reserve(weights.size());
  for (const auto& [image, weight] : weights) images.push_back(image);
  return list_costliest(
      std::move(images), "image", [&](ImageId image) { return weights.at(image); },
      [&](ImageId image) { return numbered_image_name(workload, image); });
}

}  // namespace tilecast::report
