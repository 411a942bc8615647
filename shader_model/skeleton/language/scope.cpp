#include "shader_model/skeleton/language/scope.h"

#include <fmt/core.h>

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "base/text.h"

namespace tilecast::skeleton {
namespace {

enum class Gives : uint8_t { kReal, kInteger, kLikeOperands };

// GLSL has each of these under the same name.
struct Function {
  std::string_view name;
  size_t operands;
  Gives gives = Gives::kReal;
};

constexpr Function kFunctions[] = {{"abs", 1, Gives::kLikeOperands},
                                   {"min", 2, Gives::kLikeOperands},
                                   {"max", 2, Gives::kLikeOperands},
                                   {"clamp", 3, Gives::kLikeOperands},
                                   {"int", 1, Gives::kInteger},
                                   {"float", 1},
                                   {"floor", 1},
                                   {"ceil", 1},
                                   {"sqrt", 1},
                                   {"exp", 1},
                                   {"log", 1},
                                   {"pow", 2},
                                   {"sin", 1},
                                   {"cos", 1},
                                   {"tanh", 1}};

bool any_real(std::span<const Expression> operands) {
  return std::ranges::any_of(operands, &Expression::real);
}

}  // namespace

void Scope::refuse(Position position, std::string_view cause) const {
  kernel::refuse_at(skeleton_.origin, position, cause);
}

void Scope::declare(const Declared& declared, Position position) {
  constexpr std::string_view kKeywords[] = {"const", "resident", "float", "int", "parallel",
                                            "for",   "in",       "if",    "else"};
  if (std::ranges::count(kKeywords, declared.name) > 0) {
    refuse(position, fmt::format("'{}' is a keyword", declared.name));
  }
  if (std::ranges::count(names_, declared.name, &Declared::name) > 0) {
    refuse(position, fmt::format("'{}' is already declared", declared.name));
  }
  names_.push_back(declared);
}

const Declared& Scope::find(const Expression& use) const {
  const auto found = std::ranges::find(names_, use.text, &Declared::name);
  if (found != names_.end()) return *found;
  std::vector<std::string> known(names_.size());
  std::ranges::transform(names_, known.begin(), &Declared::name);
  refuse(use.position,
         fmt::format("'{}' is not declared{}", use.text, suggest_nearest(use.text, known)));
}

Expression Scope::resolve(Expression expression) {
  for (Expression& operand : expression.operands) {
    operand = expression.form == Form::kElement ? resolve_integer(std::move(operand))
                                                : resolve(std::move(operand));
  }
  if (expression.form == Form::kName || expression.form == Form::kElement) resolve_name(expression);
  if (expression.form == Form::kCall) resolve_call(expression);
  if (expression.form == Form::kOperator) resolve_operator(expression);
  if (std::abs(expression.number) > (expression.real ? FLT_MAX : 1.0 * INT32_MAX)) {
    refuse(expression.position, "this number does not fit in 32 bits");
  }
  return expression;
}

Expression Scope::resolve_integer(Expression expression) {
  expression = resolve(std::move(expression));
  if (expression.real) refuse(expression.position, "an integer is needed here: use int(...)");
  return expression;
}

void Scope::resolve_name(Expression& expression) {
  const Declared& declared = find(expression);
  expression.real = declared.real;
  if (declared.meaning == Meaning::kRepeatCounter) {
    refuse(expression.position,
           fmt::format("'{}' only repeats the parallel loops, which cannot use it", declared.name));
  }
  const std::vector<int64_t> extents =
      declared.meaning == Meaning::kArray
          ? skeleton_.arrays[skeleton_.index_of(declared.name)].extents
          : std::vector<int64_t>();
  if (expression.operands.size() != extents.size()) {
    refuse(expression.position, fmt::format("'{}' takes {} indices, not {}", declared.name,
                                            extents.size(), expression.operands.size()));
  }
  if (declared.meaning == Meaning::kArray) expression.form = Form::kElement;
  if (declared.meaning == Meaning::kConstant) {
    expression.form = Form::kNumber;
    expression.number = declared.value;
  }
  // Indices that nothing describes may be anywhere in the dimension that they index.
  for (size_t dimension = 0; dimension < extents.size(); ++dimension) {
    const Expression& index = expression.operands[dimension];
    if (index.form != Form::kElement) continue;
    auto& contents = skeleton_.arrays[skeleton_.index_of(index.text)].contents;
    if (!contents) contents = {kernel::Pattern::kUniform, {0, extents[dimension] - 1.0}};
  }
}

void Scope::resolve_call(Expression& expression) const {
  const auto* function = std::ranges::find(kFunctions, expression.text, &Function::name);
  if (function == std::end(kFunctions)) {
    std::vector<std::string> known;
    for (const Function& each : kFunctions) known.emplace_back(each.name);
    refuse(expression.position, fmt::format("'{}' is not a function{}", expression.text,
                                            suggest_nearest(expression.text, known)));
  }
  if (expression.operands.size() != function->operands) {
    refuse(expression.position, fmt::format("'{}' takes {} values, not {}", function->name,
                                            function->operands, expression.operands.size()));
  }
  expression.real = function->gives == Gives::kLikeOperands ? any_real(expression.operands)
                                                            : function->gives == Gives::kReal;
}

void Scope::resolve_operator(Expression& expression) const {
  const std::span<const Expression> operands = expression.operands;
  if (expression.text == "?") expression.real = any_real(operands.subspan(1));
  if (!is_arithmetic_operator(expression)) return;
  expression.real = any_real(operands);
  if (expression.text == "%" && expression.real) refuse(expression.position, "'%' takes integers");
  if (operands[0].form != Form::kNumber || operands[1].form != Form::kNumber) return;
  const double value = kernel::evaluate(expression, {}, skeleton_.origin);
  expression = {.number = expression.real ? value : std::trunc(value),
                .real = expression.real,
                .position = operands[0].position};
}

}  // namespace tilecast::skeleton
