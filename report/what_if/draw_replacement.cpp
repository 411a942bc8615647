#include <fmt/core.h>

#include <map>

#include "base/error.h"
#include "report/edits/state_changer.h"
#include "report/what_if/frame_edits.h"
#include "shader_model/glsl/glsl.h"

namespace tilecast::report {

void empty_draws(const FrameEdit& edit) {
  for (const DrawRef ref : edit.selection.draws) {
    Pass& pass = edit.frame.passes[ref.pass];
    if (pass.kind == PassKind::kRender) pass.draws[ref.index].ranges.clear();
  }
}

void replace_shader(const FrameEdit& edit, const std::filesystem::path& file) {
  const shader::Spirv words = shader::load_shader(file);
  const std::span<const std::byte> bytes = std::as_bytes(std::span(words));
  const shader::Stage stage = shader::interface_of(*shader::parse_spirv(bytes, {})).stage;
  const BlobId spirv = edit.blobs.add(bytes);

  std::vector<Shader>& shaders = edit.frame.shaders;
  std::map<ShaderId, ShaderId> replacements;
  const auto replace = [&](ShaderId& id) {
    if (id == kNone) return;
    const auto [entry, is_new] = replacements.try_emplace(id, shaders.size());
    if (is_new) {
      shaders.push_back({.name = file.filename().string(),
                         .stage = shaders[id].stage,
                         .spirv = spirv,
                         .entry_point = "",
                         .specialisations = shaders[id].specialisations});
    }
    id = entry->second;
  };
  StateChanger states(edit.frame.states, [&](DrawState& state) {
    if (stage == shader::Stage::kVertex) replace(state.vertex_shader);
    if (stage == shader::Stage::kFragment) replace(state.fragment_shader);
  });
  for (const DrawRef ref : edit.selection.draws) {
    Pass& pass = edit.frame.passes[ref.pass];
    if (pass.kind == PassKind::kRender) {
      states.apply(pass.draws[ref.index].state);
    } else if (stage == shader::Stage::kCompute) {
      replace(pass.dispatches[ref.index].shader);
    }
  }
  if (replacements.empty()) {
    throw InputError(fmt::format("nothing chosen has a shader of the stage of {}", file.string()));
  }
  if (replacements.size() > 1 && edit.whole_frame) {
    throw InputError("the frame has several shaders of that stage: choose with @TARGET");
  }
}

}  // namespace tilecast::report
