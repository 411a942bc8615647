#include "gui/model/snapshot.h"

#include <utility>

namespace tilecast::gui {

Revision revise(std::shared_ptr<const Document> document, size_t frame_index,
                std::vector<report::WhatIf> what_ifs, const Gpu& gpu) {
  Revision revision{std::move(document), frame_index, std::move(what_ifs)};
  revision.frame = std::make_shared<const Frame>(revision.document->capture.frame(frame_index));
  revision.workload = revision.what_ifs.empty()
                          ? revision.document->frames[frame_index]
                          : std::make_shared<const Workload>(report::apply_keeping_passes(
                                *revision.frame, revision.original(), revision.what_ifs));
  revision.cache = std::make_shared<PricingCache>();
  price(*revision.workload, gpu, *revision.cache);
  return revision;
}

}  // namespace tilecast::gui
