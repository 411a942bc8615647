#include "shader_model/skeleton/emit/storage.h"

#include <fmt/core.h>

#include <algorithm>

namespace tilecast::skeleton {
namespace {

constexpr double kLeastReuse = 2;
constexpr double kMostStagedElements = 4096;
constexpr std::string_view kComponents = "xyzw";

std::string clamped(const std::string& place, Interval reach, int64_t size) {
  return reach.is_within(size) ? place : fmt::format("clamp({}, 0, {})", place, size - 1);
}

Affine with_factors_divided(Affine affine, int64_t divisor) {
  affine.constant = round_down(affine.constant, divisor) / divisor;
  for (auto& [id, factor] : affine.factors) factor /= divisor;
  return affine;
}

// The elements of one array that a workgroup reads between two barriers.
struct Box {
  std::vector<Affine> outer;  // for each dimension, the part of the index that stays the same
  std::vector<Interval> inner;
  double loads = 0;
};

std::optional<Box> find_box(const std::vector<Access>& accesses, std::string_view array,
                            const Counters& counters, CounterId first_inner) {
  std::optional<Box> box;
  for (const Access& access : accesses) {
    if (access.element->text != array) continue;
    if (!access.indices) return std::nullopt;
    Box own{.loads = access.runs};
    for (Affine index : *access.indices) {
      Affine outer{.factors = {index.factors.begin(), index.factors.lower_bound(first_inner)}};
      own.inner.push_back(counters.interval(index + outer * -1));
      own.outer.push_back(std::move(outer));
    }
    if (box) {
      if (box->outer != own.outer) return std::nullopt;
      std::ranges::transform(own.inner, box->inner, own.inner.begin(), hull);
      own.loads += box->loads;
    }
    box = std::move(own);
  }
  return box;
}

// Nothing if it is too large, or is not read often enough.
std::optional<View> shared_view(const View& buffer, Box box, double tile_iterations) {
  if (box.inner.empty()) return std::nullopt;
  const bool is_aligned = buffer.extents.back() % buffer.width == 0 &&
                          has_factors_divisible_by(box.outer.back(), buffer.width);
  View view{.real = buffer.real, .width = is_aligned ? buffer.width : 1};
  Interval& row = box.inner.back();
  row = {round_down(row.least, view.width), round_down(row.most, view.width) + view.width - 1};
  double size = 1;
  for (size_t dimension = 0; dimension < box.inner.size(); ++dimension) {
    view.origin.push_back(box.outer[dimension] + Affine{box.inner[dimension].least});
    size *= static_cast<double>(view.extents.emplace_back(box.inner[dimension].size()));
  }
  if (size > kMostStagedElements || box.loads * tile_iterations < kLeastReuse * size)
    return std::nullopt;
  view.size = static_cast<int64_t>(size);
  return view;
}

}  // namespace

Storage::Storage(const EmitRequest& request, const Counters& counters, Code& code)
    : request_(request), counters_(counters), code_(code) {
  for (size_t index = 0; index < request.uses.size(); ++index) {
    const Array& array = request.skeleton.arrays[index];
    const ArrayUse& use = request.uses[index];
    if (!use.used()) continue;
    const int64_t width = request.layout.vector_width;
    const bool is_wide = use.affine && !use.reduced && array.size() % width == 0;
    const View& view = buffers_[array.name] = {"g_" + array.name, array.real, is_wide ? width : 1,
                                               array.extents, array.size()};
    // Only integers have atomics on every device.
    declarations_ += fmt::format("layout(binding = {0}) {1}buffer Array{0} {{ {2} {3}[]; }};\n",
                                 index, use.written ? "" : "readonly ",
                                 type_name(array.real && !use.reduced, view.width), view.name);
  }
}

std::string Storage::element(const View& view, const std::string& place) {
  if (view.width == 1) return fmt::format("{}[{}]", view.name, place);
  return fmt::format("{0}[uint({1}) / {2}][uint({1}) % {2}]", view.name, place, view.width);
}

std::optional<std::pair<Affine, int64_t>> Storage::vector_and_component(const View& view,
                                                                        const Affine& place) {
  if (view.width == 1 || !has_factors_divisible_by(place, view.width)) return std::nullopt;
  return std::pair(with_factors_divided(place, view.width),
                   place.constant - round_down(place.constant, view.width));
}

std::string Storage::load(const std::string& array, std::vector<Affine> indices) {
  const View& view = staged_.contains(array) ? staged_.at(array) : buffers_.at(array);
  for (size_t dimension = 0; dimension < view.origin.size(); ++dimension) {
    indices[dimension] = indices[dimension] + view.origin[dimension] * -1;
  }
  const auto within = [&](const Affine& place, int64_t size) {
    return clamped(counters_.text(place), counters_.interval(place), size);
  };
  const Affine place = flatten(indices, view.extents);
  const auto split = vector_and_component(view, place);
  if (!split)
    return code_.remember(type_name(view.real), array, element(view, within(place, view.size)));
  const std::string vector =
      fmt::format("{}[{}]", view.name, within(split->first, view.size / view.width));
  return code_.remember(type_name(view.real, view.width), array, vector) + '.' +
         kComponents[split->second];
}

bool Storage::stage(const std::vector<Access>& accesses, const Counters& tile_counters,
                    CounterId first_inner, double tile_iterations) {
  for (const auto& [array, buffer] : buffers_) {
    if (request_.uses[request_.skeleton.index_of(array)].written) continue;
    const std::optional<Box> box = find_box(accesses, array, tile_counters, first_inner);
    std::optional<View> view = box ? shared_view(buffer, *box, tile_iterations) : std::nullopt;
    if (!view) continue;
    view->name = code_.fresh_name("staged_" + array);
    declare_shared(type_name(view->real, view->width), view->name, view->size / view->width,
                   view->size * kElementBytes);
    copy_to_shared(buffer, *view);
    staged_[array] = std::move(*view);
  }
  return !staged_.empty();
}

void Storage::declare_shared(std::string_view type, std::string_view name, int64_t count,
                             int64_t bytes) {
  declarations_ += fmt::format("shared {} {}[{}];\n", type, name, count);
  shared_bytes_ += bytes;
}

// Neighbouring threads take neighbouring vectors.
void Storage::copy_to_shared(const View& from, const View& to) {
  const int64_t threads = int64_t{request_.layout.threads[0]} * request_.layout.threads[1];
  const int64_t vectors = to.size / to.width;
  const Affine first = with_factors_divided(flatten(to.origin, from.extents), to.width);
  std::string place = counters_.text(first);
  Interval reach = counters_.interval(first);
  int64_t shared_stride = 1;
  int64_t buffer_stride = 1;
  for (size_t dimension = to.extents.size(); dimension-- > 0;) {
    const int64_t packed = dimension + 1 == to.extents.size() ? to.width : 1;
    const int64_t extent = to.extents[dimension] / packed;
    place += fmt::format(" + int(at / {} % {}) * {}", shared_stride, extent, buffer_stride);
    reach.most += (extent - 1) * buffer_stride;
    shared_stride *= extent;
    buffer_stride *= from.extents[dimension] / packed;
  }
  place = clamped(place, reach, from.size / to.width);
  code_.open(fmt::format("[[unroll]] for (uint turn = 0; turn < {}; ++turn)",
                         (vectors - 1) / threads + 1));
  code_.line(fmt::format("uint at = gl_LocalInvocationIndex + turn * {};", threads));
  code_.line(fmt::format(
      "{}{}[at] = {};", vectors % threads == 0 ? "" : fmt::format("if (at < {}) ", vectors),
      to.name, to.width > 1 ? fmt::format("{}[{}]", from.name, place) : element(from, place)));
  code_.close();
}

}  // namespace tilecast::skeleton
