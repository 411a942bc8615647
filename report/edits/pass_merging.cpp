#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "report/edits/attachment_edits.h"
#include "report/edits/image_flow.h"
#include "report/edits/pass_edits.h"
#include "report/edits/removal.h"

namespace tilecast::report {
namespace {

// The cells of passes of one size, whose draws are numbered on from pass to pass.
CellGrid joined_grid(const Workload& workload, const std::vector<uint32_t>& passes) {
  const CellGrid& shape = *workload.passes[passes[0]].grid;
  std::vector<uint32_t> next(size_t{shape.columns} * shape.rows * shape.layers);
  for (const uint32_t pass : passes) {
    const CellGrid& grid = *workload.passes[pass].grid;
    for (size_t i = 0; i < grid.cells.size(); ++i) {
      next.at(grid.cells[i]) += grid.starts[i + 1] - grid.starts[i];
    }
  }
  CellGrid joined{.columns = shape.columns, .rows = shape.rows, .layers = shape.layers};
  for (uint32_t cell = 0; cell < next.size(); ++cell) {
    if (next[cell] == 0) continue;
    const uint32_t start = joined.starts.back();
    joined.cells.push_back(cell);
    joined.starts.push_back(start + next[cell]);
    next[cell] = start;
  }
  joined.draws.resize(joined.starts.back());
  uint32_t first_draw = 0;
  for (const uint32_t pass : passes) {
    const CellGrid& grid = *workload.passes[pass].grid;
    for (size_t i = 0; i < grid.cells.size(); ++i) {
      for (uint32_t entry = grid.starts[i]; entry < grid.starts[i + 1]; ++entry) {
        (joined.draws[next[grid.cells[i]]++] = grid.draws[entry]).draw += first_draw;
      }
    }
    first_draw += workload.passes[pass].draws.size();
  }
  return joined;
}

class PassJoiner {
 public:
  explicit PassJoiner(PassWork first) : merged_(std::move(first)) {}

  void append(PassWork pass) {
    for (DrawWork& draw : pass.draws) read_from_tile(draw, pass.subpasses[draw.subpass]);
    first_draw_ = merged_.draws.size();
    slots_.clear();
    for (const AttachmentWork& attachment : pass.attachments) slots_.push_back(attach(attachment));
    std::vector<uint32_t> subpasses;
    subpasses.reserve(pass.subpasses.size());
    for (Subpass& subpass : pass.subpasses) subpasses.push_back(add_subpass(std::move(subpass)));
    for (AttachmentClear clear : pass.clears) {
      clear.before_draw += first_draw_;
      clear.subpass = subpasses[clear.subpass];
      clear.attachment = slots_[clear.attachment];
      merged_.clears.push_back(clear);
    }
    for (DrawWork& draw : pass.draws) {
      draw.subpass = subpasses[draw.subpass];
      draw.fragments.first_occluder += first_draw_;
      draw.fragments.last_occluder += first_draw_;
      merged_.draws.push_back(std::move(draw));
    }
  }

  PassWork& merged() { return merged_; }
  const std::set<ImageId>& images_read_from_tile() const { return inputs_; }

 private:
  // Marks an index that is already one of the merged pass's.
  static constexpr uint32_t kMergedSlot = 1U << 30;

  uint32_t slot_of(ImageId image) const {
    return std::ranges::find(merged_.attachments, image, &AttachmentWork::image) -
           merged_.attachments.begin();
  }

  void read_from_tile(DrawWork& draw, Subpass& subpass) {
    std::erase_if(draw.images_read, [&](ImageId image) {
      const uint32_t slot = slot_of(image);
      if (slot == merged_.attachments.size()) return false;
      inputs_.insert(image);
      if (std::ranges::count(subpass.inputs, slot | kMergedSlot) == 0) {
        subpass.inputs.push_back(slot | kMergedSlot);
      }
      draw.occludes = false;
      if (!draw.fragment.profile) return true;
      auto profile = std::make_shared<shader::ShaderProfile>(*draw.fragment.profile);
      for (shader::TextureProfile& texture : profile->textures) {
        if (texture.image != image) continue;
        texture.levels = 0;
        texture.miss_bytes_per_run = {};
      }
      draw.fragment.profile = std::move(profile);
      return true;
    });
  }

  uint32_t attach(const AttachmentWork& attachment) {
    const uint32_t slot = slot_of(attachment.image);
    if (slot == merged_.attachments.size()) {
      merged_.attachments.push_back(attachment);
      return slot;
    }
    const AttachmentWork earlier = std::exchange(merged_.attachments[slot], attachment);
    for (const Plane plane : planes_of(attachment.format)) {
      load_op(merged_.attachments[slot], plane) = load_op(earlier, plane);
      if (store_op(attachment, plane) == VK_ATTACHMENT_STORE_OP_NONE) {
        store_op(merged_.attachments[slot], plane) = store_op(earlier, plane);
      }
      if (load_op(attachment, plane) != VK_ATTACHMENT_LOAD_OP_CLEAR) continue;
      merged_.clears.push_back({.before_draw = first_draw_,
                                .subpass = static_cast<uint32_t>(merged_.subpasses.size() - 1),
                                .attachment = slot,
                                .aspects = aspect_of(attachment.format, plane),
                                .rect = {merged_.area, 0, merged_.layers}});
    }
    return slot;
  }

  uint32_t add_subpass(Subpass subpass) {
    const auto renumber = [&](uint32_t& index) {
      if (index != kNone) index = index & kMergedSlot ? index & ~kMergedSlot : slots_[index];
    };
    for (std::vector<uint32_t>* list : {&subpass.colours, &subpass.resolves, &subpass.inputs}) {
      std::ranges::for_each(*list, renumber);
    }
    renumber(subpass.depth_stencil);
    renumber(subpass.depth_stencil_resolve);
    const auto targets = [](const Subpass& s) {
      return std::tie(s.colours, s.resolves, s.depth_stencil, s.depth_stencil_resolve, s.view_mask);
    };
    if (!subpass.inputs.empty() || targets(subpass) != targets(merged_.subpasses.back())) {
      merged_.subpasses.push_back(std::move(subpass));
    }
    return merged_.subpasses.size() - 1;
  }

  PassWork merged_;
  std::set<ImageId> inputs_;
  uint32_t first_draw_ = 0;      // of the pass being appended
  std::vector<uint32_t> slots_;  // of its attachments in the merged pass
};

// Gathers the uploads of a run in one pass, and returns it; kNone if there are none.
uint32_t gather_uploads(Workload& workload, uint32_t first, uint32_t last) {
  uint32_t gathered = kNone;
  for (uint32_t index = first + 1; index < last; ++index) {
    std::vector<Transfer>& transfers = workload.passes[index].transfers;
    if (transfers.empty()) continue;
    if (gathered == kNone) {
      gathered = index;
      continue;
    }
    std::vector<Transfer>& all = workload.passes[gathered].transfers;
    all.insert(all.end(), transfers.begin(), transfers.end());
    transfers.clear();
  }
  return gathered;
}

// Barriers inside a run also ordered it after earlier work, which its fragments must still follow.
void rebuild_dependencies(Workload& workload, uint32_t first, uint32_t last, uint32_t uploads) {
  Dependency earlier_work{.after_pass = first - 1,
                          .destination_stages = VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT};
  for (uint32_t index = first + 1; index <= last; ++index) {
    std::erase_if(workload.passes[index].dependencies, [&](const Dependency& dependency) {
      const bool inside = dependency.after_pass != kNone && dependency.after_pass >= first;
      if (inside) earlier_work.source_stages |= dependency.source_stages;
      return inside;
    });
  }
  std::vector<Dependency>& dependencies = workload.passes[last].dependencies;
  if (first > 0 && earlier_work.source_stages != 0) dependencies.push_back(earlier_work);
  if (uploads != kNone) {
    dependencies.push_back({.after_pass = uploads,
                            .source_stages = VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT,
                            .destination_stages = VK_PIPELINE_STAGE_2_ALL_GRAPHICS_BIT});
  }
}

void merge_run(Workload& workload, const std::vector<uint32_t>& passes) {
  const auto take = [&](uint32_t index) {
    PassWork& place = workload.passes[index];
    PassWork taken = std::move(place);
    place = {.name = taken.name,
             .queue = taken.queue,
             .submit = taken.submit,
             .dependencies = std::move(taken.dependencies)};
    blank_pass(place);
    return taken;
  };
  auto grid = std::make_shared<const CellGrid>(joined_grid(workload, passes));
  PassJoiner joiner(take(passes[0]));
  for (const uint32_t pass : std::span(passes).subspan(1)) joiner.append(take(pass));
  PassWork& place = workload.passes[passes.back()];
  PassWork& merged = joiner.merged();
  merged.grid = std::move(grid);
  merged.submit = place.submit;
  merged.dependencies = std::move(place.dependencies);
  place = std::move(merged);
  rebuild_dependencies(workload, passes[0], passes.back(),
                       gather_uploads(workload, passes[0], passes.back()));
  const std::set<ImageId>& inputs = joiner.images_read_from_tile();
  if (inputs.empty()) return;
  discard_unread_stores(workload,
                        {.passes = {passes.back()}, .images = {inputs.begin(), inputs.end()}});
}

}  // namespace

void merge_passes(Workload& workload, const Selection& selection) {
  for (const MergeableRun& run : find_mergeable_runs(workload, selection)) {
    merge_run(workload, run.passes);
  }
}

}  // namespace tilecast::report
