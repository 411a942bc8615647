// What rules of advice are made of.
#pragma once

#include <functional>
#include <initializer_list>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "report/advice/advice.h"
#include "report/edits/image_flow.h"

namespace tilecast::report {

struct Proposal {
  Selection selection;  // if it has neither passes nor draws, the rule does not apply
  std::string objects;
  std::optional<WhatIf> what_if;  // its target is filled in from the selection
  double most_ms = 0;             // that it could save
  // Priced in place of the what-if, where that would analyse the frame again or there is none.
  std::function<void(Workload&, Gpu&, const Selection&)> stand_in;
  bool changes_other_passes = false;  // than the selection's
};

// What several rules need. Work that should not be done at all gets no other advice.
struct Inspection : PricedFrame {
  explicit Inspection(const PricedFrame& frame);

  ImageFlow flow;
  std::vector<uint32_t> unused_passes;
  std::vector<DrawRef> repeats;
};

struct Rule {
  std::string_view name;
  std::string_view problem;
  std::string_view fix;
  Proposal (*propose)(const Inspection&);
};

std::span<const Rule> attachment_rules();
std::span<const Rule> pass_rules();
std::span<const Rule> draw_rules();
std::span<const Rule> shading_rules();
std::vector<const Rule*> all_rules();

struct DrawView {
  DrawRef ref;
  const DrawWork& work;
  const DrawEstimate& cost;
  const DrawState& state;
};

// These two skip the draws that are not modelled.
void for_each_draw(const PricedFrame& frame, const std::function<void(const DrawView&)>& visit);
std::vector<DrawRef> draws_where(const PricedFrame& frame,
                                 const std::function<bool(const DrawView&)>& test);

// Whether it changes more than its attachments' colour and depth, or may do so unseen.
bool has_side_effects(const Workload& workload, const DrawWork& draw);

// Read later, presented, or one of two images that swap roles each frame.
bool is_needed_later(const Inspection& frame, uint32_t pass, const AttachmentWork& attachment,
                     Plane plane);

// Render passes with no side effects and no attachment that is needed later.
std::vector<uint32_t> find_unused_passes(const Inspection& frame);

// Of each two opaque draws of the same thing, the one that adds nothing to the picture.
std::vector<DrawRef> repeated_draws(const PricedFrame& frame);

// The time that the draws would save if these units were infinitely fast.
double time_held_by(const Estimate& estimate, std::span<const DrawRef> draws,
                    std::initializer_list<Unit> units);

// These name the objects, and bound the saving by their whole time.
Proposal propose_for_draws(const PricedFrame& frame, std::vector<DrawRef> draws, Edit edit,
                           std::string value = {});
Proposal propose_for_passes(const PricedFrame& frame, std::vector<uint32_t> passes, Edit edit,
                            std::string value = {});

// "'a', 'b' and 12 more images", the heaviest first.
std::string list_images(const Workload& workload, const std::map<ImageId, double>& weights);

}  // namespace tilecast::report
