// The operations of one variant, between the Module and machine instructions. Uniforms and
// constants need no instruction, so they have no node.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "shader_model/cost/lowering/control_flow.h"

namespace tilecast::shader::lowering {

using NodeId = uint32_t;
inline constexpr NodeId kUniformOperand = kNone;

// What a node is, where the Module's operations do not say it.
enum class Form : uint8_t {
  kOperation,  // Node::op
  kFree,       // a modifier, or work that another instruction does on the way
  kMove,
  kResize,
  kBranch,
  kAddress,
  kSecondSine,   // of an angle whose sine or cosine is already there
  kUniformLoad,  // one line for the warp: a descriptor, or uniforms that have no register
};

struct Node {
  Op op = Op::kConstant;
  Form form = Form::kOperation;
  bool half = false;
  bool precise = false;
  uint8_t component = 0;     // in the vector that the source computed
  uint8_t result_bytes = 0;  // of registers
  uint8_t packs = 0;         // operands that must first be put side by side
  uint16_t data_bytes = 0;   // moved by a load, a store or an input
  uint16_t operand_count = 0;
  uint32_t first_operand = 0;
  uint32_t uses = 0;
  uint32_t block = 0;
  uint32_t source = 0;
  Value origin = kNone;
  NodeId partner = kNone;  // shares its register; the earlier of the two carries the instruction

  bool is(Op operation) const { return form == Form::kOperation && op == operation; }
  bool is_root() const {
    if (form == Form::kOperation) return has_effect(op);
    return form == Form::kBranch || (form == Form::kUniformLoad && origin == kNone);
  }
  bool live() const { return uses > 0 || is_root(); }
};

// A node's operands come before it, except those of a phi.
struct Graph {
  std::vector<Node> nodes;
  std::vector<NodeId> operands;
  std::vector<ProfiledAccess> accesses;  // `instruction` holds the node
  uint32_t uniform_words = 0;
  uint32_t output_bytes = 0;
  uint32_t attribute_bytes = 0;

  // Filled by order_nodes(): the live nodes by block, and where each block starts.
  std::vector<NodeId> order;
  std::vector<uint32_t> block_starts;

  std::span<NodeId> operands_of(const Node& node) {
    return {operands.data() + node.first_operand, node.operand_count};
  }
  std::span<const NodeId> operands_of(const Node& node) const {
    return {operands.data() + node.first_operand, node.operand_count};
  }
  std::span<const NodeId> nodes_of(uint32_t block) const {
    return {order.data() + block_starts[block], order.data() + block_starts[block + 1]};
  }

  NodeId add(Node node, std::span<const NodeId> node_operands);
  NodeId add(Node node, std::initializer_list<NodeId> node_operands) {
    return add(node, std::span(node_operands));
  }
  // Also drops the nodes that are then unused.
  void set_operands(NodeId id, std::initializer_list<NodeId> node_operands);
  void use(NodeId id);
  void release(NodeId id);
  void drop_unused();

  std::vector<NodeId> unused;  // waiting for drop_unused()
};

// All that the steps of lowering read.
struct LoweringInput {
  const Module& module;
  const CoreRules& rules;
  const LoweringOptions& options;
  VariantKind kind;
  const Slice& slice;
  const ControlFlow& flow;
  const std::vector<uint8_t>& half;
};

Graph build_graph(const LoweringInput& input);

// Fuses multiply-adds and comparisons, and folds clamps into what they follow.
void combine(Graph& graph, const CoreRules& rules);

// Packs neighbouring 16-bit components into one instruction.
void pair_halves(Graph& graph);

void order_nodes(Graph& graph, uint32_t block_count);

// The most bytes of registers that are live at once in each block.
std::vector<uint32_t> register_pressure(const Graph& graph, const ControlFlow& flow);

}  // namespace tilecast::shader::lowering
