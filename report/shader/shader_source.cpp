#include "report/shader/shader_source.h"

#include <fmt/core.h>

#include <bit>
#include <charconv>

#include "base/error.h"
#include "base/text.h"
#include "shader_model/glsl/glsl.h"

namespace tilecast::report {
namespace {

std::optional<shader::Stage> parse_stage(std::string_view text) {
  constexpr size_t kShortNameLength = 4;  // "vert", "frag" and "comp"
  if (text.empty()) return std::nullopt;
  for (const auto stage :
       {shader::Stage::kVertex, shader::Stage::kFragment, shader::Stage::kCompute}) {
    if (text.size() >= kShortNameLength && stage_name(stage).starts_with(lower_case(text))) {
      return stage;
    }
  }
  throw InputError(fmt::format("--stage is vertex, fragment or compute, not '{}'", text));
}

template <class Number>
std::optional<Number> parse_whole(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

// The spelling gives the type: true, 3 or 3.0.
shader::SpecialisationValue parse_constant(std::string_view text) {
  const size_t equals = text.find('=');
  const auto id = parse_whole<uint32_t>(trimmed(text.substr(0, equals)));
  if (id && equals != std::string_view::npos) {
    const std::string value = lower_case(trimmed(text.substr(equals + 1)));
    if (value == "true" || value == "false") return {*id, value == "true"};
    if (const auto integer = parse_whole<int64_t>(value))
      return {*id, static_cast<uint64_t>(*integer)};
    if (const auto real = parse_whole<float>(value)) return {*id, std::bit_cast<uint32_t>(*real)};
  }
  throw InputError(fmt::format("--constant takes ID=VALUE, such as 0=4 or 1=0.5, not '{}'", text));
}

}  // namespace

ShaderSubject shader_from_file(const std::filesystem::path& path,
                               const ShaderFileOptions& options) {
  shader::EntryPoint entry{.name = options.entry_point};
  for (const std::string& constant : options.constants) {
    entry.specialisations.push_back(parse_constant(constant));
  }
  const shader::Spirv spirv = shader::load_shader(
      path, {.stage = parse_stage(options.stage),
             .include_folders = {options.include_folders.begin(), options.include_folders.end()},
             .defines = options.defines});
  return {.name = path.filename().string(),
          .module = shader::parse_spirv(std::as_bytes(std::span(spirv)), entry)};
}

}  // namespace tilecast::report
