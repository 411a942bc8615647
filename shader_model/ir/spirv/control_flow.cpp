// Functions, branches and loops, whose blocks are visited in structured order.

#include <algorithm>
#include <utility>

#include "shader_model/ir/spirv/edges.h"
#include "shader_model/ir/spirv/translation.h"

namespace tilecast::shader {
namespace {

constexpr size_t kMaxCallDepth = 64;
constexpr uint32_t kMaxLoopDepth = 64;

struct UnrollLimit {
  uint32_t trips = 0;
  size_t instructions = 0;  // dead ones included
};

UnrollLimit unroll_limit(spv::LoopControlMask control) {
  const auto has = [control](spv::LoopControlShift shift) {
    return (static_cast<uint32_t>(control) >> static_cast<uint32_t>(shift) & 1) != 0;
  };
  if (has(spv::LoopControlShift::DontUnroll)) return {1, 0};
  return has(spv::LoopControlShift::Unroll) ? UnrollLimit{256, 32768} : UnrollLimit{32, 4096};
}

// One inlined call.
class Call {
 public:
  Call(Translation& translation, const SourceFunction& function)
      : t_(translation),
        blocks_(function.blocks),
        pending_(function.blocks.size() + 1),
        caller_words_(translation.state.size()) {}

  bool translate() {
    pending_.front().push_back(jump_from_here(t_));
    translate_range(0, blocks_.size());
    if (!enter(blocks_.size())) return false;
    t_.words.insert(t_.words.end(), t_.state.begin() + caller_words_, t_.state.end());
    t_.state.resize(caller_words_);
    return true;
  }

 private:
  // Continues where the edges to a position meet. Returns false if there are none.
  bool enter(uint32_t position) {
    std::vector<Edge>& edges = pending_[position];
    if (edges.empty()) return false;
    resume(t_, edges);
    edges.clear();
    return true;
  }

  void translate_range(uint32_t position, uint32_t end) {
    while (position < end) {
      t_.builder.charge(1);
      const uint32_t loop_end = blocks_[position].loop_end;
      const bool reached = enter(position);
      if (loop_end == kNone || !reached) {
        if (reached) translate_block(position);
        ++position;
        continue;
      }
      if (loop_end <= position || loop_end > end) malformed("its loops overlap");
      translate_loop(position, loop_end);
      position = loop_end;
    }
  }

  void translate_loop(uint32_t header, uint32_t end) {
    for (uint32_t position = header; position < end; ++position) {
      if (!pending_[position].empty()) malformed("a branch leads into a loop");
    }
    if (++t_.loop_depth > kMaxLoopDepth) malformed("its loops nest too deeply");
    const uint32_t outer_header = std::exchange(header_, header);
    if (t_.findings.rolled_loops.contains(blocks_[header].label) || !unroll(header, end)) {
      t_.findings.rolled_loops.insert(blocks_[header].label);
      translate_rolled(header, end);
    }
    header_ = outer_header;
    --t_.loop_depth;
  }

  void translate_trip(uint32_t header, uint32_t end) {
    translate_block(header);
    translate_range(header + 1, end);
  }

  // Translates trip after trip for as long as each surely repeats or surely leaves. Otherwise
  // undoes it all and returns false.
  bool unroll(uint32_t header, uint32_t end) {
    const UnrollLimit limit = unroll_limit(blocks_[header].loop_control);
    const Builder::Checkpoint checkpoint = t_.builder.checkpoint();
    const size_t words = t_.words.size();
    const size_t edges = targets_.size();
    std::vector<Value> state = t_.state;
    t_.builder.charge(state.size() / kWordsPerUnitOfWork);
    const auto leaves = [end](uint32_t target) { return target >= end; };
    for (uint32_t trip = 1;; ++trip) {
      const size_t earlier_edges = targets_.size();
      translate_trip(header, end);
      if (pending_[header].empty()) return true;
      // One trip more than the limit is let in, as it only tests the condition.
      if (trip > limit.trips ||
          std::any_of(targets_.begin() + earlier_edges, targets_.end(), leaves) ||
          t_.module.instructions.size() - checkpoint.instructions > limit.instructions) {
        break;
      }
      enter(header);
    }
    pending_[header].clear();
    for (; targets_.size() > edges; targets_.pop_back()) {
      if (leaves(targets_.back())) pending_[targets_.back()].pop_back();
    }
    t_.builder.roll_back(checkpoint);
    t_.words.resize(words);
    t_.state = std::move(state);
    return false;
  }

  void translate_rolled(uint32_t header, uint32_t end) {
    std::vector<uint32_t> assigned = find_assigned_words(t_, blocks_.subspan(header, end - header));
    for (size_t index = t_.state.size() - phi_words(header); index < t_.state.size(); ++index) {
      if (assigned.empty() || index > assigned.back()) assigned.push_back(index);
    }
    Edge entry = jump_from_here(t_);
    const uint32_t outer = t_.loop;
    const uint32_t loop = t_.loop = t_.module.loops.size();
    begin_merged_block(t_, {&entry, 1});
    const uint32_t first_block = t_.builder.block();
    t_.module.loops.push_back({.header = first_block, .parent = outer});
    const size_t state_words = t_.state.size();
    Value phi = t_.module.instructions.size();
    for (const uint32_t index : assigned) {
      const std::array operands{t_.state[index], t_.state[index]};
      t_.state[index] = t_.builder.append(Op::kPhi, t_.builder[operands[0]].type, operands);
    }

    translate_trip(header, end);

    const std::vector<Edge> back = std::exchange(pending_[header], {});
    if (back.size() > 1) malformed("a loop has several back edges");
    if (back.empty()) {
      for (size_t count = assigned.size(); count > 0; --count) {
        t_.module.instructions[phi++].operand_count = 1;
      }
    } else {
      if (back[0].state.size() != state_words) malformed("paths disagree on variables");
      t_.module.blocks[back[0].block].successors[back[0].successor] = first_block;
      t_.module.blocks[first_block].predecessors.push_back(back[0].block);
      for (const uint32_t index : assigned) {
        t_.module.operands[t_.builder[phi++].first_operand + 1] = back[0].state[index];
      }
    }
    t_.module.loops[loop].end = t_.module.blocks.size();
    t_.loop = outer;
  }

  template <class Visit>
  void for_each_phi(uint32_t position, Visit visit) {
    for (const Words words : blocks_[position].code) {
      const spv::Op op = words.op();
      t_.builder.charge(words.size());
      if (op == spv::Op::OpPhi) {
        visit(words);
      } else if (op != spv::Op::OpLine && op != spv::Op::OpNoLine && op != spv::Op::OpExtInst) {
        break;
      }
    }
  }

  size_t phi_words(uint32_t position) {
    size_t count = 0;
    for_each_phi(position, [&](Words phi) { count += t_.types[phi[1]].words; });
    if (count + caller_words_ > t_.state.size()) malformed("a phi has no value");
    return count;
  }

  void define_phis(uint32_t position) {
    const size_t variables = t_.state.size() - phi_words(position);
    auto next = t_.state.begin() + variables;
    for_each_phi(position, [&](Words phi) {
      const size_t first = t_.words.size();
      t_.words.insert(t_.words.end(), next, next + t_.types[phi[1]].words);
      next += t_.types[phi[1]].words;
      t_.define(phi[2], phi[1], first);
    });
    t_.state.resize(variables);
  }

  void translate_block(uint32_t position) {
    define_phis(position);
    const SourceBlock& block = blocks_[position];
    for (const Words words : block.code.first(block.code.size() - 1)) {
      const spv::Op op = words.op();
      if (op == spv::Op::OpFunctionCall) {
        if (!translate_call(t_, words[3], words.from(4))) return;
        // The callee's own objects come before its result.
        const size_t count = t_.types[words[1]].words;
        t_.define(words[2], words[1], t_.words.size() - std::min(count, t_.words.size()));
      } else if (op != spv::Op::OpPhi && op != spv::Op::OpLoopMerge &&
                 op != spv::Op::OpSelectionMerge) {
        translate_instruction(t_, words);
      }
    }
    t_.builder.origin() = {.source = t_.builder.origin().source};
    translate_terminator(position, block.code.back());
  }

  void translate_terminator(uint32_t position, Words words) {
    switch (words.op()) {
      case spv::Op::OpBranch: link(jump_from_here(t_), position, words[1]); break;
      case spv::Op::OpBranchConditional:
        if (words[2] == words[3]) {
          link(jump_from_here(t_), position, words[2]);
        } else if (auto otherwise = branch_if(t_.number(words[1]), position, words[2])) {
          link(std::move(*otherwise), position, words[3]);
        }
        break;
      case spv::Op::OpSwitch: translate_switch(position, words); break;
      case spv::Op::OpReturn:
      case spv::Op::OpReturnValue: {
        Edge edge = jump_from_here(t_);
        edge.state.resize(caller_words_);
        if (words.op() == spv::Op::OpReturnValue) carry(edge, words[1]);
        add_edge(std::move(edge), blocks_.size());
        break;
      }
      case spv::Op::OpUnreachable: break;
      default: t_.builder.append(Op::kDiscard, Type::kVoid, {});
    }
  }

  // Returns the edge that is taken otherwise, unless the condition is known to hold.
  std::optional<Edge> branch_if(const Number& condition, uint32_t position, Id label) {
    if (const std::optional<uint32_t> known = t_.builder.constant_bits(condition.low)) {
      if (*known == 0) return jump_from_here(t_);
      link(jump_from_here(t_), position, label);
      return std::nullopt;
    }
    const Instruction& test = t_.builder[condition.low];
    const uint32_t negated = test.op == Op::kNot ? 1 : 0;
    Block& block = t_.module.blocks.back();
    block.exit = Exit::kBranch;
    block.condition = negated != 0 ? t_.module.operands_of(test)[0] : condition.low;
    block.source = t_.builder.origin().source;
    t_.builder.charge(t_.state.size() / kWordsPerUnitOfWork);
    link({t_.builder.block(), negated, t_.state}, position, label);
    return Edge{t_.builder.block(), 1 - negated, std::move(t_.state)};
  }

  void translate_switch(uint32_t position, Words words) {
    const Number selector = t_.number(words[1]);
    const uint32_t literal_words = t_.source.literal_words(words);
    std::optional<Edge> otherwise = jump_from_here(t_);
    for (uint32_t at = 3; otherwise && at < words.size(); at += literal_words + 1) {
      const Id label = words[at + literal_words];
      if (label == words[2]) continue;
      resume(t_, {&*otherwise, 1});
      const uint64_t literal = words[at] | (literal_words > 1 ? uint64_t{words[at + 1]} << 32 : 0);
      otherwise = branch_if(equal(selector, from_bits(t_.builder, selector.type, literal)),
                            position, label);
    }
    if (otherwise) link(std::move(*otherwise), position, words[2]);
  }

  void carry(Edge& edge, Id id) {
    const auto first = t_.words.begin() + t_.object(id).first;
    t_.builder.charge(t_.type_of(id).words);
    edge.state.insert(edge.state.end(), first, first + t_.type_of(id).words);
  }

  void link(Edge edge, uint32_t position, Id label) {
    const uint32_t target = t_.source.facts(label).index;
    if (target >= blocks_.size() || (target <= position && target != header_)) {
      malformed("its control flow is not structured");
    }
    for_each_phi(target, [&](Words phi) {
      uint32_t at = 3;
      while (phi[at + 1] != blocks_[position].label) at += 2;
      carry(edge, phi[at]);
    });
    add_edge(std::move(edge), target);
  }

  void add_edge(Edge edge, uint32_t target) {
    if (edge.state.size() < caller_words_) malformed("paths disagree on variables");
    pending_[target].push_back(std::move(edge));
    targets_.push_back(target);
  }

  Translation& t_;
  std::span<const SourceBlock> blocks_;
  std::vector<std::vector<Edge>> pending_;  // by position; the last is for returns
  std::vector<uint32_t> targets_;           // of all edges so far, in order, for undoing them
  size_t caller_words_;                     // of the state
  uint32_t header_ = kNone;                 // the position of the innermost loop
};

}  // namespace

bool translate_call(Translation& t, Id id, std::span<const Id> arguments) {
  if (t.call_stack.size() >= kMaxCallDepth || std::ranges::count(t.call_stack, id) > 0) {
    malformed("its calls recurse or nest too deeply");
  }
  const SourceFunction& function = t.source.function(id);
  if (arguments.size() != function.parameters.size()) malformed("a call's arguments do not match");
  t.builder.charge(function.blocks.size() + arguments.size());
  for (size_t index = 0; index < arguments.size(); ++index) {
    t.alias(function.parameters[index], t.object(arguments[index]));
  }
  const uint32_t line = t.builder.origin().source;
  t.call_stack.push_back(id);
  const bool returns = Call(t, function).translate();
  t.call_stack.pop_back();
  t.builder.origin().source = line;
  return returns;
}

}  // namespace tilecast::shader
