#include "frontend/analysis/frame_shaders.h"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "base/error.h"
#include "parallel/loops.h"
#include "shader_model/ir/limits.h"
#include "shader_model/ir/module.h"

namespace tilecast::frontend {
namespace {

std::pair<shader::Stage, std::string_view> stage_and_name(VkShaderStageFlagBits stage) {
  if (stage == VK_SHADER_STAGE_VERTEX_BIT) return {shader::Stage::kVertex, "vert"};
  if (stage == VK_SHADER_STAGE_FRAGMENT_BIT) return {shader::Stage::kFragment, "frag"};
  return {shader::Stage::kCompute, "comp"};
}

void list_images(const shader::Module& module, ParsedShader& parsed) {
  std::vector<bool> read(module.resources.size());
  std::vector<bool> written(module.resources.size());
  for (const shader::ImageAccess& access : module.image_accesses) {
    if (access.coordinates.count == 0) continue;  // a query of the size
    (access.data.count == 0 ? read : written)[access.image] = true;
  }
  for (size_t i = 0; i < module.resources.size(); ++i) {
    const shader::BindingPoint point{module.resources[i].set, module.resources[i].binding};
    if (read[i]) parsed.images_read.push_back(point);
    if (written[i]) parsed.images_written.push_back(point);
  }
}

ParsedShader parse_shader(const Frame& frame, const Shader& source) {
  // A module that is too large is unpacked only as far as it takes to see that.
  const std::span<const std::byte> spirv = frame.blobs->read(
      source.spirv, 0,
      std::min<uint64_t>(frame.blobs->size_bytes(source.spirv), shader::kMaxModuleBytes + 1));
  const auto [stage, stage_name] = stage_and_name(source.stage);
  shader::EntryPoint entry{.name = source.entry_point, .stage = stage};
  uint64_t hash = XXH3_64bits(spirv.data(), spirv.size());
  for (const auto& [constant_id, bits] : source.specialisations) {
    entry.specialisations.push_back({constant_id, bits});
    hash = XXH3_64bits_withSeed(&bits, sizeof bits, hash + constant_id);
  }
  ParsedShader parsed{{source.name, hash}};
  if (source.name.empty()) parsed.code.name = fmt::format("{}-{:06x}", stage_name, hash >> 40);
  try {
    parsed.code.module = shader::parse_spirv(spirv, entry);
    list_images(*parsed.code.module, parsed);
  } catch (const InputError& error) {
    // The rest of the frame is still worth an estimate.
    parsed.failure = fmt::format("shader {} cannot be read: {}", parsed.code.name, error.what());
  }
  return parsed;
}

}  // namespace

FrameShaders parse_shaders(const Frame& frame) {
  FrameShaders result{std::vector<ParsedShader>(frame.shaders.size())};
  parallel_for(frame.shaders.size(),
               [&](size_t i) { result.shaders[i] = parse_shader(frame, frame.shaders[i]); });

  const auto module_of = [&](ShaderId id, shader::Stage stage) {
    const auto module = id == kNone ? nullptr : result.shaders[id].code.module;
    return module && module->interface.stage == stage ? module : nullptr;
  };
  std::map<std::tuple<ShaderId, ShaderId, bool>, std::vector<StateId>> states_by_shaders;
  for (StateId id = 0; id < frame.states.size(); ++id) {
    const DrawState& state = frame.states[id];
    if (!module_of(state.vertex_shader, shader::Stage::kVertex)) continue;
    states_by_shaders[{state.vertex_shader, state.fragment_shader, state.raster.alpha_to_coverage}]
        .push_back(id);
  }
  const std::vector pairs(states_by_shaders.begin(), states_by_shaders.end());
  result.linkages.resize(frame.states.size());
  parallel_for(pairs.size(), [&](size_t i) {
    const auto& [vertex, fragment, alpha_to_coverage] = pairs[i].first;
    const auto linkage = std::make_shared<const Linkage>(
        link(module_of(vertex, shader::Stage::kVertex),
             module_of(fragment, shader::Stage::kFragment), alpha_to_coverage));
    for (const StateId state : pairs[i].second) result.linkages[state] = linkage;
  });
  return result;
}

}  // namespace tilecast::frontend
