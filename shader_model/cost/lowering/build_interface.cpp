#include <algorithm>

#include "shader_model/cost/lowering/graph_builder.h"

namespace tilecast::shader::lowering {
namespace {

constexpr uint32_t kWidestStoreBytes = 16;

uint32_t common_dominator(const Module& module, uint32_t a, uint32_t b) {
  if (a == kNone) return b;
  while (a != b) {
    uint32_t& later = a > b ? a : b;
    later = module.blocks[later].dominator;
  }
  return a;
}

uint32_t outside_loops(const Module& module, uint32_t block) {
  while (module.blocks[block].loop != kNone) {
    block = module.loops[module.blocks[block].loop].header - 1;
  }
  return block;
}

// Vertex attributes and varyings are fetched. Of the built-ins, only a fragment's depth and w are.
bool is_fetched(const Slot& input) {
  return input.built_in == BuiltIn::kNone || input.built_in == BuiltIn::kPointCoord ||
         input.built_in == BuiltIn::kClipDistance ||
         (input.built_in == BuiltIn::kFragCoord && input.component >= 2);
}

bool loaded_together(const Slot& a, const Slot& b) {
  return a.built_in == b.built_in && a.location == b.location && is_fetched(a) == is_fetched(b);
}

}  // namespace

// An input is loaded as late as it can be, which may put it under a branch.
void GraphBuilder::group_inputs() {
  const std::vector<Slot>& slots = module_.interface.inputs;
  group_of_.resize(slots.size());
  input_groups_.resize(slots.size());
  for (size_t slot = 0; slot < slots.size(); ++slot) {
    const auto first = std::ranges::find_if(
        slots, [&](const Slot& other) { return loaded_together(slots[slot], other); });
    group_of_[slot] = first - slots.begin();
  }
  const auto note_use = [&](Value value, uint32_t block) {
    const Instruction& used = module_.instructions[value];
    if (used.op != Op::kInput || !input_.slice.live(value)) return;
    InputGroup& group = input_groups_[group_of_[used.immediate]];
    group.block = common_dominator(module_, group.block, block);
  };
  for (Value value = 0; value < module_.instructions.size(); ++value) {
    if (!input_.slice.live(value)) continue;
    const Instruction& instruction = module_.instructions[value];
    if (instruction.op == Op::kInput) {
      input_groups_[group_of_[instruction.immediate]].components.push_back(value);
    }
    const uint32_t block = instruction.op == Op::kPhi ? module_.blocks[instruction.block].dominator
                                                      : instruction.block;
    for (const Value source : module_.operands_of(instruction)) note_use(source, block);
  }
  for (uint32_t block = 0; block < module_.blocks.size(); ++block) {
    if (input_.slice.live_branches[block]) note_use(module_.blocks[block].condition, block);
  }
}

void GraphBuilder::load_inputs(const InputGroup& group) {
  Node load = node_for(group.components[0]);
  const Slot& first = module_.interface.inputs[module_.instructions[load.origin].immediate];
  const bool is_vertex = module_.interface.stage == Stage::kVertex;
  const auto is_half = [&](Value value) { return input_.half[value] != 0; };
  load.half = std::ranges::all_of(group.components, is_half);
  load.block = input_.flow.block_of[outside_loops(module_, group.block)];
  load.result_bytes = 0;
  // A load starts at the first component of its location.
  uint32_t components = group.components.size();
  for (const Value value : group.components) {
    const Slot& slot = module_.interface.inputs[module_.instructions[value].immediate];
    if (slot.built_in == BuiltIn::kNone) components = std::max(components, slot.component + 1);
  }
  load.data_bytes = components * (load.half && !is_vertex ? 2 : kWordBytes);
  const bool is_pixel = first.built_in == BuiltIn::kFragCoord && !is_fetched(first);
  if (is_pixel && input_.rules.loads_pixel_origin) {
    load.form = Form::kUniformLoad;
  } else if (!is_fetched(first)) {
    load.form = Form::kFree;
  } else if (is_vertex) {
    graph_.attribute_bytes += load.data_bytes;
  }
  const NodeId loaded = graph_.add(load, {});

  for (const Value value : group.components) {
    const Slot& slot = module_.interface.inputs[module_.instructions[value].immediate];
    Node part = node_for(value);
    part.op = Op::kExtract;
    part.form = Form::kFree;
    part.half = load.half;
    part.result_bytes = load.half ? 2 : kWordBytes;
    part.block = load.block;
    part.component = slot.component;
    node_of_[value] = graph_.add(part, {loaded});

    // A pixel's position arrives as integers, and some cores leave interpolation to the shader.
    part.form = Form::kOperation;
    if (is_pixel) {
      part.op = Op::kUToF;
      const NodeId corner = graph_.add(part, {node_of_[value]});
      part.op = Op::kFAdd;
      node_of_[value] = graph_.add(part, {corner, kUniformOperand});
    } else if (input_.rules.interpolates_in_shader && !is_vertex && is_fetched(slot) &&
               slot.interpolation != Interpolation::kFlat) {
      part.op = Op::kFma;
      node_of_[value] = graph_.add(part, {node_of_[value], kUniformOperand, kUniformOperand});
    }
  }
}

// A vertex's position is one store. Its varyings are packed into as few as hold them, after one
// instruction that finds their address. A fragment's colours go to the tile from registers.
void GraphBuilder::translate_outputs() {
  const bool is_vertex = module_.interface.stage == Stage::kVertex;
  std::vector<NodeId> built_ins;
  std::vector<NodeId> varyings;
  Node store{.op = Op::kOutput, .block = block_};
  uint32_t varying_bytes = 0;
  for (const Value value : outputs_) {
    const Instruction& instruction = module_.instructions[value];
    const Slot& slot = module_.interface.outputs[instruction.immediate];
    const Value data = module_.operands_of(instruction)[0];
    store.source = module_.instructions[data].source;
    if (slot.built_in != BuiltIn::kNone) {
      built_ins.push_back(operand(data, false));
      continue;
    }
    const Interface* consumer = is_vertex ? input_.options.consumer : nullptr;
    const bool read_as_half = consumer != nullptr && reader_of(slot, *consumer)->half_precision &&
                              input_.rules.half_arithmetic != HalfArithmetic::kNone;
    const bool half = (input_.half[value] || read_as_half) && !slot.integer;
    const NodeId as_computed = is_vertex ? kUniformOperand : operand(data);
    varyings.push_back(as_computed != kUniformOperand && !half
                           ? as_computed
                           : in_register(data, half, block_, slot.component));
    varying_bytes += half ? 2 : kWordBytes;
  }
  outputs_.clear();

  if (!built_ins.empty()) {
    store.data_bytes = is_vertex ? built_ins.size() * kWordBytes : 0;
    graph_.output_bytes += store.data_bytes;
    graph_.add(store, built_ins);
  }
  if (varyings.empty()) return;
  if (!is_vertex) {
    graph_.add(store, varyings);
    return;
  }
  graph_.output_bytes += varying_bytes;
  if (!input_.rules.streams_vertices) {
    graph_.add({.form = Form::kUniformLoad, .block = block_, .source = store.source}, {});
  }
  const size_t stores = (varying_bytes + kWidestStoreBytes - 1) / kWidestStoreBytes;
  store.data_bytes = varying_bytes / stores;
  for (size_t index = 0; index < stores; ++index) {
    const size_t begin = index * varyings.size() / stores;
    const size_t end = (index + 1) * varyings.size() / stores;
    graph_.add(store, std::span(varyings).subspan(begin, end - begin));
  }
}

}  // namespace tilecast::shader::lowering
