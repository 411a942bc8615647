// The names that a skeleton has declared so far, and the checking of expressions against them.
#pragma once

#include <string>
#include <vector>

#include "shader_model/skeleton/language/skeleton.h"

namespace tilecast::skeleton {

enum class Meaning : uint8_t { kConstant, kArray, kLocal, kCounter, kRepeatCounter };

struct Declared {
  std::string name;
  Meaning meaning = Meaning::kLocal;
  bool real = false;
  double value = 0;  // of a constant
};

// Its methods throw InputError with the place.
class Scope {
 public:
  explicit Scope(Skeleton& skeleton) : skeleton_(skeleton) {}

  void declare(const Declared& declared, Position position);
  const Declared& find(const Expression& use) const;

  size_t size() const { return names_.size(); }
  void forget_from(size_t size) { names_.resize(size); }

  // Checks names and types, folds constants, and turns scalars into elements.
  Expression resolve(Expression expression);
  Expression resolve_integer(Expression expression);

  [[noreturn]] void refuse(Position position, std::string_view cause) const;

 private:
  void resolve_name(Expression& expression);
  void resolve_call(Expression& expression) const;
  void resolve_operator(Expression& expression) const;

  Skeleton& skeleton_;
  std::vector<Declared> names_;
};

}  // namespace tilecast::skeleton
