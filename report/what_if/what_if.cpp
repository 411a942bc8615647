#include "report/what_if/what_if.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <iterator>

#include "base/error.h"
#include "base/text.h"
#include "frontend/analysis/analyse.h"
#include "report/edits/attachment_edits.h"
#include "report/edits/geometry_edits.h"
#include "report/edits/pass_edits.h"
#include "report/edits/removal.h"
#include "report/edits/shader_edits.h"
#include "report/what_if/edit_values.h"

namespace tilecast::report {
namespace {

constexpr std::array<EditInfo, 22> kEdits = {{
    {Edit::kMsaa, "msaa", "N", "draw with N samples for each pixel", true},
    {Edit::kResolution, "resolution", "SCALE|WxH", "resize the render targets", true},
    {Edit::kShader, "shader", "FILE", "use another shader, in GLSL or SPIR-V", true},
    {Edit::kFp16, "fp16", "", "shade in half precision"},
    {Edit::kEarlyDepth, "early-depth", "", "remove what makes depth tests late"},
    {Edit::kWorkgroup, "workgroup", "THREADS", "resize workgroups that share no memory"},
    {Edit::kMipmaps, "mipmaps", "[on|off]", "give textures mip levels, or take them away"},
    {Edit::kTextureFilter, "texture-filter", "FILTER", "nearest, bilinear or trilinear"},
    {Edit::kTextureFormat, "texture-format", "FORMAT", "such as astc6x6, etc2 or r11g11b10"},
    {Edit::kCompressTargets, "compress-targets", "", "drop flags that prevent compression"},
    {Edit::kOptimiseIndices, "optimise-indices", "", "order indices for vertex reuse"},
    {Edit::kSimplify, "simplify", "PIXELS", "reduce meshes until triangles have that area"},
    {Edit::kFrontToBack, "front-to-back", "", "sort opaque draws perfectly"},
    {Edit::kDrop, "drop", "", "leave out a pass or draw", true},
    {Edit::kDropPrepass, "drop-prepass", "", "draw once, with no depth pre-pass"},
    {Edit::kFoldCopies, "fold-copies", "", "resolve or draw straight into a copy's destination"},
    {Edit::kFoldClears, "fold-clears", "", "turn clears into load operations"},
    {Edit::kMergePasses, "merge-passes", "", "join passes, as subpasses where needed"},
    {Edit::kBatchDraws, "batch-draws", "", "join small draws of the same state"},
    {Edit::kTrimAttachments, "trim-attachments", "", "skip loads and stores that change nothing"},
    {Edit::kDiscardUnreadStores, "discard-unread-stores", "", "store only what is read later"},
    {Edit::kRelaxBarriers, "relax-barriers", "", "let geometry overlap earlier fragments"},
}};

void check_value(const WhatIf& what_if) {
  const std::string& value = what_if.value;
  const EditInfo& info = info_of(what_if.edit);
  if (info.value_name.empty() && !value.empty()) throw InputError("it takes no value");
  if (!info.value_name.empty() && value.empty() && what_if.edit != Edit::kMipmaps) {
    throw InputError(fmt::format("it needs a value, as in {}={}", info.name, info.value_name));
  }
  if (what_if.edit == Edit::kDrop && what_if.target.empty()) {
    throw InputError("it needs a target, as in drop@2.15 or drop@NAME");
  }
  switch (what_if.edit) {
    case Edit::kMsaa:
      samples_value(value);
      break;
    case Edit::kResolution:
      resolution_value(value, {});
      break;
    case Edit::kWorkgroup:
      threads_value(value);
      break;
    case Edit::kMipmaps:
      switch_value(value);
      break;
    case Edit::kTextureFilter:
      filter_value(value);
      break;
    case Edit::kTextureFormat:
      format_value(value);
      break;
    case Edit::kSimplify:
      pixels_value(value);
      break;
    default:
      break;
  }
}

// Runs the step, and says which what-if it was if it fails.
template <typename Step>
void naming_failures(const WhatIf& what_if, Step step) {
  try {
    step();
  } catch (const InputError& error) {
    throw InputError(fmt::format("what-if {}: {}", to_string(what_if), error.what()));
  }
}

struct ChosenEdit {
  WhatIf what_if;
  Selection selection;
};

template <typename Value>
void add_all(std::vector<Value>& sorted, const std::vector<Value>& more) {
  std::vector<Value> both;
  std::ranges::set_union(sorted, more, std::back_inserter(both));
  sorted = std::move(both);
}

// Drops become one edit, because the first would renumber the draws of the next.
std::vector<ChosenEdit> in_order(const Workload& workload, std::span<const WhatIf> what_ifs) {
  std::vector<WhatIf> sorted(what_ifs.begin(), what_ifs.end());
  std::ranges::stable_sort(sorted, {}, &WhatIf::edit);
  std::vector<ChosenEdit> edits;
  for (const WhatIf& what_if : sorted) {
    Selection selection;
    naming_failures(what_if, [&] { selection = select(workload, what_if.target); });
    if (!edits.empty() && edits.back().what_if.edit == Edit::kDrop && what_if.edit == Edit::kDrop) {
      add_all(edits.back().selection.passes, selection.passes);
      add_all(edits.back().selection.draws, selection.draws);
    } else {
      edits.push_back({what_if, std::move(selection)});
    }
  }
  return edits;
}

void edit_frame(const FrameEdit& edit, const WhatIf& what_if) {
  switch (what_if.edit) {
    case Edit::kMsaa:
      return set_samples(edit, samples_value(what_if.value));
    case Edit::kResolution:
      return scale_resolution(edit, resolution_value(what_if.value, screen_extent(edit.original)));
    case Edit::kShader:
      return replace_shader(edit, what_if.value);
    case Edit::kDrop:
      return empty_draws(edit);
    default:
      return;
  }
}

// An edited frame has no pixels of its own, so they compress and repeat as the captured ones did.
void keep_compression(Workload& workload, const Workload& original) {
  for (size_t image = 0; image < original.images.size(); ++image) {
    workload.images[image].compressed_share = original.images[image].compressed_share;
  }
  for (size_t pass = 0; pass < original.passes.size(); ++pass) {
    const std::vector<AttachmentWork>& before = original.passes[pass].attachments;
    for (AttachmentWork& attachment : workload.passes[pass].attachments) {
      const auto same = std::ranges::find(before, attachment.image, &AttachmentWork::image);
      if (same == before.end()) continue;
      attachment.compressed_share = same->compressed_share;
      attachment.unchanged_share = same->unchanged_share;
    }
  }
}

Workload analyse_edited(Frame frame, const Workload& original, std::span<const ChosenEdit> edits) {
  const auto blobs = std::make_shared<EditedBlobs>(frame.blobs);
  frame.blobs = blobs;
  for (const ChosenEdit& edit : edits) {
    naming_failures(edit.what_if, [&] {
      edit_frame({frame, *blobs, original, edit.selection, edit.what_if.target.empty()},
                 edit.what_if);
    });
  }
  Workload workload = analyse(frame);
  keep_compression(workload, original);
  return workload;
}

}  // namespace

std::span<const EditInfo> all_edits() { return kEdits; }

const EditInfo& info_of(Edit edit) { return *std::ranges::find(kEdits, edit, &EditInfo::edit); }

WhatIf parse_what_if(std::string_view text) {
  const size_t at = text.find('@');
  const std::string_view head = text.substr(0, at);
  const size_t equals = head.find('=');
  const std::string name = lower_case(head.substr(0, equals));
  const auto info = std::ranges::find(kEdits, name, &EditInfo::name);
  if (info == kEdits.end()) {
    std::vector<std::string> names(kEdits.size());
    std::ranges::transform(kEdits, names.begin(), &EditInfo::name);
    throw InputError(fmt::format("unknown what-if '{}'{}", name, suggest_nearest(name, names)));
  }
  WhatIf what_if{.edit = info->edit};
  if (equals != std::string_view::npos) what_if.value = head.substr(equals + 1);
  if (at != std::string_view::npos) what_if.target = text.substr(at + 1);
  naming_failures(what_if, [&] { check_value(what_if); });
  return what_if;
}

std::string to_string(const WhatIf& what_if) {
  return fmt::format("{}{}{}{}{}", info_of(what_if.edit).name, what_if.value.empty() ? "" : "=",
                     what_if.value, what_if.target.empty() ? "" : "@", what_if.target);
}

bool analyses_again(std::span<const WhatIf> what_ifs) {
  return std::ranges::any_of(what_ifs,
                             [](const WhatIf& w) { return info_of(w.edit).analyses_again; });
}

Workload apply_keeping_passes(const Frame& frame, const Workload& original,
                              std::span<const WhatIf> what_ifs) {
  const std::vector<ChosenEdit> edits = in_order(original, what_ifs);
  Workload workload = analyses_again(what_ifs) ? analyse_edited(frame, original, edits) : original;
  for (const ChosenEdit& edit : edits) {
    naming_failures(edit.what_if, [&] { edit_workload(workload, edit.what_if, edit.selection); });
  }
  return workload;
}

Workload apply_what_ifs(const Frame& frame, const Workload& original,
                        std::span<const WhatIf> what_ifs) {
  Workload workload = apply_keeping_passes(frame, original, what_ifs);
  remove_blank_passes(workload);
  return workload;
}

void edit_workload(Workload& workload, const WhatIf& what_if, const Selection& selection) {
  const std::string& value = what_if.value;
  switch (what_if.edit) {
    case Edit::kMsaa:
    case Edit::kResolution:
    case Edit::kShader:
      return;
    case Edit::kFp16:
      return use_half_precision(workload, selection);
    case Edit::kEarlyDepth:
      return allow_early_depth(workload, selection);
    case Edit::kWorkgroup:
      return resize_workgroups(workload, selection, threads_value(value));
    case Edit::kMipmaps:
      return (switch_value(value) ? add_mipmaps : remove_mipmaps)(workload, selection);
    case Edit::kTextureFilter:
      return set_texture_filter(workload, selection, filter_value(value));
    case Edit::kTextureFormat:
      return set_texture_format(workload, selection, format_value(value));
    case Edit::kCompressTargets:
      return allow_compression(workload, selection);
    case Edit::kOptimiseIndices:
      return optimise_indices(workload, selection);
    case Edit::kSimplify:
      return simplify_meshes(workload, selection, pixels_value(value));
    case Edit::kFrontToBack:
      return sort_front_to_back(workload, selection);
    case Edit::kDrop:
      return drop_work(workload, selection);
    case Edit::kDropPrepass:
      return drop_depth_prepass(workload, selection);
    case Edit::kFoldCopies:
      return fold_copies(workload, selection);
    case Edit::kFoldClears:
      return fold_clears(workload, selection);
    case Edit::kMergePasses:
      return merge_passes(workload, selection);
    case Edit::kBatchDraws:
      return batch_small_draws(workload, selection);
    case Edit::kTrimAttachments:
      return trim_attachments(workload, selection);
    case Edit::kDiscardUnreadStores:
      return discard_unread_stores(workload, selection);
    case Edit::kRelaxBarriers:
      return relax_barriers(workload, selection);
  }
}

}  // namespace tilecast::report
