// The state of translating one entry point. SPIR-V is run symbolically: each id and each word of a
// private variable holds an IR value, calls are followed, and only taken branches are visited.
#pragma once

#include <initializer_list>
#include <set>
#include <unordered_map>
#include <vector>

#include "shader_model/ir/build/number.h"
#include "shader_model/ir/spirv/source.h"
#include "shader_model/ir/spirv/types.h"

namespace tilecast::shader {

// What is known of a pointer beyond its type and its words.
struct PointerLayout {
  MatrixLayout matrix;                // of the matrix that it points to or into
  uint32_t dynamic_stride_bytes = 0;  // divides the part of its offset that is not constant
};

// The value of an id.
struct Object {
  Id type = 0;         // zero until it is defined
  uint32_t first = 0;  // in Translation::words
  PointerLayout layout;
};

enum class Home : uint8_t {
  kRegisters,  // promoted: its words are in Translation::state
  kInput,
  kMemory,
  kDescriptor,  // an image or a sampler
};

struct Variable {
  Id id = 0;
  Id type = 0;
  Home home = Home::kRegisters;
  Space space = Space::kScratch;
  // Its first word in the state or among the inputs, its offset in shared or scratch memory, or
  // its resource. For shared memory it is kNone until the first use.
  uint32_t base = kNone;
  uint32_t first_output = kNone;  // in Translation::outputs
};

// One word of an input or output variable.
struct InterfaceWord {
  Slot slot;
  Type type = Type::kFloat32;
  spv::BuiltIn built_in = spv::BuiltIn::Max;
  uint32_t state_index = 0;  // of an output
  bool written = false;
};

// What translating has shown to be false of its first guesses. It starts again until this is
// stable.
struct Findings {
  std::set<Id> indexed_variables;        // cannot be promoted
  std::set<uint32_t> written_resources;  // by variable id, and zero for device addresses
  std::set<Id> rolled_loops;
};

// Copying the state is much cheaper for each word than other work is.
inline constexpr size_t kWordsPerUnitOfWork = 4;

class Translation;

// The scalars of a scalar, vector or matrix operand, column by column.
class Numbers {
 public:
  Numbers(Translation& translation, const Object& object);

  uint32_t size() const { return size_; }
  uint32_t rows() const { return rows_; }
  uint32_t columns() const { return size_ / rows_; }
  NumberType type() const { return type_; }

  // A scalar stands for a vector of any size.
  Number operator[](uint32_t index) const;
  Number at(uint32_t column, uint32_t row) const { return (*this)[column * rows_ + row]; }

 private:
  Translation* translation_;
  NumberType type_;
  uint32_t first_;
  uint32_t size_;
  uint32_t rows_;
};

class Translation {
 public:
  Translation(Source& spirv, const EntryPoint& entry_point, Findings& found, Module& result)
      : source(spirv),
        entry(entry_point),
        findings(found),
        module(result),
        builder(result),
        types(spirv),
        objects_(spirv.id_bound()) {}

  const Object& object(Id id) const;
  const SpirvType& type_of(Id id) const { return types[object(id).type]; }
  Numbers numbers(Id id) { return {*this, object(id)}; }
  Number number(Id id) { return numbers(id)[0]; }
  Number integer(uint32_t value) { return from_bits(builder, kInt, value); }
  Value word(const Object& object, uint32_t index) const;
  uint32_t constant(Id id);
  bool is_defined(Id id) const { return objects_[source.checked(id)].type != 0; }

  // An instruction's translator appends the words of its result, which `define` then names.
  void put(Value value) { words.push_back(value); }
  void put(const Number& number);
  void put_words(const Object& object, uint32_t first, uint32_t count);
  void put_all(Id id) { put_words(object(id), 0, type_of(id).words); }
  void put_zeros(Id type);
  void define(Id id, Id type, size_t first, PointerLayout layout = {});
  void alias(Id id, const Object& object) { objects_[source.checked(id)] = object; }

  // Appends result(i) for each scalar of a type.
  template <class Result>
  void put_each(Id type, Result result) {
    const SpirvType& shape = types[type];
    if (!shape.is_numeric()) malformed("a result is not a number");
    const uint32_t rows =
        shape.kind == TypeKind::kMatrix ? types[shape.element].length : shape.length;
    for (uint32_t index = 0; index < shape.words / shape.number.words(); ++index) {
      builder.origin().component = index % rows;
      put(result(index));
    }
    builder.origin().component = 0;
  }

  Source& source;
  const EntryPoint& entry;
  Findings& findings;
  Module& module;
  Builder builder;
  Types types;

  std::vector<Value> words;  // of all objects
  std::vector<Value> state;  // of the promoted variables, at the point being translated
  std::vector<Variable> variables;
  std::unordered_map<Id, uint32_t> scratch_offsets;
  std::unordered_map<Id, Words> texel_pointers;
  std::vector<InterfaceWord> inputs;
  std::vector<InterfaceWord> outputs;
  PointerLayout result_layout;  // set by a translator whose result is a pointer
  uint32_t loop = kNone;        // the innermost of the IR
  uint32_t loop_depth = 0;      // unrolled loops included
  std::vector<Id> call_stack;
  std::set<uint32_t> assumed_read_only;
  bool must_restart = false;

  std::unordered_map<Id, std::string_view> strings;  // also the names of instruction sets
  std::unordered_map<Id, uint32_t> source_files;
  std::unordered_map<uint64_t, uint32_t> source_lines;
  uint32_t last_source_file = kNone;
  Id glsl_set = kNone;

 private:
  std::vector<Object> objects_;
};

inline Number Numbers::operator[](uint32_t index) const {
  if (size_ == 1) index = 0;
  if (index >= size_) malformed("an operand has too few components");
  const Value* words = &translation_->words[first_ + index * type_.words()];
  return {&translation_->builder, type_, words[0], type_.wide ? words[1] : kNone};
}

// Any instruction other than those of control flow and the declarations.
void translate_instruction(Translation& t, Words words);

// Each of these returns false if the instruction is not of its group.
bool translate_arithmetic(Translation& t, Words words);
bool translate_conversion(Translation& t, Words words);
bool translate_composite(Translation& t, Words words);
bool translate_memory(Translation& t, Words words);
bool translate_image(Translation& t, Words words);
bool translate_subgroup(Translation& t, Words words);
bool translate_debug(Translation& t, Words words);

// Instructions of GLSL.std.450, whose operands start at word 5.
inline constexpr uint32_t kFirstExtendedOperand = 5;
void translate_extended(Translation& t, Words words);
bool translate_geometric(Translation& t, Words words);
bool translate_packing(Translation& t, Words words);

// Appends the function's result. Returns false if no path through it returns.
bool translate_call(Translation& t, Id function, std::span<const Id> arguments);

// The indices in the state that the code may assign.
std::vector<uint32_t> find_assigned_words(Translation& t, std::span<const SourceBlock> blocks);

void declare_variable(Translation& t, Words words);
void describe_interface(Translation& t, const Variable& variable, std::vector<InterfaceWord>& into);
Value read_input(Translation& t, uint32_t index);
Value pixel_coordinate(Translation& t, uint32_t axis);
Number lane_mask_word(Translation& t, spv::BuiltIn mask, uint32_t word);

// The sum of a(i) * b(i), taken in that order.
template <class Left, class Right>
Number sum_of_products(uint32_t count, Left a, Right b) {
  Number sum = a(0) * b(0);
  for (uint32_t index = 1; index < count; ++index) sum = fma(a(index), b(index), sum);
  return sum;
}

inline Number dot(const Numbers& a, const Numbers& b) {
  return sum_of_products(
      a.size(), [&](uint32_t i) { return a[i]; }, [&](uint32_t i) { return b[i]; });
}

}  // namespace tilecast::shader
