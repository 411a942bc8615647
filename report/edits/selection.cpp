#include "report/edits/selection.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <numeric>
#include <optional>

#include "base/error.h"
#include "base/text.h"
#include "base/words.h"
#include "report/edits/work_items.h"

namespace tilecast::report {
namespace {

constexpr std::string_view kImagePrefix = "image:";
constexpr std::string_view kShaderPrefix = "shader:";

uint32_t index_below(std::string_view text, size_t count, std::string_view what) {
  uint32_t index = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), index);
  if (error != std::errc() || end != text.end() || index >= count) {
    throw InputError(
        fmt::format("there is no {} '{}' among the {}, which count from 0", what, text, count));
  }
  return index;
}

// Appends "7" or "7-9".
void append_indices(std::string_view text, size_t count, std::string_view what,
                    std::vector<uint32_t>& indices) {
  const size_t dash = text.find('-');
  const uint32_t first = index_below(text.substr(0, dash), count, what);
  const uint32_t last =
      dash == std::string_view::npos ? first : index_below(text.substr(dash + 1), count, what);
  for (uint32_t i = std::min(first, last); i <= std::max(first, last); ++i) indices.push_back(i);
}

std::vector<uint32_t> index_list(std::string_view text, size_t count, std::string_view what) {
  std::vector<uint32_t> indices;
  for (const std::string_view part : split(text, ',')) append_indices(part, count, what, indices);
  sort_distinct(indices);
  return indices;
}

Selection with_draws(Selection selection, const std::vector<DrawRef>& draws) {
  selection.draws.insert(selection.draws.end(), draws.begin(), draws.end());
  sort_distinct(selection.draws);
  return selection;
}

Selection select_by_number(const Workload& workload, std::string_view target) {
  std::vector<uint32_t> passes;
  std::vector<DrawRef> draws;
  for (const std::string_view part : split(target, ',')) {
    const size_t dot = part.find('.');
    if (dot == std::string_view::npos) {
      append_indices(part, workload.passes.size(), "pass", passes);
      continue;
    }
    const uint32_t pass = index_below(part.substr(0, dot), workload.passes.size(), "pass");
    const size_t count = item_count(workload.passes[pass]);
    for (const uint32_t index : index_list(part.substr(dot + 1), count, "draw")) {
      draws.push_back({pass, index});
    }
  }
  return with_draws(select_passes(workload, std::move(passes)), draws);
}

template <typename Wanted>
std::vector<DrawRef> draws_with_shader(const Workload& workload, Wanted wanted) {
  std::vector<DrawRef> draws;
  for_each_item(workload, [&](DrawRef ref) {
    const PassWork& pass = workload.passes[ref.pass];
    const ShaderId last = work_item(workload, ref).shader.shader;
    const ShaderId first = pass.draws.empty() ? kNone : pass.draws[ref.index].vertex.shader;
    if ((first != kNone && wanted(first)) || (last != kNone && wanted(last))) draws.push_back(ref);
  });
  return draws;
}

template <typename Matches>
std::optional<Selection> select_by_name(const Workload& workload, Matches matches) {
  std::vector<uint32_t> passes;
  for (uint32_t pass = 0; pass < workload.passes.size(); ++pass) {
    if (matches(workload.passes[pass].name)) passes.push_back(pass);
  }
  std::vector<DrawRef> draws = draws_with_shader(
      workload, [&](ShaderId shader) { return matches(workload.shaders[shader].name); });
  for_each_item(workload, [&](DrawRef ref) {
    const WorkItem item = work_item(workload, ref);
    if (matches(item.name) || (item.label != kNone && matches(workload.labels[item.label]))) {
      draws.push_back(ref);
    }
  });
  if (!passes.empty() || !draws.empty()) {
    return with_draws(select_passes(workload, std::move(passes)), draws);
  }
  std::vector<ImageId> images;
  for (ImageId image = 0; image < workload.images.size(); ++image) {
    if (matches(workload.images[image].image.name)) images.push_back(image);
  }
  if (images.empty()) return std::nullopt;
  return select_images(workload, std::move(images));
}

std::vector<std::string> names_in(const Workload& workload) {
  std::vector<std::string> names(workload.passes.size());
  std::ranges::transform(workload.passes, names.begin(), &PassWork::name);
  for_each_item(workload, [&](DrawRef ref) { names.push_back(work_item(workload, ref).name); });
  sort_distinct(names);
  return names;
}

// Appends "1-3,7" for sorted indices, with the prefix before each run.
void append_runs(std::string& text, std::string_view prefix, const std::vector<uint32_t>& indices) {
  for (size_t first = 0, last = 0; first < indices.size(); first = ++last) {
    while (last + 1 < indices.size() && indices[last + 1] == indices[last] + 1) ++last;
    text += fmt::format("{}{}{}", text.empty() ? "" : ",", prefix, indices[first]);
    if (last > first) text += fmt::format("-{}", indices[last]);
  }
}

}  // namespace

bool Selection::has_pass(uint32_t pass) const { return std::ranges::binary_search(passes, pass); }

bool Selection::has_draw(DrawRef draw) const { return std::ranges::binary_search(draws, draw); }

bool Selection::has_image(ImageId image) const {
  return images.empty() || std::ranges::binary_search(images, image);
}

std::vector<uint32_t> Selection::touched_passes() const {
  std::vector<uint32_t> touched = passes;
  for (const DrawRef draw : draws) {
    if (touched.empty() || touched.back() != draw.pass) touched.push_back(draw.pass);
  }
  sort_distinct(touched);
  return touched;
}

Selection select_frame(const Workload& workload) {
  std::vector<uint32_t> passes(workload.passes.size());
  std::iota(passes.begin(), passes.end(), 0);
  return select_passes(workload, std::move(passes));
}

Selection select_passes(const Workload& workload, std::vector<uint32_t> passes) {
  Selection selection{.passes = std::move(passes)};
  sort_distinct(selection.passes);
  for (const uint32_t pass : selection.passes) {
    const uint32_t count = item_count(workload.passes[pass]);
    for (uint32_t index = 0; index < count; ++index) selection.draws.push_back({pass, index});
  }
  return selection;
}

Selection select_draws(std::vector<DrawRef> draws) {
  sort_distinct(draws);
  return {.draws = std::move(draws)};
}

Selection select_images(const Workload& workload, std::vector<ImageId> images) {
  Selection selection{.images = std::move(images)};
  sort_distinct(selection.images);
  const auto chosen = [&](ImageId image) { return selection.has_image(image); };
  for (uint32_t pass = 0; pass < workload.passes.size(); ++pass) {
    if (std::ranges::any_of(workload.passes[pass].attachments, chosen, &AttachmentWork::image)) {
      selection.passes.push_back(pass);
    }
  }
  for_each_item(workload, [&](DrawRef ref) {
    const bool reads = std::ranges::any_of(work_item(workload, ref).images_read, chosen);
    if (reads || selection.has_pass(ref.pass)) selection.draws.push_back(ref);
  });
  return selection;
}

Selection select(const Workload& workload, std::string_view target) {
  if (target.empty()) return select_frame(workload);
  if (target.starts_with(kImagePrefix)) {
    target.remove_prefix(kImagePrefix.size());
    return select_images(workload, index_list(target, workload.images.size(), "image"));
  }
  if (target.starts_with(kShaderPrefix)) {
    target.remove_prefix(kShaderPrefix.size());
    const std::vector<ShaderId> shaders = index_list(target, workload.shaders.size(), "shader");
    return select_draws(draws_with_shader(
        workload, [&](ShaderId shader) { return std::ranges::binary_search(shaders, shader); }));
  }
  if (target.find_first_not_of("0123456789.,-") == std::string_view::npos) {
    return select_by_number(workload, target);
  }
  const std::string wanted = lower_case(target);
  const auto equals = [&](const std::string& name) { return lower_case(name) == wanted; };
  const auto contains = [&](const std::string& name) {
    return lower_case(name).find(wanted) != std::string::npos;
  };
  if (std::optional<Selection> found = select_by_name(workload, equals)) return *found;
  if (std::optional<Selection> found = select_by_name(workload, contains)) return *found;
  throw InputError(fmt::format("no pass, draw, label, shader or image is named '{}'{}", target,
                               suggest_nearest(target, names_in(workload))));
}

std::string target_of(const Selection& selection) {
  std::string text;
  if (!selection.images.empty()) {
    append_runs(text, "", selection.images);
    return std::string(kImagePrefix) + text;
  }
  append_runs(text, "", selection.passes);
  for (auto draw = selection.draws.begin(); draw != selection.draws.end();) {
    const uint32_t pass = draw->pass;
    std::vector<uint32_t> indices;
    for (; draw != selection.draws.end() && draw->pass == pass; ++draw) {
      indices.push_back(draw->index);
    }
    if (!selection.has_pass(pass)) append_runs(text, fmt::format("{}.", pass), indices);
  }
  return text;
}

}  // namespace tilecast::report
