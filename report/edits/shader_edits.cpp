#include "report/edits/shader_edits.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <utility>

#include "report/edits/state_changer.h"
#include "report/edits/work_items.h"

namespace tilecast::report {
namespace {

using shader::Op;

// Changes each shader once, however many draws use it.
class ShaderChanger {
 public:
  // `change` returns whether it changed anything.
  ShaderChanger(Workload& workload, std::function<bool(shader::Module&)> change)
      : shaders_(workload.shaders), change_(std::move(change)) {}

  void apply(ShaderId& shader) {
    if (shader == kNone || !shaders_[shader].module) return;
    const auto [entry, is_new] = changed_.try_emplace(shader, shader);
    if (is_new) {
      ShaderCode code = shaders_[shader];
      auto module = std::make_shared<shader::Module>(*code.module);
      if (change_(*module)) {
        code.module = std::move(module);
        entry->second = shaders_.size();
        shaders_.push_back(std::move(code));
      }
    }
    shader = entry->second;
  }

 private:
  std::vector<ShaderCode>& shaders_;
  std::function<bool(shader::Module&)> change_;
  std::map<ShaderId, ShaderId> changed_;
};

std::vector<shader::Value> values_needing_precision(const shader::Module& module) {
  std::vector<shader::Value> values;
  for (const shader::Instruction& instruction : module.instructions) {
    const std::span<const shader::Value> operands = module.operands_of(instruction);
    if (shader::is_image_access(instruction.op)) {
      const shader::ImageAccess& access = module.image_accesses[instruction.immediate];
      for (const shader::OperandRange range : {access.coordinates, access.reference}) {
        const auto part = operands.subspan(range.first, range.count);
        values.insert(values.end(), part.begin(), part.end());
      }
    } else if (shader::is_memory_access(instruction.op)) {
      values.push_back(operands[1]);
    } else if (instruction.op == Op::kOutput &&
               module.interface.outputs[instruction.immediate].built_in != shader::BuiltIn::kNone) {
      values.push_back(operands[0]);
    }
  }
  return values;
}

bool relax_precision(shader::Module& module) {
  const std::vector<bool> exact = needed_for(module, values_needing_precision(module));
  bool changed = false;
  for (size_t i = 0; i < module.instructions.size(); ++i) {
    shader::Instruction& instruction = module.instructions[i];
    if (exact[i] || instruction.relaxed || instruction.type != shader::Type::kFloat32) continue;
    if (instruction.op == Op::kInput) {
      shader::Slot& slot = module.interface.inputs[instruction.immediate];
      if (slot.built_in != shader::BuiltIn::kNone) continue;
      slot.half_precision = true;
    }
    instruction.relaxed = changed = true;
  }
  return changed;
}

float input_bytes(const shader::Interface& interface) {
  float bytes = 0;
  for (const shader::Slot& slot : interface.inputs) {
    if (slot.built_in == shader::BuiltIn::kNone) bytes += slot.half_precision ? 2 : 4;
  }
  return bytes;
}

bool remove_late_depth_causes(shader::Module& module) {
  shader::Interface& interface = module.interface;
  bool changed = interface.writes_memory && !std::exchange(interface.early_fragment_tests, true);
  for (bool* cause : {&interface.discards, &interface.writes_depth, &interface.writes_stencil,
                      &interface.writes_sample_mask}) {
    changed |= std::exchange(*cause, false);
  }
  return changed;
}

}  // namespace

std::vector<bool> needed_for(const shader::Module& module, std::vector<shader::Value> roots) {
  std::vector<bool> needed(module.instructions.size());
  while (!roots.empty()) {
    const shader::Value value = roots.back();
    roots.pop_back();
    if (value >= needed.size() || needed[value]) continue;
    needed[value] = true;
    const std::span<const shader::Value> operands = module.operands_of(module.instructions[value]);
    roots.insert(roots.end(), operands.begin(), operands.end());
  }
  return needed;
}

bool blends(const DrawState& state) {
  return std::ranges::any_of(state.blend, [](const VkPipelineColorBlendAttachmentState& blend) {
    return blend.blendEnable != VK_FALSE && blend.colorWriteMask != 0;
  });
}

bool writes_colour(const DrawState& state) {
  return std::ranges::any_of(state.blend, [](const auto& b) { return b.colorWriteMask != 0; });
}

double half_precision_share(const shader::Module& module) {
  const std::vector<bool> exact = needed_for(module, values_needing_precision(module));
  double floats = 0;
  double halves = 0;
  for (size_t i = 0; i < module.instructions.size(); ++i) {
    const shader::Instruction& instruction = module.instructions[i];
    if (exact[i] || instruction.block == 0 || !shader::is_float(instruction.type)) continue;
    ++floats;
    halves += shader::is_half_precision(instruction);
  }
  return floats > 0 ? halves / floats : 1;
}

void use_half_precision(Workload& workload, const Selection& selection) {
  ShaderChanger shaders(workload, relax_precision);
  StateChanger states(workload.states,
                      [&](DrawState& state) { shaders.apply(state.fragment_shader); });
  for (const DrawRef ref : selection.draws) {
    PassWork& pass = workload.passes[ref.pass];
    if (pass.kind == PassKind::kCompute) {
      shaders.apply(pass.dispatches[ref.index].kernel.shader);
      continue;
    }
    DrawWork& draw = pass.draws[ref.index];
    states.apply(draw.state);
    shaders.apply(draw.fragment.shader);
    if (const shader::Module* module = module_of(workload, draw.fragment)) {
      draw.geometry.varying_bytes =
          std::min(draw.geometry.varying_bytes, input_bytes(module->interface));
    }
  }
}

void allow_early_depth(Workload& workload, const Selection& selection) {
  ShaderChanger shaders(workload, remove_late_depth_causes);
  StateChanger states(workload.states, [&](DrawState& state) {
    shaders.apply(state.fragment_shader);
    const VkCompareOp compare = state.depth_stencil.depth_compare;
    if (blends(state) || compare == VK_COMPARE_OP_ALWAYS || compare == VK_COMPARE_OP_NOT_EQUAL) {
      state.depth_stencil.depth_write = false;
    }
  });
  for (const DrawRef ref : selection.draws) {
    PassWork& pass = workload.passes[ref.pass];
    if (pass.kind != PassKind::kRender) continue;
    shaders.apply(pass.draws[ref.index].fragment.shader);
    states.apply(pass.draws[ref.index].state);
  }
}

void resize_workgroups(Workload& workload, const Selection& selection, uint32_t threads) {
  ShaderChanger shaders(workload, [&](shader::Module& module) {
    module.interface.workgroup_size = {threads, 1, 1};
    return true;
  });
  for (const DrawRef ref : selection.draws) {
    PassWork& pass = workload.passes[ref.pass];
    if (pass.kind != PassKind::kCompute) continue;
    DispatchWork& dispatch = pass.dispatches[ref.index];
    const shader::Module* old = module_of(workload, dispatch.kernel);
    if (old == nullptr || old->interface.shared_bytes != 0) continue;
    double all_threads = 1;
    for (size_t axis = 0; axis < dispatch.groups.size(); ++axis) {
      all_threads *= double(dispatch.groups[axis]) * old->interface.workgroup_size[axis];
    }
    const double groups = std::min(std::ceil(all_threads / threads), double{UINT32_MAX});
    dispatch.groups = {static_cast<uint32_t>(groups), 1, 1};
    shaders.apply(dispatch.kernel.shader);
  }
}

}  // namespace tilecast::report
