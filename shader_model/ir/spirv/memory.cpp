// Instructions on pointers: variables, access chains, loads, stores, atomics and barriers.

#include "shader_model/ir/spirv/places.h"

namespace tilecast::shader {
namespace {

void translate_access_chain(Translation& t, Words words) {
  Place place = place_of(t, words[3]);
  uint32_t at = 4;
  if (words.op() == spv::Op::OpPtrAccessChain || words.op() == spv::Op::OpInBoundsPtrAccessChain) {
    advance(place, t.number(words[at++]), t.type_of(words[3]).stride_bytes);
  }
  for (const Id index : words.from(at)) place = step_into(t, place, t.number(index));
  t.put(place.first_word);
  t.put(place.second_word);
  t.put(place.offset_bytes);
  t.result_layout = place.layout;
}

void translate_array_length(Translation& t, Words words) {
  const Place array = step_into(t, place_of(t, words[3]), t.integer(words[4]));
  if (array.variable == nullptr || array.variable->space > Space::kStorage) {
    malformed("an array's length is asked of what is not a buffer");
  }
  const Number size{&t.builder, kInt,
                    t.builder.reusable(Op::kBufferSize, Type::kInt32, {&array.second_word, 1},
                                       array.variable->base)};
  const Number bytes = compute(Op::kUMax, size, array.offset_bytes) - array.offset_bytes;
  t.put(compute(Op::kUDiv, bytes, t.integer(t.types[array.type].stride_bytes)));
}

std::optional<AtomicOp> atomic_op_of(spv::Op op) {
  switch (op) {
    case spv::Op::OpAtomicLoad: return AtomicOp::kOr;
    case spv::Op::OpAtomicStore:
    case spv::Op::OpAtomicExchange: return AtomicOp::kExchange;
    case spv::Op::OpAtomicCompareExchange:
    case spv::Op::OpAtomicCompareExchangeWeak: return AtomicOp::kCompareExchange;
    case spv::Op::OpAtomicIIncrement:
    case spv::Op::OpAtomicIDecrement:
    case spv::Op::OpAtomicIAdd:
    case spv::Op::OpAtomicISub: return AtomicOp::kAdd;
    case spv::Op::OpAtomicSMin: return AtomicOp::kSMin;
    case spv::Op::OpAtomicUMin: return AtomicOp::kUMin;
    case spv::Op::OpAtomicSMax: return AtomicOp::kSMax;
    case spv::Op::OpAtomicUMax: return AtomicOp::kUMax;
    case spv::Op::OpAtomicAnd: return AtomicOp::kAnd;
    case spv::Op::OpAtomicOr: return AtomicOp::kOr;
    case spv::Op::OpAtomicXor: return AtomicOp::kXor;
    case spv::Op::OpAtomicFAddEXT: return AtomicOp::kFAdd;
    case spv::Op::OpAtomicFMinEXT: return AtomicOp::kFMin;
    case spv::Op::OpAtomicFMaxEXT: return AtomicOp::kFMax;
    default: return std::nullopt;
  }
}

std::vector<Value> atomic_data(Translation& t, Words words) {
  switch (words.op()) {
    case spv::Op::OpAtomicLoad: return {t.builder.integer(0)};
    case spv::Op::OpAtomicStore: return {t.number(words[4]).low};
    case spv::Op::OpAtomicIIncrement: return {t.builder.integer(1)};
    case spv::Op::OpAtomicIDecrement: return {t.builder.integer(UINT32_MAX)};
    case spv::Op::OpAtomicISub: return {(-t.number(words[6])).low};
    case spv::Op::OpAtomicCompareExchange:
    case spv::Op::OpAtomicCompareExchangeWeak:
      return {t.number(words[7]).low, t.number(words[8]).low};
    default: return {t.number(words[6]).low};
  }
}

void translate_atomic(Translation& t, Words words, AtomicOp atomic) {
  const bool stores = words.op() == spv::Op::OpAtomicStore;
  const Id pointer = words[stores ? 1 : 3];
  const NumberType type = t.types[t.type_of(pointer).element].number;
  if (type.bits() != 32) unsupported("atomics that are not 32 bits wide");
  const std::vector<Value> data = atomic_data(t, words);
  const AccessRequest request{Op::kAtomic, type.word, 1, atomic, data};
  const auto texel = t.texel_pointers.find(pointer);
  if (texel != t.texel_pointers.end()) {
    const Value old = image_atomic(t, texel->second, request);
    if (!stores) t.put(old);
  } else if (stores) {
    store(t, place_of(t, pointer), t.object(words[4]).first);
  } else if (words.op() == spv::Op::OpAtomicLoad) {
    load(t, place_of(t, pointer));
  } else {
    t.put(access_memory(t, place_of(t, pointer), request));
  }
}

void translate_pointer_comparison(Translation& t, Words words) {
  Number same = from_bits(t.builder, kBool, UINT32_MAX);
  for (uint32_t index = 0; index < kPointerWords; ++index) {
    same = same & equal({&t.builder, kInt, t.word(t.object(words[3]), index)},
                        {&t.builder, kInt, t.word(t.object(words[4]), index)});
  }
  t.put(words.op() == spv::Op::OpPtrEqual ? same : ~same);
}

}  // namespace

bool translate_memory(Translation& t, Words words) {
  switch (words.op()) {
    case spv::Op::OpVariable: declare_variable(t, words); break;
    case spv::Op::OpLoad: load(t, place_of(t, words[3])); break;
    case spv::Op::OpStore: store(t, place_of(t, words[1]), t.object(words[2]).first); break;
    case spv::Op::OpCopyMemory: {
      const size_t first = t.words.size();
      load(t, place_of(t, words[2]));
      store(t, place_of(t, words[1]), first);
      break;
    }
    case spv::Op::OpAccessChain:
    case spv::Op::OpInBoundsAccessChain:
    case spv::Op::OpPtrAccessChain:
    case spv::Op::OpInBoundsPtrAccessChain: translate_access_chain(t, words); break;
    case spv::Op::OpImageTexelPointer:
      t.texel_pointers[words[2]] = words;
      t.put_all(words[3]);
      break;
    case spv::Op::OpArrayLength: translate_array_length(t, words); break;
    case spv::Op::OpPtrEqual:
    case spv::Op::OpPtrNotEqual: translate_pointer_comparison(t, words); break;
    case spv::Op::OpControlBarrier: {
      const bool waits = t.constant(words[1]) == static_cast<uint32_t>(spv::Scope::Workgroup);
      t.builder.append(waits ? Op::kBarrier : Op::kMemoryBarrier, Type::kVoid, {});
      break;
    }
    case spv::Op::OpMemoryBarrier:
    case spv::Op::OpBeginInvocationInterlockEXT:
    case spv::Op::OpEndInvocationInterlockEXT:
      t.builder.append(Op::kMemoryBarrier, Type::kVoid, {});
      break;
    default: {
      const std::optional<AtomicOp> atomic = atomic_op_of(words.op());
      if (atomic) translate_atomic(t, words, *atomic);
      return atomic.has_value();
    }
  }
  return true;
}

}  // namespace tilecast::shader
