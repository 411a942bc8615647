// Pointers, and reading and writing what they point to.
#pragma once

#include "shader_model/ir/spirv/translation.h"

namespace tilecast::shader {

inline constexpr uint32_t kWordBytes = 4;
inline constexpr uint32_t kMaxAccessWords = 4;

// A pointer taken apart. A device pointer has no variable, and its first two words are an address.
struct Place {
  Variable* variable = nullptr;  // valid until the next variable is declared
  Value first_word = kNone;
  Value second_word = kNone;
  Number offset_bytes;  // in a variable that is not in a buffer, each word takes four bytes
  Id type = 0;
  PointerLayout layout;
};

Place place_of(Translation& t, Id pointer);

// The place of an element or member.
Place step_into(Translation& t, Place place, const Number& index);

// Moves by a number of strides.
void advance(Place& place, const Number& index, uint32_t stride_bytes);

// Appends the words that are there.
void load(Translation& t, const Place& place);

// Stores the words from `first` on in Translation::words.
void store(Translation& t, const Place& place, size_t first);

// The instruction for one access to a place in memory.
struct AccessRequest {
  Op op = Op::kLoad;
  Type type = Type::kInt32;
  uint8_t components = 1;
  AtomicOp atomic = AtomicOp::kAdd;
  std::span<const Value> data;
};
Value access_memory(Translation& t, const Place& place, const AccessRequest& request);

// The address that a device pointer holds, and the words of a pointer to an address.
Number address_of(Translation& t, std::span<const Value> pointer);
void put_pointer(Translation& t, const Number& address);

// The index of an entry in one of the Module's tables, which is added if it is new.
template <class Entry>
uint32_t intern(std::vector<Entry>& table, const Entry& entry) {
  constexpr size_t kRecentEntries = 64;
  for (size_t index = table.size(); index-- > 0 && table.size() - index <= kRecentEntries;) {
    if (table[index] == entry) return index;
  }
  table.push_back(entry);
  return table.size() - 1;
}

// Places in promoted variables and inputs.
void load_registers(Translation& t, const Place& place);
void store_registers(Translation& t, const Place& place, size_t first);

// An atomic on the texel that an OpImageTexelPointer names.
Value image_atomic(Translation& t, Words texel_pointer, const AccessRequest& request);

}  // namespace tilecast::shader
