#include <array>

#include "shader_model/cost/lowering/graph.h"

namespace tilecast::shader::lowering {
namespace {

// A sum longer than this is not searched for a product that could take one more term.
constexpr int kLongestSum = 16;

bool is_comparison(const Node& node) {
  return node.form == Form::kOperation && node.op >= Op::kFEqual && node.op <= Op::kULessEqual;
}

bool is_shift(const Node& node) {
  return node.is(Op::kShiftLeft) || node.is(Op::kShiftRight) || node.is(Op::kShiftRightSigned);
}

class Combiner {
 public:
  Combiner(Graph& graph, const CoreRules& rules)
      : graph_(graph),
        rules_(rules),
        folded_uses_(graph.nodes.size()),
        reduced_(graph.nodes.size()),
        is_field_(graph.nodes.size()) {}

  void combine(NodeId id) {
    const Node& node = graph_.nodes[id];
    if (node.is(Op::kFAdd) && rules_.fuses_multiply_add && !node.precise) {
      fuse_sum(id);
    } else if (node.is(Op::kSaturate)) {
      fold_clamp(id);
    } else if (node.is(Op::kSelect) && rules_.fuses_compare) {
      fold_comparison(operand(id, 0), node.block);
    } else if (node.is(Op::kAnd) || node.is(Op::kOr) || node.is(Op::kXor)) {
      fold_logic(id);
    } else if (is_shift(node) && rules_.fuses_shift) {
      fold_mask(id);
    } else if (node.is(Op::kExp2) && rules_.expansions.exp2.fma > 0) {
      fold_scale(id);
    } else if (node.is(Op::kSin) || node.is(Op::kCos)) {
      share_angle(id);
    }
  }

 private:
  NodeId operand(NodeId id, size_t index) const {
    return graph_.operands_of(graph_.nodes[id])[index];
  }

  // Whether `user` may take over the work of `id`.
  bool is_mergeable(NodeId id, const Node& user) const {
    if (id == kUniformOperand) return false;
    const Node& node = graph_.nodes[id];
    return node.block == user.block && node.half == user.half && !node.precise;
  }

  // The product at the start of a chain of multiply-adds that nothing else reads.
  NodeId first_product(NodeId id, const Node& user) const {
    for (int depth = 0; depth < kLongestSum; ++depth) {
      if (!is_mergeable(id, user) || graph_.nodes[id].uses != 1) break;
      if (graph_.nodes[id].is(Op::kFMul)) return id;
      if (!graph_.nodes[id].is(Op::kFma)) break;
      id = operand(id, 2);
    }
    return kNone;
  }

  void make_fma(NodeId id, NodeId product, NodeId addend) {
    graph_.nodes[id].op = Op::kFma;
    graph_.set_operands(id, {operand(product, 0), operand(product, 1), addend});
  }

  void fuse_sum(NodeId id) {
    const Node sum = graph_.nodes[id];
    const std::array terms{operand(id, 0), operand(id, 1)};
    const auto is_product = [&](NodeId term) {
      return is_mergeable(term, sum) && graph_.nodes[term].is(Op::kFMul);
    };
    for (const size_t side : {1, 0}) {
      if (is_product(terms[side]) && graph_.nodes[terms[side]].uses == 1) {
        return make_fma(id, terms[side], terms[1 - side]);
      }
    }
    // (a * b + c * d) + e becomes (a * b + e) + c * d, if e is there in time.
    for (const size_t side : {0, 1}) {
      const NodeId product = first_product(terms[side], sum);
      const NodeId addend = terms[1 - side];
      if (product != kNone && (addend == kUniformOperand || addend < product)) {
        make_fma(product, product, addend);
        graph_.nodes[id].form = Form::kFree;
        return graph_.set_operands(id, {terms[side]});
      }
    }
    // A product with several users is repeated in each, and is gone if all are sums.
    for (const size_t side : {1, 0}) {
      if (is_product(terms[side])) return make_fma(id, terms[side], terms[1 - side]);
    }
  }

  void fold_clamp(NodeId id) {
    NodeId source = operand(id, 0);
    if (source == kUniformOperand || graph_.nodes[source].uses != 1) return;
    if (graph_.nodes[source].form == Form::kFree) source = operand(source, 0);
    if (source == kUniformOperand) return;
    const Node& node = graph_.nodes[source];
    if (node.form == Form::kOperation && node.op >= Op::kFAdd && node.op <= Op::kFMax) {
      graph_.nodes[id].form = Form::kFree;
    }
  }

  // Each select compares for itself, so a comparison that only selects read needs no instruction.
  void fold_comparison(NodeId condition, uint32_t block) {
    if (condition == kUniformOperand) return;
    Node& node = graph_.nodes[condition];
    if (!is_comparison(node) || node.block != block) return;
    if (++folded_uses_[condition] == node.uses) node.form = Form::kFree;
  }

  // (x & mask) << n is (x << n) & mask', which is one instruction.
  void fold_mask(NodeId id) {
    const NodeId source = operand(id, 0);
    if (source == kUniformOperand || operand(id, 1) != kUniformOperand) return;
    Node& mask = graph_.nodes[source];
    if (!mask.is(Op::kAnd) || mask.uses != 1 || !has_uniform_operand(source)) return;
    mask.form = Form::kFree;
    is_field_[id] = true;
  }

  // A comparison can combine its result with an earlier one, and so can a shift.
  void fold_logic(NodeId id) {
    for (const NodeId source : graph_.operands_of(graph_.nodes[id])) {
      if (source == kUniformOperand || graph_.nodes[source].uses != 1) continue;
      // Fields that are being packed do not overlap, so the faster adder can join them.
      if (is_field_[source]) {
        if (graph_.nodes[id].is(Op::kOr)) graph_.nodes[id].op = Op::kIAdd;
        return;
      }
      const Node& node = graph_.nodes[source];
      if ((rules_.fuses_compare && is_comparison(node)) || (rules_.fuses_shift && is_shift(node))) {
        graph_.nodes[id].form = Form::kFree;
      }
    }
  }

  // An exponential that starts by scaling its argument takes a uniform factor along.
  void fold_scale(NodeId id) {
    const NodeId source = operand(id, 0);
    if (!is_mergeable(source, graph_.nodes[id])) return;
    Node& product = graph_.nodes[source];
    if (product.is(Op::kFMul) && product.uses == 1 && has_uniform_operand(source)) {
      product.form = Form::kFree;
    }
  }

  bool has_uniform_operand(NodeId id) const {
    return operand(id, 0) == kUniformOperand || operand(id, 1) == kUniformOperand;
  }

  void share_angle(NodeId id) {
    const NodeId angle = operand(id, 0);
    if (angle == kUniformOperand) return;
    if (reduced_[angle]) graph_.nodes[id].form = Form::kSecondSine;
    reduced_[angle] = true;
  }

  Graph& graph_;
  const CoreRules& rules_;
  std::vector<uint32_t> folded_uses_;
  std::vector<uint8_t> reduced_;   // by node: its sine or cosine is computed
  std::vector<uint8_t> is_field_;  // by node: a masked and shifted value
};

}  // namespace

void combine(Graph& graph, const CoreRules& rules) {
  Combiner combiner(graph, rules);
  for (NodeId id = 0; id < graph.nodes.size(); ++id) {
    if (graph.nodes[id].live()) combiner.combine(id);
  }
}

}  // namespace tilecast::shader::lowering
