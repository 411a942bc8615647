#include "report/study/priced_frame.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <functional>
#include <numeric>
#include <utility>

#include "formats/format.h"
#include "report/edits/work_items.h"

namespace tilecast::report {

const Cost& cost_of(const Estimate& estimate, DrawRef ref) {
  const PassEstimate& pass = estimate.passes[ref.pass];
  if (pass.draws.empty()) return pass.dispatches[ref.index];
  return pass.draws[ref.index];
}

Cost& operator+=(Cost& sum, const Cost& more) {
  sum.time_ms += more.time_ms;
  sum.busy += more.busy;
  sum.limiting += more.limiting;
  sum.dram += more.dram;
  sum.bottleneck = sum.limiting.largest();
  return sum;
}

std::vector<DrawRef> costliest_items(const PricedFrame& frame, size_t most) {
  std::vector<DrawRef> items;
  for_each_item(frame.workload, [&](DrawRef ref) { items.push_back(ref); });
  const size_t kept = std::min(most, items.size());
  std::ranges::partial_sort(items, items.begin() + kept, {}, [&](DrawRef ref) {
    return std::pair(-cost_of(frame.estimate, ref).time_ms, ref);
  });
  items.resize(kept);
  return items;
}

std::vector<uint32_t> costliest_passes(const Estimate& estimate, size_t most) {
  std::vector<uint32_t> passes(estimate.passes.size());
  std::iota(passes.begin(), passes.end(), 0);
  std::ranges::stable_sort(passes, std::greater(),
                           [&](uint32_t pass) { return estimate.passes[pass].time_ms; });
  passes.resize(std::min(most, passes.size()));
  std::ranges::sort(passes);
  return passes;
}

std::vector<Unit> units_by_time(const UnitTimes& times) {
  std::vector<Unit> units;
  for (size_t unit = 0; unit < kUnitCount; ++unit) {
    if (times.ms[unit] > 0) units.push_back(static_cast<Unit>(unit));
  }
  std::ranges::stable_sort(units, std::greater(), [&](Unit unit) { return times[unit]; });
  return units;
}

std::string number_of(DrawRef ref) { return fmt::format("{}.{}", ref.pass, ref.index); }

std::string_view short_name(const Workload& workload, DrawRef ref) {
  const std::string_view name = work_item(workload, ref).name;
  const std::string prefix = workload.passes[ref.pass].name + '/';
  return name.starts_with(prefix) && name != prefix ? name.substr(prefix.size()) : name;
}

std::string image_name(const Workload& workload, ImageId id) {
  const Image& image = workload.images[id].image;
  if (!image.name.empty()) return image.name;
  return fmt::format("image {} ({}x{} {})", id, image.extent.width, image.extent.height,
                     format_info(image.format).name);
}

std::string numbered_image_name(const Workload& workload, ImageId id) {
  const std::string& name = workload.images[id].image.name;
  return name.empty() ? image_name(workload, id) : fmt::format("image {} '{}'", id, name);
}

std::string_view kind_name(PassKind kind) {
  return kind == PassKind::kRender ? "render" : kind == PassKind::kCompute ? "compute" : "transfer";
}

uint32_t unit_colour(Unit unit) {
  // From the palettes of Okabe and Ito, and of Paul Tol.
  constexpr std::array<uint32_t, kUnitCount> kColours = {
      0xE69F00, 0xDDCC77, 0x44AA99, 0x56B4E9, 0xAA4499, 0x009E73, 0x999933,
      0xCC79A7, 0x0072B2, 0xEE8866, 0xD55E00, 0xBBBBBB, 0x808080};
  return kColours[static_cast<size_t>(unit)];
}

std::vector<DepthNote> depth_notes(const DrawEstimate& draw) {
  std::vector<DepthNote> notes = {
      {"late_test", "tests depth late", draw.late_test},
      {"not_removed", "is shaded where hidden", draw.not_removed},
      {"late_update", "writes depth late", draw.late_update},
      {"cannot_remove", "removes nothing that it hides", draw.cannot_remove}};
  std::erase_if(notes, [](const DepthNote& note) { return note.cause == DepthLoss::kNone; });
  return notes;
}

}  // namespace tilecast::report
