#include "shader_model/kernel/launch/launch.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/error.h"
#include "base/text.h"
#include "base/words.h"
#include "formats/format.h"
#include "shader_model/cost/lowering/occupancy.h"
#include "shader_model/ir/specialisation.h"

namespace tilecast::kernel {
namespace {

constexpr uint32_t kMaxImageSide = 16384;
constexpr uint32_t kFewestSubgroupLanes = 4;

// Empty unless all pieces are whole numbers within the bounds.
std::vector<uint32_t> parse_list(std::string_view text, char separator, uint32_t least,
                                 uint32_t most) {
  std::vector<uint32_t> numbers;
  for (const std::string_view piece : split(text, separator)) {
    const std::optional<double> number = parse_number(trimmed(piece));
    if (!number || *number < least || *number > most || *number != std::floor(*number)) return {};
    numbers.push_back(static_cast<uint32_t>(*number));
  }
  return numbers;
}

std::pair<Binding, std::string_view> split_binding(std::string_view text) {
  const size_t equals = text.find('=');
  const std::vector<uint32_t> numbers = parse_list(text.substr(0, equals), '.', 0, UINT16_MAX);
  if (equals == std::string_view::npos || numbers.empty() || numbers.size() > 2) {
    throw InputError(fmt::format("'{}' should start with BINDING= or SET.BINDING=", text));
  }
  return {{numbers.size() == 2 ? numbers.front() : 0, numbers.back()}, text.substr(equals + 1)};
}

void check_fits(const shader::Interface& interface, const CoreRules& rules) {
  if (interface.stage != shader::Stage::kCompute) {
    throw InputError("this is not a compute shader: `tilecast shader` takes the other stages");
  }
  const uint32_t threads = shader::lowering::group_threads(interface);
  if (threads > rules.max_threads) {
    throw InputError(fmt::format("a workgroup has {} threads, and a core of this GPU holds {}",
                                 threads, rules.max_threads));
  }
  if (rules.shared_memory_bytes != 0 && interface.shared_bytes > rules.shared_memory_bytes) {
    throw InputError(fmt::format("a workgroup has {} bytes of shared memory, and this GPU has {}",
                                 interface.shared_bytes, rules.shared_memory_bytes));
  }
}

}  // namespace

shader::GroupCounts round_up_groups(const std::vector<double>& counts) {
  shader::GroupCounts groups{1, 1, 1};
  const auto is_in_range = [](double count) { return count > 0 && count <= INT32_MAX; };
  if (counts.empty() || counts.size() > groups.size() ||
      !std::ranges::all_of(counts, is_in_range)) {
    throw InputError(
        fmt::format("groups are X,Y,Z, each from 1 to 2^31 - 1, not {}", fmt::join(counts, ",")));
  }
  std::ranges::transform(counts, groups.begin(), [](double count) { return std::ceil(count); });
  return groups;
}

void add_buffer(Launch& launch, std::string_view text, const std::filesystem::path& folder) {
  const auto [binding, contents] = split_binding(text);
  launch.buffers[binding] = parse_contents(contents, folder);
}

void add_image(Launch& launch, std::string_view text) {
  const auto [binding, shape] = split_binding(text);
  const std::vector<std::string_view> pieces = split(shape, ',');
  std::vector<uint32_t> sides = parse_list(lower_case(pieces.front()), 'x', 1, kMaxImageSide);
  if (sides.empty() || sides.size() > 3 || pieces.size() > 2) {
    throw InputError(fmt::format("an image is BINDING=WxH[xD][,FORMAT], not '{}'", text));
  }
  sides.resize(3, 1);
  ImageShape& image = launch.images[binding] = {.extent = {sides[0], sides[1], sides[2]}};
  if (pieces.size() == 1) return;
  const std::optional<VkFormat> format = format_from_name(trimmed(pieces.back()));
  if (!format) throw InputError(fmt::format("'{}' is not a Vulkan format", pieces.back()));
  image.format = *format;
}

Kernel make_kernel(shader::Spirv spirv, shader::EntryPoint entry, const CoreRules& rules) {
  entry.subgroup_lanes = std::max(std::bit_ceil(rules.warp_width), kFewestSubgroupLanes);
  auto module = shader::parse_spirv(std::as_bytes(std::span(spirv)), entry);
  check_fits(shader::interface_of(*module), rules);
  return {std::move(spirv), std::move(entry), std::move(module)};
}

Kernel load_kernel(const KernelSource& source, const CoreRules& rules) {
  shader::EntryPoint entry{.name = source.entry_point};
  for (const std::string& constant : source.constants) {
    const shader::SpecialisationValue value = shader::parse_constant(constant);
    std::erase_if(entry.specialisations,
                  [&](const auto& earlier) { return earlier.constant_id == value.constant_id; });
    entry.specialisations.push_back(value);
  }
  shader::GlslOptions options{
      .include_folders = {source.include_folders.begin(), source.include_folders.end()},
      .defines = source.defines};
  // These names say that the file is something else, and it is then refused as such.
  const std::filesystem::path extension = source.file.extension();
  if (extension != ".vert" && extension != ".frag" && extension != ".spv") {
    options.stage = shader::Stage::kCompute;
  }
  return make_kernel(shader::load_shader(source.file, options), std::move(entry), rules);
}

}  // namespace tilecast::kernel
