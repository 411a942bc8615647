// Loads and stores of promoted variables and of inputs. An index that is not constant becomes a
// chain of selects if the choices are few, and otherwise a table of constants or scratch memory.

#include <algorithm>

#include "shader_model/ir/spirv/places.h"

namespace tilecast::shader {
namespace {

constexpr uint32_t kMaxSelectedWords = 16;

// The words of a variable at which a place may start.
struct Choices {
  uint32_t first = 0;
  uint32_t step = 1;
  uint32_t count = 0;
  bool known = false;
};

Choices choices_of(Translation& t, const Place& place) {
  const uint32_t total = t.types[place.variable->type].words;
  const uint32_t size = t.types[place.type].words;
  const size_t available = place.variable->home == Home::kInput ? t.inputs.size() : t.state.size();
  if (size > total || place.variable->base + size_t{total} > available) {
    malformed("a pointer outlives its variable");
  }
  if (const std::optional<uint32_t> offset = t.builder.constant_bits(place.offset_bytes.low)) {
    const uint32_t word = *offset / kWordBytes;
    return {.first = word, .count = word <= total - size ? 1U : 0U, .known = true};
  }
  Choices choices{.step = std::max(place.layout.dynamic_stride_bytes / kWordBytes, 1U)};
  const Instruction& sum = t.builder[place.offset_bytes.low];
  if (sum.op == Op::kIAdd) {
    const auto addend =
        static_cast<int32_t>(t.builder.constant_bits(t.module.operands_of(sum)[1]).value_or(0));
    const int64_t step = choices.step;
    choices.first = (addend / int64_t{kWordBytes} % step + step) % step;
  }
  if (choices.first <= total - size)
    choices.count = (total - size - choices.first) / choices.step + 1;
  return choices;
}

bool is_worth_selecting(Translation& t, const Place& place, const Choices& choices) {
  const Variable& variable = *place.variable;
  return choices.known || variable.home == Home::kInput || variable.first_output != kNone ||
         uint64_t{choices.count} * t.types[place.type].words <= kMaxSelectedWords;
}

void move_to_scratch(Translation& t, const Variable& variable) {
  t.findings.indexed_variables.insert(variable.id);
  t.must_restart = true;
}

Value chosen_if(Translation& t, const Place& place, uint32_t word, Value chosen, Value otherwise) {
  const Number here = equal(place.offset_bytes, t.integer(word * kWordBytes));
  return t.builder.arithmetic(Op::kSelect, t.builder[chosen].type, here.low, chosen, otherwise);
}

// Returns false if the variable holds anything but constants.
bool load_from_table(Translation& t, const Place& place) {
  std::vector<uint32_t> bits;
  for (const Value value :
       std::span(t.state).subspan(place.variable->base, t.types[place.variable->type].words)) {
    const std::optional<uint32_t> known = t.builder.constant_bits(value);
    if (!known) return false;
    bits.push_back(*known);
  }
  std::vector<uint32_t>& table = t.module.table;
  t.builder.charge(bits.size() + table.size() / kWordsPerUnitOfWork);
  const size_t start = std::ranges::search(table, bits).begin() - table.begin();
  if (start == table.size()) table.insert(table.end(), bits.begin(), bits.end());

  Variable constants{.type = place.variable->type, .home = Home::kMemory, .space = Space::kTable};
  Place in_table = place;
  in_table.variable = &constants;
  advance(in_table, t.integer(start), kWordBytes);
  load(t, in_table);
  return true;
}

}  // namespace

void load_registers(Translation& t, const Place& place) {
  const Variable& variable = *place.variable;
  const Choices choices = choices_of(t, place);
  const uint32_t size = t.types[place.type].words;
  t.builder.charge(size);
  if (choices.count == 0) return t.put_zeros(place.type);
  if (!is_worth_selecting(t, place, choices)) {
    if (load_from_table(t, place)) return;
    move_to_scratch(t, variable);
    // Stands in for the value until translation starts again.
    t.words.insert(t.words.end(), size, t.builder.append(Op::kIsHelper, Type::kInt32, {}));
    return;
  }
  const auto read = [&](uint32_t word) {
    return variable.home == Home::kInput ? read_input(t, variable.base + word)
                                         : t.state[variable.base + word];
  };
  for (uint32_t index = 0; index < size; ++index) {
    Value value = read(choices.first + index);
    for (uint32_t choice = 1; choice < choices.count; ++choice) {
      const uint32_t word = choices.first + choice * choices.step;
      value = chosen_if(t, place, word, read(word + index), value);
    }
    t.put(value);
  }
}

void store_registers(Translation& t, const Place& place, size_t first) {
  const Variable& variable = *place.variable;
  const Choices choices = choices_of(t, place);
  if (!is_worth_selecting(t, place, choices)) return move_to_scratch(t, variable);
  const uint32_t size = t.types[place.type].words;
  t.builder.charge(uint64_t{size} * choices.count);
  for (uint32_t choice = 0; choice < choices.count; ++choice) {
    const uint32_t word = choices.first + choice * choices.step;
    for (uint32_t index = 0; index < size; ++index) {
      Value& held = t.state[variable.base + word + index];
      const Value value = t.words[first + index];
      held = choices.known ? value : chosen_if(t, place, word, value, held);
      if (variable.first_output != kNone)
        t.outputs[variable.first_output + word + index].written = true;
    }
  }
}

}  // namespace tilecast::shader
