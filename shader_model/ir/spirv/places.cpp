#include "shader_model/ir/spirv/places.h"

#include <algorithm>
#include <numeric>

#include "base/error.h"

namespace tilecast::shader {
namespace {

constexpr uint32_t kMaxSharedBytes = 1 << 20;

// Private data is laid out as the words of its value are. The rest follows its decorations, and is
// packed where it has none.
bool is_private(const Place& place) {
  return place.variable != nullptr && place.variable->space >= Space::kScratch;
}

bool selects_descriptor(const Place& place, const SpirvType& type) {
  return type.kind == TypeKind::kArray && type.descriptors > 0 && place.variable != nullptr &&
         (place.variable->home == Home::kDescriptor || place.variable->space <= Space::kStorage);
}

uint32_t element_stride_bytes(Translation& t, const Place& place, const SpirvType& type) {
  const SpirvType& element = t.types[type.element];
  const MatrixLayout& matrix = place.layout.matrix;
  if (is_private(place)) return element.words * kWordBytes;
  if (type.kind == TypeKind::kArray && type.stride_bytes != 0) return type.stride_bytes;
  if (type.kind == TypeKind::kMatrix && matrix.row_major) return type.number.bits() / 8;
  if (type.kind == TypeKind::kMatrix && matrix.stride_bytes != 0) return matrix.stride_bytes;
  if (type.kind == TypeKind::kVector && matrix.row_major) return matrix.stride_bytes;
  return element.packed_bytes;
}

uint32_t shared_base(Translation& t, Variable& variable) {
  constexpr uint32_t kAlignment = 16;
  if (variable.base != kNone) return variable.base;
  const SpirvType& type = t.types[variable.type];
  uint64_t size = type.packed_bytes;
  // Blocks with an explicit layout all start at zero, so that they alias.
  const bool aliases = type.kind == TypeKind::kStruct && type.descriptors > 0;
  for (const Member& member : aliases ? std::span(type.members) : std::span<const Member>()) {
    const SpirvType& inner = t.types[member.type];
    size =
        std::max(size, member.offset_bytes + std::max(uint64_t{inner.stride_bytes} * inner.length,
                                                      uint64_t{inner.packed_bytes}));
  }
  uint32_t& total = t.module.interface.shared_bytes;
  variable.base = aliases ? 0 : (total + kAlignment - 1) / kAlignment * kAlignment;
  if (variable.base + size > kMaxSharedBytes) {
    throw InputError("the shader has more than 1 MiB of shared memory");
  }
  total = std::max<uint32_t>(total, variable.base + size);
  return variable.base;
}

// Loads from a buffer are reused and hoisted until a write to it turns up.
bool note_buffer_use(Translation& t, Id buffer, Op op) {
  if (op != Op::kLoad) {
    t.findings.written_resources.insert(buffer);
    t.must_restart |= t.assumed_read_only.contains(buffer);
  }
  const bool read_only = !t.findings.written_resources.contains(buffer);
  if (read_only) t.assumed_read_only.insert(buffer);
  return read_only;
}

// Calls visit(place, type, words) for each run of words that one instruction can access.
template <class Visit>
void for_each_run(Translation& t, const Place& place, Visit visit) {
  const SpirvType& type = t.types[place.type];
  t.builder.charge(1);
  const bool strided = type.kind == TypeKind::kVector && place.layout.matrix.row_major;
  if ((type.kind >= TypeKind::kMatrix && type.kind <= TypeKind::kStruct) || strided) {
    for (uint32_t index = 0; index < type.length; ++index) {
      for_each_run(t, step_into(t, place, t.integer(index)), visit);
    }
    return;
  }
  Type word = type.number.word;
  if (is_private(place) && size_bytes(word) < kWordBytes) {
    word = is_float(word) ? Type::kFloat32 : Type::kInt32;
  }
  Place run = place;
  for (uint32_t done = 0; done < type.words; done += kMaxAccessWords) {
    if (done > 0) advance(run, t.integer(kMaxAccessWords), kWordBytes);
    visit(run, word, std::min(type.words - done, kMaxAccessWords));
  }
}

bool holds_address(Translation& t, const Place& place) {
  return !is_private(place) && t.types[place.type].kind == TypeKind::kPointer;
}

void load_memory(Translation& t, const Place& whole) {
  for_each_run(t, whole, [&t](const Place& place, Type type, uint8_t count) {
    const bool address = holds_address(t, place);
    if (address) count = kLong.words();
    const Value results = access_memory(t, place, {.type = type, .components = count});
    for (uint8_t index = 0; index < count; ++index) {
      t.builder.origin().component = index;
      t.put(t.builder.extract(type, results, index));
    }
    t.builder.origin().component = 0;
    if (address) t.put(t.builder.integer(0));
  });
}

void store_memory(Translation& t, const Place& whole, size_t first) {
  for_each_run(t, whole, [&](const Place& place, Type type, uint8_t count) {
    std::span<const Value> data = std::span(t.words).subspan(first, count);
    first += count;
    std::array<Value, 2> address{};
    if (holds_address(t, place)) {
      const Number number = address_of(t, data);
      data = address = {number.low, number.high};
    }
    access_memory(t, place,
                  {Op::kStore, type, static_cast<uint8_t>(data.size()), AtomicOp::kAdd, data});
  });
}

}  // namespace

Place place_of(Translation& t, Id pointer) {
  const Object& object = t.object(pointer);
  const SpirvType& type = t.types[object.type];
  if (type.kind != TypeKind::kPointer) malformed("an operand is not a pointer");
  Place place{.first_word = t.word(object, 0),
              .second_word = t.word(object, 1),
              .offset_bytes = {&t.builder, kInt, t.word(object, 2)},
              .type = type.element,
              .layout = object.layout};
  if (type.is_device_pointer()) return place;
  const std::optional<uint32_t> index = t.builder.constant_bits(place.first_word);
  if (!index) unsupported("a pointer that may lead to several variables");
  if (*index >= t.variables.size()) malformed("a pointer leads to no variable");
  place.variable = &t.variables[*index];
  return place;
}

void advance(Place& place, const Number& index, uint32_t stride_bytes) {
  Builder& builder = *index.builder;
  const Number word = convert(index, kInt, Sign::kSigned);
  const std::optional<uint32_t> known = builder.constant_bits(word.low);
  const std::optional<uint32_t> offset = builder.constant_bits(place.offset_bytes.low);
  if (known && offset) {
    place.offset_bytes.low = builder.integer(*offset + *known * stride_bytes);
    return;
  }
  place.offset_bytes = place.offset_bytes + word * from_bits(builder, kInt, stride_bytes);
  if (!known) {
    place.layout.dynamic_stride_bytes = std::gcd(place.layout.dynamic_stride_bytes, stride_bytes);
  }
}

Place step_into(Translation& t, Place place, const Number& index) {
  const SpirvType& type = t.types[place.type];
  if (type.kind == TypeKind::kStruct) {
    const uint32_t which = t.builder.constant_bits(index.low).value_or(kNone);
    if (which >= type.members.size()) malformed("a struct has no such member");
    const Member& member = type.members[which];
    const uint32_t in_memory =
        member.offset_bytes != kNone ? member.offset_bytes : member.packed_offset_bytes;
    advance(place, t.integer(is_private(place) ? member.first_word * kWordBytes : in_memory), 1);
    place.layout.matrix = is_private(place) ? MatrixLayout{} : member.matrix;
    place.type = member.type;
    return place;
  }
  if (type.kind < TypeKind::kVector || type.kind > TypeKind::kArray) {
    malformed("an index is applied to a scalar");
  }
  if (selects_descriptor(place, type)) {
    const Number skipped = convert(index, kInt) * t.integer(t.types[type.element].descriptors);
    place.second_word = (Number{&t.builder, kInt, place.second_word} + skipped).low;
  } else {
    advance(place, index, element_stride_bytes(t, place, type));
  }
  place.type = type.element;
  return place;
}

Number address_of(Translation& t, std::span<const Value> pointer) {
  const Number base{&t.builder, kLong, pointer[0], pointer[1]};
  return base + convert({&t.builder, kInt, pointer[2]}, kLong, Sign::kSigned);
}

void put_pointer(Translation& t, const Number& address) {
  t.put(convert(address, kLong));
  t.put(t.builder.integer(0));
}

Value access_memory(Translation& t, const Place& place, const AccessRequest& request) {
  MemoryAccess access{.atomic = request.atomic, .components = request.components};
  Value offset = place.offset_bytes.low;
  const Instruction sum = t.builder[offset];
  if (const std::optional<uint32_t> known = t.builder.constant_bits(offset)) {
    access.offset_bytes = *known;
    offset = t.builder.integer(0);
  } else if (sum.op == Op::kIAdd) {
    const std::span<const Value> terms = t.module.operands_of(sum);
    access.offset_bytes = t.builder.constant_bits(terms[1]).value_or(0);
    if (access.offset_bytes != 0) offset = terms[0];
  }

  std::array<Value, 2 + kMaxAccessWords> operands{place.second_word, offset};
  Variable* variable = place.variable;
  access.space = variable != nullptr ? variable->space : Space::kDevice;
  if (variable == nullptr) {
    const Number address = address_of(t, std::array{place.first_word, place.second_word, offset});
    operands = {address.high, address.low};
    access.read_only = note_buffer_use(t, 0, request.op);
  } else if (variable->home != Home::kMemory) {
    malformed("an atomic's target is not in memory");
  } else if (access.space <= Space::kStorage) {
    access.resource = variable->base;
    access.read_only =
        access.space == Space::kUniform || note_buffer_use(t, variable->id, request.op);
  } else if (access.space == Space::kPushConstant || access.space == Space::kTable) {
    access.read_only = true;
  } else {
    access.offset_bytes +=
        access.space == Space::kShared ? shared_base(t, *variable) : variable->base;
  }
  if (access.read_only && request.op != Op::kLoad) malformed("it writes to constant data");

  std::ranges::copy(request.data, operands.begin() + 2);
  const std::span<const Value> used = std::span(operands).first(2 + request.data.size());
  const uint32_t index = intern(t.module.memory_accesses, access);
  return access.read_only ? t.builder.reusable(request.op, request.type, used, index)
                          : t.builder.append(request.op, request.type, used, index);
}

void load(Translation& t, const Place& place) {
  const SpirvType& type = t.types[place.type];
  const Home home = place.variable != nullptr ? place.variable->home : Home::kMemory;
  if (home == Home::kMemory) return load_memory(t, place);
  if (home != Home::kDescriptor) return load_registers(t, place);
  t.builder.charge(1 + uint64_t{type.words});
  if (type.kind == TypeKind::kArray) {
    for (uint32_t index = 0; index < type.length; ++index) {
      load(t, step_into(t, place, t.integer(index)));
    }
    return;
  }
  for (uint32_t word = 0; word < type.words; word += kHandleWords) {
    t.put(t.builder.integer(place.variable->base));
    t.put(place.second_word);
  }
}

void store(Translation& t, const Place& place, size_t first) {
  if (first + t.types[place.type].words > t.words.size()) malformed("a store has the wrong type");
  const Home home = place.variable != nullptr ? place.variable->home : Home::kMemory;
  if (home == Home::kMemory) return store_memory(t, place, first);
  if (home != Home::kRegisters) malformed("it writes to constant data");
  store_registers(t, place, first);
}

}  // namespace tilecast::shader
