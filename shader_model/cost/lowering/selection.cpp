#include "shader_model/cost/lowering/selection.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/memory_line.h"
#include "shader_model/cost/lowering/recipes.h"

namespace tilecast::shader::lowering {
namespace {

constexpr uint32_t kSpillWords = 4;  // moved by one instruction
constexpr float kSharedPassBytes = 128;

class Selector {
 public:
  Selector(const LoweringInput& input, const Graph& graph, const Allocation& allocation)
      : input_(input),
        rules_(input.rules),
        graph_(graph),
        allocation_(allocation),
        width_(allocation.warp_width),
        result_of_(graph.nodes.size(), kNone) {}

  MachineCode select() && {
    code_.blocks = input_.flow.blocks;
    code_.instructions.reserve(graph_.order.size() + 1);
    for (uint32_t index = 0; index < code_.blocks.size(); ++index) {
      block_begin_ = code_.blocks[index].begin = code_.instructions.size();
      spill(index, Role::kSpillLoad);
      for (const NodeId id : graph_.nodes_of(index)) select_node(id);
      spill(index, Role::kSpillStore);
      // Even a shader that does nothing needs an instruction to end on.
      if (graph_.order.empty() && index == 0) expand(rules_.expansions.compare, Node{});
      code_.blocks[index].end = code_.instructions.size();
    }
    for (ProfiledAccess access : graph_.accesses) {
      if (access.instruction != kNone) {
        if (!graph_.nodes[access.instruction].live()) continue;
        access.instruction = result_of_[access.instruction];
        code_.instructions[access.instruction].origin = access.origin;
      }
      code_.accesses.push_back(access);
    }
    return std::move(code_);
  }

 private:
  void select_node(NodeId id) {
    const Node& node = graph_.nodes[id];
    if (node.partner < id && node.form != Form::kFree) {
      result_of_[id] = result_of_[node.partner];
      return;
    }
    if (node.source != 0) source_ = node.source;
    waits_for_.fill(kNone);
    if (!node.is(Op::kPhi)) wait_for_operands(node);
    for (int pack = 0; pack < node.packs; ++pack) expand(rules_.expansions.compare, node);
    switch (node.form) {
      case Form::kFree:
        break;
      case Form::kMove:
      case Form::kBranch:
        expand(rules_.expansions.compare, node);
        break;
      case Form::kResize:
        expand(rules_.expansions.resize, node);
        break;
      case Form::kSecondSine:
        expand(rules_.expansions.second_sine, node);
        break;
      case Form::kAddress:
        select_address(node);
        break;
      case Form::kUniformLoad:
        emit(Unit::kLoadStore, Role::kPlain, 1, 1);
        break;
      case Form::kOperation:
        select_operation(node);
        break;
    }
    result_of_[id] = waits_for_[0];
  }

  // Keeps the latest producers: the others were issued before them.
  void wait_for_operands(const Node& node) {
    for (const NodeId source : graph_.operands_of(node)) {
      if (source == kUniformOperand) continue;
      uint32_t producer = result_of_[source];
      if (producer == kNone || producer < block_begin_) continue;
      for (size_t slot = 0; slot + 1 < waits_for_.size() && waits_for_[slot] != producer; ++slot) {
        if (waits_for_[slot] == kNone || waits_for_[slot] < producer) {
          std::swap(waits_for_[slot], producer);
          if (producer == kNone) break;
        }
      }
    }
  }

  MachineInstruction& emit(Unit unit, Role role, float nominal, float work) {
    code_.instructions.push_back({.unit = unit,
                                  .role = role,
                                  .nominal = nominal,
                                  .work = work,
                                  .waits_for = waits_for_,
                                  .source = source_});
    waits_for_ = {static_cast<uint32_t>(code_.instructions.size() - 1), kNone, kNone, kNone};
    return code_.instructions.back();
  }

  // Each instruction of an expansion reads the one before it.
  void expand(const Expansion& expansion, const Node& node) {
    const bool double_rate = node.half && rules_.half_arithmetic == HalfArithmetic::kDoubleRate &&
                             (width_ > rules_.warp_width || !rules_.wide_warps);
    const auto chain = [&](Unit unit, float total) {
      if (total == 0) return;
      const int count = std::max(1, static_cast<int>(total));
      const float nominal = total / count * (double_rate && unit != Unit::kSpecial ? 0.5f : 1);
      for (int step = 0; step < count; ++step) {
        emit(unit, Role::kPlain, nominal, nominal * width_).issue = std::min(nominal, 1.f) * width_;
      }
    };
    chain(Unit::kConvert, expansion.convert);
    chain(Unit::kSpecial, expansion.special);
    chain(Unit::kFma, expansion.fma);
  }

  // An address in memory has two words.
  void select_address(const Node& node) {
    expand(rules_.expansions.integer_add, node);
    if (!is_on_chip(access_of(node))) expand(rules_.expansions.integer_add, node);
  }

  bool is_on_chip(const MemoryAccess& access) const {
    return access.space == Space::kShared && rules_.shared_memory_bytes != 0;
  }

  const MemoryAccess& access_of(const Node& node) const {
    return input_.module.memory_accesses[input_.module.instructions[node.origin].immediate];
  }

  void select_operation(const Node& node) {
    if (node.op == Op::kInput) return select_input(node);
    if (node.op == Op::kOutput) return select_output(node);
    if (is_memory_access(node.op)) return select_memory_access(node);
    if (is_image_access(node.op)) return select_image_access(node);
    if (node.op == Op::kBarrier) return void(emit(Unit::kIssue, Role::kBarrier, 0, 0));

    const Recipe recipe = recipe_for(node.op, rules_);
    if (recipe.first == nullptr) return;
    const int rounds = node.op == Op::kReduce ? std::bit_width(allocation_.warp_width - 1) : 1;
    for (int round = 0; round < rounds; ++round) {
      expand(*recipe.first, node);
      if (recipe.second != nullptr) expand(*recipe.second, node);
    }
    if (node.op == Op::kFma && reads_three_registers(node)) {
      code_.instructions.back().work *= rules_.three_register_slots;
      code_.instructions.back().issue *= rules_.three_register_slots;
    }
  }

  bool reads_three_registers(const Node& node) const {
    const auto sources = graph_.operands_of(node);
    return std::ranges::count(sources, kUniformOperand) == 0 && sources[0] != sources[1] &&
           sources[0] != sources[2] && sources[1] != sources[2];
  }

  // The lines that a warp touches if its threads' data lie `stride_bytes` apart.
  float lines_at_stride(float stride_bytes) const {
    return std::clamp(width_ * stride_bytes / kLineBytes, 1.f, width_);
  }

  // Vertices are interleaved, so each access touches the lines of all that a vertex has.
  void access_vertex(const Node& node, Role role, uint32_t vertex_bytes) {
    if (rules_.streams_vertices) {
      const float data_bytes = node.data_bytes;
      emit(Unit::kLoadStore, role, data_bytes / kLineBytes, lines_at_stride(data_bytes));
    } else {
      emit(Unit::kLoadStore, role, 1, lines_at_stride(vertex_bytes));
    }
  }

  void select_input(const Node& node) {
    if (input_.module.interface.stage == Stage::kVertex) {
      access_vertex(node, Role::kAttribute, graph_.attribute_bytes);
    } else {
      const float words = std::ceil(static_cast<float>(node.data_bytes) / kWordBytes);
      emit(Unit::kVarying, Role::kPlain, words, words * width_);
    }
  }

  void select_output(const Node& node) {
    if (node.data_bytes != 0) access_vertex(node, Role::kOutput, graph_.output_bytes);
  }

  void select_memory_access(const Node& node) {
    if (node.data_bytes == 0) return;  // a neighbour stores it
    const MemoryAccess& access = access_of(node);
    const bool is_broadcast =
        graph_.operands_of(node)[0] == kUniformOperand ||
        input_.module.instructions[node.origin].uniformity != Uniformity::kLane;
    const bool is_result_used = node.op == Op::kLoad || node.uses > 0;
    const Role role = is_result_used ? Role::kLoad : Role::kStore;
    const float stride_bytes =
        is_broadcast && access.space != Space::kScratch ? 0 : node.data_bytes;
    if (node.op == Op::kAtomic) {
      emit(Unit::kAtomic, role, 1, access.space == Space::kShared ? rules_.shared_atomic_cost : 1);
    } else if (is_on_chip(access)) {
      emit(Unit::kShared, role, 1, std::max(1.f, width_ * stride_bytes / kSharedPassBytes));
    } else if (access.space == Space::kStorage && access.read_only && rules_.buffers_use_texture) {
      emit(Unit::kTexture, role, 1, width_);
    } else {
      emit(Unit::kLoadStore, role, 1, lines_at_stride(stride_bytes));
    }
  }

  void select_image_access(const Node& node) {
    const Module& module = input_.module;
    const ImageAccess& access = module.image_accesses[module.instructions[node.origin].immediate];
    if (node.op <= Op::kFetch || node.op == Op::kQueryLod) {
      // Explicit gradients take a pass of their own to become a level.
      const float passes = access.gradient_x.count != 0 ? 2 : 1;
      emit(Unit::kTexture, Role::kSample, passes, passes * width_);
    } else if (node.op == Op::kImageAtomic) {
      emit(Unit::kAtomic, node.uses > 0 ? Role::kLoad : Role::kStore, 1, 1);
    } else if (access.dimension == Dimension::kAttachment) {
      emit(Unit::kLoadStore, Role::kLoad, 0, lines_at_stride(kWordBytes));  // from the tile
    } else if (node.op == Op::kImageRead || node.op == Op::kImageWrite) {
      const Role role = node.op == Op::kImageRead ? Role::kLoad : Role::kStore;
      emit(Unit::kLoadStore, role, 1, lines_at_stride(kWordBytes));
    } else {
      expand(rules_.expansions.compare, node);
    }
  }

  // What does not fit is loaded once and stored once in each block that is short of registers.
  void spill(uint32_t block, Role role) {
    for (uint32_t left = allocation_.spilled_words[block]; left > 0;) {
      const uint32_t words = std::min(left, kSpillWords);
      waits_for_.fill(kNone);
      emit(Unit::kLoadStore, role, 1, lines_at_stride(words * kWordBytes));
      left -= words;
    }
  }

  const LoweringInput& input_;
  const CoreRules& rules_;
  const Graph& graph_;
  const Allocation& allocation_;
  const float width_;
  MachineCode code_;
  std::vector<uint32_t> result_of_;  // by node: the instruction that gives it
  std::array<uint32_t, 4> waits_for_{kNone, kNone, kNone, kNone};
  uint32_t block_begin_ = 0;
  uint32_t source_ = 0;
};

}  // namespace

MachineCode select_instructions(const LoweringInput& input, const Graph& graph,
                                const Allocation& allocation) {
  return Selector(input, graph, allocation).select();
}

}  // namespace tilecast::shader::lowering
