// Turns the live instructions of a Module into a Graph.
#pragma once

#include <utility>
#include <vector>

#include "shader_model/cost/lowering/graph.h"

namespace tilecast::shader::lowering {

class GraphBuilder {
 public:
  explicit GraphBuilder(const LoweringInput& input);

  Graph build() &&;

 private:
  // The components of one location or built-in, which one instruction loads.
  struct InputGroup {
    uint32_t block = kNone;  // of the Module: the nearest that comes before every use
    std::vector<Value> components;
  };

  // An address as index * scale + offset_bytes.
  struct Address {
    Value index = kNone;  // none if the address is the same for the whole draw
    uint32_t scale = 1;
    uint32_t offset_bytes = 0;
  };

  // A load or store of the current block that a neighbour may still join.
  struct OpenAccess {
    NodeId node = kNone;
    NodeId address_node = kNone;
    const MemoryAccess* access = nullptr;
    Address address;
  };

  // build_graph.cpp
  void translate(Value value);
  NodeId translate_arithmetic(Value value);
  NodeId translate_division(Value value);
  NodeId translate_by_constant(Value value, uint32_t constant);
  NodeId translate_generic(Value value);
  Node node_for(Value value) const;
  NodeId add_hoisted(Node node, std::initializer_list<NodeId> operands);
  NodeId operand(Value value);
  NodeId operand(Value value, bool half, bool widens_free = false);
  NodeId in_register(Value value, bool half, uint32_t block, uint8_t component);
  void count_uniform(Value value);

  // build_branches.cpp
  void translate_phi(Value value);
  void finish_phi(Value value);
  void translate_exit(uint32_t source_block);
  std::vector<std::pair<uint32_t, NodeId>> merge_edges(Value phi);

  // build_interface.cpp
  void group_inputs();
  void load_inputs(const InputGroup& group);
  void translate_outputs();

  // build_accesses.cpp
  Address decompose(Value offset) const;
  NodeId translate_memory_access(Value value);
  NodeId translate_image_access(Value value);
  void note_access(Value value, NodeId node);

  const LoweringInput& input_;
  const Module& module_;
  Graph graph_;
  std::vector<NodeId> node_of_;      // by value
  std::vector<NodeId> resized_;      // by node: the same at the other precision
  std::vector<NodeId> reciprocals_;  // by value
  std::vector<uint8_t> counted_;     // by value: a uniform that already has a register
  std::vector<InputGroup> input_groups_;
  std::vector<uint32_t> group_of_;  // by input slot
  std::vector<Value> outputs_;
  std::vector<Value> loop_phis_;
  std::vector<OpenAccess> open_accesses_;
  std::vector<NodeId> scratch_;
  uint32_t uniform_bytes_ = 0;
  uint32_t block_ = 0;  // the machine block being filled
};

}  // namespace tilecast::shader::lowering
