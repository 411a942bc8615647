// Changes to a frame that can be priced without making them in the program. One is written
// EDIT[=VALUE][@TARGET], as in "resolution=0.75", "fp16@water" or "drop@3.17"; report/edits/
// selection.h describes targets.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/workload/workload.h"
#include "report/edits/selection.h"

namespace tilecast::report {

// In the order in which they are applied.
enum class Edit : uint8_t {
  kMsaa,
  kResolution,
  kShader,
  kFp16,
  kEarlyDepth,
  kWorkgroup,
  kMipmaps,
  kTextureFilter,
  kTextureFormat,
  kCompressTargets,
  kOptimiseIndices,
  kSimplify,
  kFrontToBack,
  kDrop,
  kDropPrepass,
  kFoldCopies,
  kFoldClears,
  kMergePasses,
  kBatchDraws,
  kTrimAttachments,
  kDiscardUnreadStores,
  kRelaxBarriers,
};

struct EditInfo {
  Edit edit;
  std::string_view name;
  std::string_view value_name;  // empty if it takes none
  std::string_view summary;
  bool analyses_again = false;  // and so takes as long as opening the frame
};

std::span<const EditInfo> all_edits();
const EditInfo& info_of(Edit edit);

struct WhatIf {
  Edit edit = Edit::kFp16;
  std::string value;
  std::string target;  // empty for the whole frame
};

// Throws InputError for an unknown edit or a bad value.
WhatIf parse_what_if(std::string_view text);
std::string to_string(const WhatIf& what_if);

bool analyses_again(std::span<const WhatIf> what_ifs);

// The frame's Workload after all the edits. Targets refer to `original`, which is analyse(frame),
// and the order of the list matters only between edits of one kind. Throws InputError for a target
// that names nothing.
Workload apply_what_ifs(const Frame& frame, const Workload& original,
                        std::span<const WhatIf> what_ifs);

// The same, but passes keep their numbers: one that is removed becomes blank.
Workload apply_keeping_passes(const Frame& frame, const Workload& original,
                              std::span<const WhatIf> what_ifs);

// The part of an edit that needs no Frame. Passes keep their numbers, and may become blank.
void edit_workload(Workload& workload, const WhatIf& what_if, const Selection& selection);

}  // namespace tilecast::report
