// Instructions that look at other lanes, all made from ballots, shuffles and reductions.

#include <algorithm>
#include <bit>
#include <cmath>

#include "shader_model/ir/evaluate.h"
#include "shader_model/ir/spirv/translation.h"

namespace tilecast::shader {
namespace {

using Ballot = std::array<Number, 4>;

Number lane_index(Translation& t) {
  return {&t.builder, kInt, t.builder.reusable(Op::kLaneIndex, Type::kInt32, {})};
}

uint32_t ballot_words(const Translation& t) { return (t.module.subgroup_lanes + 31) / 32; }

// One word of the mask of the lanes below `limit`.
Number lanes_below(Translation& t, const Number& limit, uint32_t word) {
  if (word >= ballot_words(t)) return t.integer(0);
  const Number count = compute(Op::kSMax, limit - t.integer(32 * word), t.integer(0));
  const Number ones = t.integer(kTrue);
  return select(less(count, t.integer(32)), ~(ones << count), ones);
}

Ballot take_ballot(Translation& t, const Number& condition) {
  const Value results = t.builder.append(Op::kBallot, Type::kInt32, {&condition.low, 1});
  Ballot ballot;
  for (uint32_t word = 0; word < ballot.size(); ++word) {
    ballot[word] = word < ballot_words(t)
                       ? Number{&t.builder, kInt, t.builder.extract(Type::kInt32, results, word)}
                       : t.integer(0);
  }
  return ballot;
}

Ballot given_ballot(Translation& t, Id id) {
  const Numbers numbers = t.numbers(id);
  Ballot ballot;
  for (uint32_t word = 0; word < ballot.size(); ++word) {
    ballot[word] = numbers[word] & lanes_below(t, t.integer(t.module.subgroup_lanes), word);
  }
  return ballot;
}

Number find_lane(Translation& t, const Ballot& ballot, bool lowest) {
  Number lane = t.integer(kNone);
  for (uint32_t step = 0; step < ballot_words(t); ++step) {
    const uint32_t word = lowest ? ballot_words(t) - 1 - step : step;
    const Number bits = ballot[word];
    const Number found = compute(Op::kFindMsb, lowest ? bits & -bits : bits) + 32 * word;
    lane = step == 0 ? found : select(equal(bits, t.integer(0)), lane, found);
  }
  return lane;
}

Number first_lane(Translation& t) {
  return find_lane(t, take_ballot(t, from_bits(t.builder, kBool, kTrue)), true);
}

Number in_any_lane(Translation& t, const Number& condition) {
  const Ballot ballot = take_ballot(t, condition);
  return compute(Op::kINotEqual, ballot[0] | ballot[1] | ballot[2] | ballot[3], t.integer(0));
}

Number ballot_bit(Translation& t, const Ballot& ballot, const Number& lane) {
  Number bits = ballot[0];
  for (uint32_t word = 1; word < ballot_words(t); ++word) {
    bits = select(equal(lane >> 5U, t.integer(word)), ballot[word], bits);
  }
  return compute(Op::kINotEqual, bits >> lane & 1U, t.integer(0));
}

Number count_ballot(Translation& t, Words words) {
  const Ballot ballot = given_ballot(t, words[5]);
  const auto operation = static_cast<spv::GroupOperation>(words[4]);
  Number count = t.integer(0);
  for (uint32_t word = 0; word < ballot_words(t); ++word) {
    Number bits = ballot[word];
    if (operation != spv::GroupOperation::Reduce) {
      const bool inclusive = operation == spv::GroupOperation::InclusiveScan;
      bits = bits & lanes_below(t, lane_index(t) + (inclusive ? 1 : 0), word);
    }
    count = count + compute(Op::kBitCount, bits);
  }
  return count;
}

Number shuffled(const Number& value, const Number& lane) {
  const auto word = [&](Value from) {
    return value.builder->append(Op::kShuffle, value.type.word, std::array{from, lane.low});
  };
  return {value.builder, value.type, word(value.low), value.type.wide ? word(value.high) : kNone};
}

// The lane that a shuffle reads. `at` is the word of its value.
Number source_lane(Translation& t, Words words, uint32_t at) {
  const auto operand = [&] { return convert(t.number(words[at + 1]), kInt); };
  constexpr uint32_t kQuadLanes = 4;
  switch (words.op()) {
    case spv::Op::OpSubgroupFirstInvocationKHR:
    case spv::Op::OpGroupNonUniformBroadcastFirst: return first_lane(t);
    case spv::Op::OpGroupNonUniformShuffleXor: return lane_index(t) ^ operand();
    case spv::Op::OpGroupNonUniformShuffleUp: return lane_index(t) - operand();
    case spv::Op::OpGroupNonUniformShuffleDown: return lane_index(t) + operand();
    case spv::Op::OpGroupNonUniformQuadBroadcast:
      return (lane_index(t) & ~(kQuadLanes - 1)) | operand();
    case spv::Op::OpGroupNonUniformQuadSwap: return lane_index(t) ^ (operand() + 1);
    case spv::Op::OpGroupNonUniformRotateKHR: {
      const uint32_t within =
          (words.size() > at + 2 ? t.constant(words[at + 2]) : t.module.subgroup_lanes) - 1;
      return (lane_index(t) & ~within) | ((lane_index(t) + operand()) & within);
    }
    default: return operand();
  }
}

void translate_shuffle_of_lanes(Translation& t, Words words, uint32_t at) {
  const Numbers values = t.numbers(words[at]);
  const Number lane = source_lane(t, words, at);
  t.put_each(words[1], [&](uint32_t i) { return shuffled(values[i], lane); });
}

Number all_equal(Translation& t, const Numbers& values) {
  const Number lane = first_lane(t);
  Number differs = from_bits(t.builder, kBool, 0);
  for (uint32_t i = 0; i < values.size(); ++i) {
    differs = differs | ~equal(values[i], shuffled(values[i], lane));
  }
  return ~in_any_lane(t, differs);
}

Reduction reduction_of(spv::Op op) {
  const auto of_floats = [](Op combine, float identity) {
    return Reduction{.op = combine, .identity = std::bit_cast<uint32_t>(identity)};
  };
  switch (op) {
    case spv::Op::OpGroupNonUniformIAdd: return {.op = Op::kIAdd};
    case spv::Op::OpGroupNonUniformFAdd: return {.op = Op::kFAdd};
    case spv::Op::OpGroupNonUniformIMul: return {.op = Op::kIMul, .identity = 1};
    case spv::Op::OpGroupNonUniformFMul: return of_floats(Op::kFMul, 1);
    case spv::Op::OpGroupNonUniformSMin: return {.op = Op::kSMin, .identity = INT32_MAX};
    case spv::Op::OpGroupNonUniformUMin: return {.op = Op::kUMin, .identity = UINT32_MAX};
    case spv::Op::OpGroupNonUniformFMin: return of_floats(Op::kFMin, INFINITY);
    case spv::Op::OpGroupNonUniformSMax: return {.op = Op::kSMax, .identity = 1U << 31};
    case spv::Op::OpGroupNonUniformUMax: return {.op = Op::kUMax};
    case spv::Op::OpGroupNonUniformFMax: return of_floats(Op::kFMax, -INFINITY);
    case spv::Op::OpGroupNonUniformBitwiseAnd:
    case spv::Op::OpGroupNonUniformLogicalAnd: return {.op = Op::kAnd, .identity = kTrue};
    case spv::Op::OpGroupNonUniformBitwiseOr:
    case spv::Op::OpGroupNonUniformLogicalOr: return {.op = Op::kOr};
    default: return {.op = Op::kXor};
  }
}

void translate_reduction(Translation& t, Words words) {
  Reduction reduction = reduction_of(words.op());
  const auto operation = static_cast<spv::GroupOperation>(words[4]);
  if (operation == spv::GroupOperation::InclusiveScan) reduction.scan = Scan::kInclusive;
  if (operation == spv::GroupOperation::ExclusiveScan) reduction.scan = Scan::kExclusive;
  const uint32_t lanes = t.module.subgroup_lanes;
  reduction.cluster_lanes = operation == spv::GroupOperation::ClusteredReduce
                                ? std::bit_floor(std::clamp(t.constant(words[6]), 1U, lanes))
                                : lanes;
  const uint32_t index = t.module.reductions.size();
  t.module.reductions.push_back(reduction);
  const Numbers values = t.numbers(words[5]);
  if (values.type().wide) unsupported("subgroup arithmetic on 64-bit values");
  const bool narrow = !is_float(values.type().word) && values.type().bits() < 32;
  const Sign sign =
      reduction.op == Op::kSMin || reduction.op == Op::kSMax ? Sign::kSigned : Sign::kUnsigned;
  t.put_each(words[1], [&](uint32_t i) {
    Number value = narrow ? convert(values[i], kInt, sign) : values[i];
    value.low = t.builder.append(Op::kReduce, value.type.word, {&value.low, 1}, index);
    return convert(value, values.type());
  });
}

}  // namespace

Number lane_mask_word(Translation& t, spv::BuiltIn mask, uint32_t word) {
  const Number all = lanes_below(t, t.integer(t.module.subgroup_lanes), word);
  const Number lower = lanes_below(t, lane_index(t), word);
  const Number lower_or_own = lanes_below(t, lane_index(t) + 1, word);
  switch (mask) {
    case spv::BuiltIn::SubgroupLtMask: return lower;
    case spv::BuiltIn::SubgroupLeMask: return lower_or_own;
    case spv::BuiltIn::SubgroupGeMask: return all ^ lower;
    case spv::BuiltIn::SubgroupGtMask: return all ^ lower_or_own;
    default: return lower ^ lower_or_own;
  }
}

bool translate_subgroup(Translation& t, Words words) {
  const spv::Op op = words.op();
  // The instructions of the early extensions have no scope operand.
  const bool early =
      op >= spv::Op::OpSubgroupBallotKHR && op != spv::Op::OpGroupNonUniformRotateKHR;
  const uint32_t at = early ? 3 : 4;
  switch (op) {
    case spv::Op::OpDemoteToHelperInvocation:
      t.builder.append(Op::kDiscard, Type::kVoid, {});
      break;
    case spv::Op::OpIsHelperInvocationEXT:
      t.put(t.builder.append(Op::kIsHelper, Type::kBool, {}));
      break;
    case spv::Op::OpGroupNonUniformElect: t.put(equal(lane_index(t), first_lane(t))); break;
    case spv::Op::OpSubgroupAllKHR:
    case spv::Op::OpGroupNonUniformAll: t.put(~in_any_lane(t, ~t.number(words[at]))); break;
    case spv::Op::OpSubgroupAnyKHR:
    case spv::Op::OpGroupNonUniformAny: t.put(in_any_lane(t, t.number(words[at]))); break;
    case spv::Op::OpSubgroupAllEqualKHR:
    case spv::Op::OpGroupNonUniformAllEqual: t.put(all_equal(t, t.numbers(words[at]))); break;
    case spv::Op::OpSubgroupBallotKHR:
    case spv::Op::OpGroupNonUniformBallot:
      for (const Number& word : take_ballot(t, t.number(words[at]))) t.put(word);
      break;
    case spv::Op::OpGroupNonUniformInverseBallot:
      t.put(ballot_bit(t, given_ballot(t, words[at]), lane_index(t)));
      break;
    case spv::Op::OpGroupNonUniformBallotBitExtract:
      t.put(ballot_bit(t, given_ballot(t, words[at]), convert(t.number(words[at + 1]), kInt)));
      break;
    case spv::Op::OpGroupNonUniformBallotBitCount: t.put(count_ballot(t, words)); break;
    case spv::Op::OpGroupNonUniformBallotFindLSB:
    case spv::Op::OpGroupNonUniformBallotFindMSB:
      t.put(
          find_lane(t, given_ballot(t, words[at]), op == spv::Op::OpGroupNonUniformBallotFindLSB));
      break;
    case spv::Op::OpSubgroupFirstInvocationKHR:
    case spv::Op::OpSubgroupReadInvocationKHR:
    case spv::Op::OpGroupNonUniformBroadcast:
    case spv::Op::OpGroupNonUniformBroadcastFirst:
    case spv::Op::OpGroupNonUniformShuffle:
    case spv::Op::OpGroupNonUniformShuffleXor:
    case spv::Op::OpGroupNonUniformShuffleUp:
    case spv::Op::OpGroupNonUniformShuffleDown:
    case spv::Op::OpGroupNonUniformRotateKHR:
    case spv::Op::OpGroupNonUniformQuadBroadcast:
    case spv::Op::OpGroupNonUniformQuadSwap: translate_shuffle_of_lanes(t, words, at); break;
    default:
      if (op < spv::Op::OpGroupNonUniformIAdd || op > spv::Op::OpGroupNonUniformLogicalXor)
        return false;
      translate_reduction(t, words);
  }
  return true;
}

}  // namespace tilecast::shader
