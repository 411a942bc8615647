#include "shader_model/ir/spirv/source.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "base/error.h"
#include "shader_model/ir/limits.h"

namespace tilecast::shader {
namespace {

constexpr size_t kHeaderWords = 5;
constexpr size_t kBoundWord = 3;
constexpr size_t kMaxIdBound = 4'194'303;  // the specification's universal limit
constexpr size_t kMaxDecorations = 1 << 20;

bool is_terminator(spv::Op op) {
  return (op >= spv::Op::OpBranch && op <= spv::Op::OpUnreachable) ||
         op == spv::Op::OpTerminateInvocation;
}

bool derives_pointer(spv::Op op) {
  return op == spv::Op::OpAccessChain || op == spv::Op::OpInBoundsAccessChain ||
         op == spv::Op::OpPtrAccessChain || op == spv::Op::OpCopyObject;
}

const Words* merge_of(const SourceBlock& block) {
  for (size_t index = block.code.size() - 1; index-- > 0;) {
    const Words& words = block.code[index];
    if (words.op() == spv::Op::OpSelectionMerge || words.op() == spv::Op::OpLoopMerge)
      return &words;
    if (words.op() != spv::Op::OpLine && words.op() != spv::Op::OpNoLine) break;
  }
  return nullptr;
}

}  // namespace

Source::Source(std::span<const std::byte> spirv) {
  if (spirv.size() > kMaxModuleBytes) throw InputError("the SPIR-V module is larger than 64 MiB");
  if (spirv.size() % sizeof(uint32_t) != 0 || spirv.size() < kHeaderWords * sizeof(uint32_t)) {
    malformed("it is cut short");
  }
  words_.resize(spirv.size() / sizeof(uint32_t));
  std::memcpy(words_.data(), spirv.data(), spirv.size());
  if (words_[0] != spv::MagicNumber) malformed("its magic number is wrong");
  if (words_[kBoundWord] > kMaxIdBound) malformed("its id bound is too large");
  facts_.resize(words_[kBoundWord]);

  code_.reserve(words_.size() / 4);
  for (size_t at = kHeaderWords; at < words_.size();) {
    const uint32_t length = words_[at] >> spv::WordCountShift;
    if (length == 0 || length > words_.size() - at) malformed("it is cut short");
    const Words words(std::span(words_).subspan(at, length));
    if (!take_annotation(words)) code_.push_back(words);
    at += length;
  }
  index_functions();
}

bool Source::take_annotation(Words words) {
  const auto read = [&](uint32_t member, uint32_t at) {
    return Decoration{static_cast<spv::Decoration>(words[at]), member,
                      at + 1 < words.size() ? words[at + 1] : 0};
  };
  switch (words.op()) {
    case spv::Op::OpDecorate: decorate(words[1], read(kNone, 2)); return true;
    case spv::Op::OpMemberDecorate: decorate(words[1], read(words[2], 3)); return true;
    case spv::Op::OpGroupDecorate:
    case spv::Op::OpGroupMemberDecorate: {
      const bool members = words.op() == spv::Op::OpGroupMemberDecorate;
      for (uint32_t at = 2; at < words.size(); at += members ? 2 : 1) {
        for_each_decoration(words[1], [&](Decoration decoration) {
          decoration.member = members ? words[at + 1] : kNone;
          decorate(words[at], decoration);
        });
      }
      return true;
    }
    case spv::Op::OpTypeInt: facts_[checked(words[1])].wide = words[2] == 64; return false;
    case spv::Op::OpNop:
    case spv::Op::OpName:
    case spv::Op::OpMemberName:
    case spv::Op::OpCapability:
    case spv::Op::OpExtension:
    case spv::Op::OpSourceExtension:
    case spv::Op::OpMemoryModel:
    case spv::Op::OpModuleProcessed:
    case spv::Op::OpDecorationGroup:
    case spv::Op::OpDecorateId:
    case spv::Op::OpDecorateString:
    case spv::Op::OpMemberDecorateString: return true;
    default: break;
  }
  bool has_result = false;
  bool has_type = false;
  spv::HasResultAndType(words.op(), &has_result, &has_type);
  if (has_type) {
    IdFacts& result = facts_[checked(words[2])];
    result.wide = facts(words[1]).wide;
    result.names_storage =
        words.op() == spv::Op::OpVariable || words.op() == spv::Op::OpFunctionParameter;
    result.root = derives_pointer(words.op()) ? facts(words[3]).root : words[2];
  }
  return false;
}

void Source::decorate(Id id, Decoration decoration) {
  IdFacts& facts = facts_[checked(id)];
  if (decoration.member == kNone && decoration.kind == spv::Decoration::RelaxedPrecision) {
    facts.relaxed = true;
  } else if (decoration.kind == spv::Decoration::NoContraction) {
    facts.precise = true;
  } else {
    if (decorations_.size() >= kMaxDecorations) malformed("it has too many decorations");
    decoration.next = std::exchange(facts.first_decoration, decorations_.size());
    decorations_.push_back(decoration);
  }
}

std::optional<uint32_t> Source::decoration(Id id, spv::Decoration kind) const {
  std::optional<uint32_t> value;
  for_each_decoration(id, [&](const Decoration& decoration) {
    if (decoration.kind == kind) value = decoration.value;
  });
  return value;
}

void Source::index_functions() {
  const auto find = [this](auto from, spv::Op op) {
    return std::find_if(from, code_.end(), [op](Words words) { return words.op() == op; });
  };
  auto start = find(code_.begin(), spv::Op::OpFunction);
  declarations_ = {code_.begin(), start};
  while (start != code_.end()) {
    const auto end = find(start, spv::Op::OpFunctionEnd);
    if (end == code_.end()) malformed("it is cut short");
    facts_[checked((*start)[2])].index = functions_.size();
    functions_.push_back({.code = {start, end}});
    start = find(end, spv::Op::OpFunction);
  }
}

const SourceFunction& Source::function(Id id) {
  const uint32_t index = facts(id).index;
  if (index >= functions_.size() || functions_[index].code.front()[2] != id) {
    malformed("a function is missing");
  }
  SourceFunction& function = functions_[index];
  if (function.blocks.empty()) {
    split_blocks(function);
    order_blocks(function);
  }
  return function;
}

void Source::split_blocks(SourceFunction& function) {
  size_t label = 0;
  for (size_t at = 1; at < function.code.size(); ++at) {
    const Words words = function.code[at];
    if (words.op() == spv::Op::OpFunctionParameter) function.parameters.push_back(words[2]);
    if (words.op() == spv::Op::OpLabel) label = at;
    if (!is_terminator(words.op())) continue;
    if (label == 0) malformed("a block has no label");
    const Id id = function.code[label][1];
    facts_[checked(id)].index = function.blocks.size();
    function.blocks.push_back({id, function.code.subspan(label + 1, at - label)});
    label = 0;
  }
  if (function.blocks.empty()) malformed("a function has no body");
}

// In the order in which they are to be visited, which is the reverse of how they will run.
void Source::push_followers(const SourceBlock& block, std::vector<Id>& labels) const {
  if (const Words* merge = merge_of(block)) {
    labels.push_back((*merge)[1]);
    if (merge->op() == spv::Op::OpLoopMerge) labels.push_back((*merge)[2]);
  }
  const Words last = block.code.back();
  if (last.op() == spv::Op::OpBranch) labels.push_back(last[1]);
  if (last.op() == spv::Op::OpBranchConditional) labels.insert(labels.end(), {last[3], last[2]});
  if (last.op() == spv::Op::OpSwitch) {
    labels.push_back(last[2]);
    const uint32_t step = literal_words(last) + 1;
    for (uint32_t at = last.size() - 1; at >= 2 + step; at -= step) labels.push_back(last[at]);
  }
}

// Reverse post-order, visiting merge blocks first, puts each construct in one contiguous range.
void Source::order_blocks(SourceFunction& function) {
  const std::vector<SourceBlock> unordered = std::exchange(function.blocks, {});
  std::vector<bool> seen(unordered.size());
  std::vector<Id> stack{unordered.front().label};
  constexpr Id kLeaving = 1U << 31;
  while (!stack.empty()) {
    const Id label = stack.back() & ~kLeaving;
    const uint32_t index = facts(label).index;
    if (index >= unordered.size() || unordered[index].label != label)
      malformed("a label is missing");
    if (!seen[index]) {
      seen[index] = true;
      stack.back() |= kLeaving;
      const size_t first = stack.size();
      push_followers(unordered[index], stack);
      std::reverse(stack.begin() + first, stack.end());
      for (size_t at = first; at < stack.size(); ++at) checked(stack[at]);
      continue;
    }
    if (stack.back() != label) function.blocks.push_back(unordered[index]);
    stack.pop_back();
  }
  std::ranges::reverse(function.blocks);
  for (uint32_t index = 0; index < function.blocks.size(); ++index) {
    facts_[function.blocks[index].label].index = index;
  }
  for (SourceBlock& block : function.blocks) {
    const Words* merge = merge_of(block);
    if (merge == nullptr || merge->op() != spv::Op::OpLoopMerge) continue;
    block.loop_end = facts((*merge)[1]).index;
    block.loop_control = static_cast<spv::LoopControlMask>((*merge)[3]);
  }
}

}  // namespace tilecast::shader
