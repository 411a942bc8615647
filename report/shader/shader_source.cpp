#include "report/shader/shader_source.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "report/edits/work_items.h"
#include "report/study/priced_frame.h"
#include "shader_model/glsl/glsl.h"
#include "shader_model/ir/specialisation.h"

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

DrawRef costliest_of(const Workload& workload, const std::string& target, const Gpu& gpu) {
  const std::vector<DrawRef> candidates = select(workload, target).draws;
  if (candidates.empty()) throw InputError("there is no draw or dispatch to take a shader from");
  PricingCache cache;
  const Estimate estimate = price(workload, gpu, cache);
  return std::ranges::max(candidates, {},
                          [&](DrawRef ref) { return cost_of(estimate, ref).time_ms; });
}

const ShaderWork* work_of_stage(const PassWork& pass, uint32_t index, shader::Stage stage) {
  if (pass.kind == PassKind::kCompute) {
    return stage == shader::Stage::kCompute ? &pass.dispatches[index].kernel : nullptr;
  }
  if (stage == shader::Stage::kCompute) return nullptr;
  return stage == shader::Stage::kVertex ? &pass.draws[index].vertex : &pass.draws[index].fragment;
}

}  // namespace

bool names_frame(const std::filesystem::path& input) {
  const std::string extension = lower_case(input.extension().string());
  if (extension.empty()) return !input.has_parent_path() && !std::filesystem::exists(input);
  return extension == ".tcap" || extension == ".gfxr" || extension == ".gltf" ||
         extension == ".glb";
}

ShaderSubject shader_from_frame(Workload workload, const CapturedShaderChoice& choice,
                                const Gpu& gpu) {
  const std::optional<shader::Stage> stage = parse_stage(choice.stage);
  const DrawRef ref = costliest_of(workload, choice.target, gpu);
  const PassWork& pass = workload.passes[ref.pass];
  const WorkItem item = work_item(workload, ref);
  const bool is_draw = pass.kind != PassKind::kCompute;
  const std::string label = (is_draw ? "draw " : "dispatch ") + number_of(ref);
  const ShaderWork* work = stage ? work_of_stage(pass, ref.index, *stage) : &item.shader;
  if (work == nullptr || work->shader == kNone) {
    throw InputError(fmt::format("{} has no {}shader", label,
                                 stage ? fmt::format("{} ", stage_name(*stage)) : ""));
  }
  const ShaderCode& code = workload.shaders[work->shader];
  if (!code.module) {
    throw InputError(fmt::format("the shader of {} cannot be read: {}", label, item.unmodelled));
  }
  ShaderSubject subject{.name = code.name,
                        .module = code.module,
                        .used_by = fmt::format("{}, {}", label, item.name),
                        .profile = work->profile};
  if (is_draw && work == &pass.draws[ref.index].vertex && item.shader.shader != work->shader) {
    subject.consumer = workload.shaders[item.shader.shader].module;
  }
  if (is_draw)
    subject.colour_targets = pass.subpasses[pass.draws[ref.index].subpass].colours.size();
  subject.workload = std::make_shared<const Workload>(std::move(workload));
  return subject;
}

ShaderSubject shader_from_file(const std::filesystem::path& path,
                               const ShaderFileOptions& options) {
  for (const WhatIf& what_if : options.what_ifs) {
    if (what_if.edit != Edit::kFp16 || !what_if.target.empty()) {
      throw InputError(fmt::format("--what-if {} needs a frame; a shader file takes only fp16",
                                   to_string(what_if)));
    }
  }
  shader::EntryPoint entry{.name = options.entry_point, .stage = parse_stage(options.stage)};
  for (const std::string& constant : options.constants) {
    entry.specialisations.push_back(shader::parse_constant(constant));
  }
  shader::GlslOptions glsl{
      .stage = entry.stage,
      .include_folders = {options.include_folders.begin(), options.include_folders.end()},
      .defines = options.defines};
  glsl.include_folders.push_back(
      path.parent_path());  // for <neighbour.glsl> too, as impellerc does
  const shader::Spirv spirv = shader::load_shader(path, glsl);
  return {.name = path.filename().string(),
          .module = shader::parse_spirv(std::as_bytes(std::span(spirv)), entry),
          .force_half_precision = !options.what_ifs.empty()};
}

}  // namespace tilecast::report
