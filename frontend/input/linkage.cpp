#include "frontend/input/linkage.h"

#include <algorithm>

namespace tilecast::frontend {
namespace {

using shader::BuiltIn;
using shader::Slot;

uint32_t find_output(const shader::Module& module, const Slot& wanted) {
  const std::vector<Slot>& outputs = shader::interface_of(module).outputs;
  const auto found = std::ranges::find_if(outputs, [&](const Slot& slot) {
    return slot.built_in == wanted.built_in && slot.component == wanted.component &&
           (slot.built_in != BuiltIn::kNone || slot.location == wanted.location);
  });
  return found == outputs.end() ? kNone : static_cast<uint32_t>(found - outputs.begin());
}

std::vector<uint32_t> find_outputs(const shader::Module& module, BuiltIn built_in) {
  const std::vector<Slot>& outputs = shader::interface_of(module).outputs;
  std::vector<uint32_t> found;
  for (uint32_t i = 0; i < outputs.size(); ++i) {
    if (outputs[i].built_in == built_in) found.push_back(i);
  }
  return found;
}

PlacementOutputs find_placement(const shader::Module& module) {
  PlacementOutputs found{.point_size = find_output(module, {BuiltIn::kPointSize}),
                         .layer = find_output(module, {BuiltIn::kLayer}),
                         .clip_distances = find_outputs(module, BuiltIn::kClipDistance),
                         .cull_distances = find_outputs(module, BuiltIn::kCullDistance)};
  for (uint32_t i = 0; i < 4; ++i) {
    found.position[i] = find_output(module, {.built_in = BuiltIn::kPosition, .component = i});
  }
  return found;
}

std::shared_ptr<const shader::Program> compile_written(
    const std::shared_ptr<const shader::Module>& module, shader::Demand demand) {
  std::erase(demand.outputs, kNone);
  return shader::compile(module, demand);
}

VertexSlice slice_vertex(const std::shared_ptr<const shader::Module>& module,
                         shader::Demand demand) {
  VertexSlice slice{compile_written(module, std::move(demand))};
  for (const uint32_t input : shader::needed_inputs(*slice.program)) {
    const Slot& slot = shader::interface_of(*module).inputs[input];
    if (slot.built_in != BuiltIn::kNone || slot.component >= 4) {
      slice.built_ins.push_back({input, slot.built_in, slot.component});
      continue;
    }
    auto found = std::ranges::find(slice.attributes, slot.location, &AttributeInputs::location);
    if (found == slice.attributes.end()) found = slice.attributes.insert(found, {slot.location});
    found->inputs[slot.component] = input;
  }
  return slice;
}

bool comes_from_vertices(const Slot& slot) {
  return slot.built_in == BuiltIn::kNone || slot.built_in == BuiltIn::kClipDistance ||
         slot.built_in == BuiltIn::kCullDistance || slot.built_in == BuiltIn::kLayer;
}

FragmentSlice slice_fragment(const Linkage& linkage, shader::Demand demand) {
  FragmentSlice slice{.program = compile_written(linkage.fragment_module, std::move(demand))};
  const PlacementOutputs& placement = linkage.placement_outputs;
  shader::Demand from_vertices{{placement.position.begin(), placement.position.end()}};
  from_vertices.outputs.push_back(placement.point_size);
  for (const uint32_t input : shader::needed_inputs(*slice.program)) {
    const Slot& slot = shader::interface_of(*linkage.fragment_module).inputs[input];
    if (!comes_from_vertices(slot)) {
      slice.built_ins.push_back({input, slot.built_in, slot.component});
      continue;
    }
    const uint32_t output = find_output(*linkage.vertex_module, slot);
    slice.varyings.push_back(
        {output, input, slot.integer ? shader::Interpolation::kFlat : slot.interpolation});
    from_vertices.outputs.push_back(output);
  }
  slice.vertex = slice_vertex(linkage.vertex_module, std::move(from_vertices));
  return slice;
}

void link_varyings(Linkage& linkage) {
  shader::Demand varyings;
  for (const Slot& slot : shader::interface_of(*linkage.fragment_module).inputs) {
    if (slot.built_in != BuiltIn::kNone) continue;
    varyings.outputs.push_back(find_output(*linkage.vertex_module, slot));
    linkage.varying_bytes += slot.half_precision ? 2 : 4;
  }
  linkage.varying_attributes = slice_vertex(linkage.vertex_module, std::move(varyings)).attributes;
}

void link_coverage(Linkage& linkage, bool alpha_to_coverage) {
  const shader::Module& module = *linkage.fragment_module;
  const shader::Interface& interface = shader::interface_of(module);
  // Early tests count and write their samples before the shader has its say.
  if (interface.early_fragment_tests) return;
  const CoverageOutputs outputs{
      .depth = find_output(module, {BuiltIn::kFragDepth}),
      .sample_mask = find_output(module, {BuiltIn::kSampleMask}),
      .alpha = alpha_to_coverage ? find_output(module, {.location = 0, .component = 3}) : kNone};
  const shader::Demand demand{.outputs = {outputs.depth, outputs.sample_mask, outputs.alpha},
                              .discards = interface.discards};
  if (!demand.discards && std::ranges::count(demand.outputs, kNone) == 3) return;
  linkage.coverage_outputs = outputs;
  linkage.coverage = slice_fragment(linkage, demand);
}

}  // namespace

Linkage link(std::shared_ptr<const shader::Module> vertex,
             std::shared_ptr<const shader::Module> fragment, bool alpha_to_coverage) {
  Linkage linkage{std::move(vertex), std::move(fragment)};
  const PlacementOutputs& outputs = linkage.placement_outputs =
      find_placement(*linkage.vertex_module);
  std::vector<uint32_t> placing = {outputs.point_size, outputs.layer};
  placing.insert(placing.end(), outputs.position.begin(), outputs.position.end());
  placing.insert(placing.end(), outputs.clip_distances.begin(), outputs.clip_distances.end());
  placing.insert(placing.end(), outputs.cull_distances.begin(), outputs.cull_distances.end());
  linkage.placement = slice_vertex(linkage.vertex_module, {std::move(placing)});
  linkage.vertex_profile = slice_vertex(linkage.vertex_module, {.profile = true});
  if (linkage.fragment_module) {
    link_varyings(linkage);
    link_coverage(linkage, alpha_to_coverage);
    linkage.fragment_profile = slice_fragment(linkage, {.discards = true, .profile = true});
  }
  return linkage;
}

}  // namespace tilecast::frontend
