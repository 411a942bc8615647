// A SPIR-V module split into instructions, with its decorations and functions indexed.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "shader_model/ir/spirv/words.h"

namespace tilecast::shader {

struct Decoration {
  spv::Decoration kind = spv::Decoration::Max;
  uint32_t member = kNone;
  uint32_t value = 0;
  uint32_t next = kNone;  // of the same id
};

struct SourceBlock {
  Id label = 0;
  std::span<const Words> code;  // from after the label to the terminator
  uint32_t loop_end = kNone;    // if it heads a loop, the position of the merge block
  spv::LoopControlMask loop_control = spv::LoopControlMask::MaskNone;
};

struct SourceFunction {
  std::span<const Words> code;
  std::vector<Id> parameters;
  std::vector<SourceBlock> blocks;  // in structured order; empty until it is first called
};

// What one id is, whatever its value.
struct IdFacts {
  uint32_t first_decoration = kNone;
  uint32_t index = kNone;  // of a function in `functions`, or of a label in its function's blocks
  Id root = 0;             // of an access chain, the pointer that the chains began from
  bool relaxed = false;
  bool precise = false;
  bool names_storage = false;  // a variable or a parameter
  bool wide = false;           // a 64-bit integer type, or a value of one
};

class Source {
 public:
  // Throws InputError if the bytes do not divide into instructions and functions.
  explicit Source(std::span<const std::byte> spirv);

  uint32_t id_bound() const { return facts_.size(); }
  const IdFacts& facts(Id id) const { return facts_[checked(id)]; }
  Id checked(Id id) const {
    if (id >= facts_.size()) malformed("an id is out of range");
    return id;
  }

  // All that comes before the first function, apart from names and decorations.
  std::span<const Words> declarations() const { return declarations_; }
  const SourceFunction& function(Id id);

  // The words that each literal of an OpSwitch takes.
  uint32_t literal_words(Words words) const { return facts(words[1]).wide ? 2 : 1; }

  std::optional<uint32_t> decoration(Id id, spv::Decoration kind) const;

  template <class Visit>
  void for_each_decoration(Id id, Visit visit) const {
    for (uint32_t at = facts(id).first_decoration; at != kNone; at = decorations_[at].next) {
      visit(decorations_[at]);
    }
  }

 private:
  bool take_annotation(Words words);
  void decorate(Id id, Decoration decoration);
  void index_functions();
  void split_blocks(SourceFunction& function);
  void push_followers(const SourceBlock& block, std::vector<Id>& labels) const;
  void order_blocks(SourceFunction& function);

  std::vector<uint32_t> words_;
  std::vector<Words> code_;
  std::span<const Words> declarations_;
  std::vector<IdFacts> facts_;
  std::vector<Decoration> decorations_;
  std::vector<SourceFunction> functions_;
};

}  // namespace tilecast::shader
