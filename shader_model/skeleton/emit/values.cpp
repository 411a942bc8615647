#include "shader_model/skeleton/emit/values.h"

#include <fmt/format.h>

#include <algorithm>

namespace tilecast::skeleton {
namespace {

bool gives_truth(const Expression& expression) {
  return expression.form == Form::kOperator && !is_arithmetic_operator(expression) &&
         expression.text != "?";
}

}  // namespace

std::string ValueWriter::value(const Expression& expression, const Iteration& iteration,
                               bool as_real) {
  if (expression.form == Form::kNumber) {
    return as_real ? fmt::format("{:#}", expression.number)
                   : kernel::number_text(expression.number);
  }
  const std::string own = own_value(expression, iteration);
  return as_real && !expression.real ? fmt::format("float({})", own) : own;
}

std::string ValueWriter::condition(const Expression& expression, const Iteration& iteration) {
  if (!gives_truth(expression)) return value(expression, iteration, expression.real) + " != 0";
  const bool is_logic = expression.text == "&&" || expression.text == "||";
  const bool real = std::ranges::any_of(expression.operands, &Expression::real);
  std::vector<std::string> sides;
  sides.reserve(expression.operands.size());
  for (const Expression& operand : expression.operands) {
    sides.push_back(is_logic ? '(' + condition(operand, iteration) + ')'
                             : value(operand, iteration, real));
  }
  return fmt::format("{} {} {}", sides[0], expression.text, sides[1]);
}

std::string ValueWriter::place(const Expression& element, const Iteration& iteration) {
  const View& view = storage_.buffer(element.text);
  if (const auto indices = counters_.indices_of(element, iteration.counters)) {
    return counters_.text(flatten(*indices, view.extents));
  }
  std::string text = value(element.operands[0], iteration, false);
  for (size_t dimension = 1; dimension < view.extents.size(); ++dimension) {
    text = fmt::format("({} * {} + {})", text, view.extents[dimension],
                       value(element.operands[dimension], iteration, false));
  }
  return text;
}

std::string ValueWriter::load(const Expression& element, const Iteration& iteration) {
  if (auto indices = counters_.indices_of(element, iteration.counters)) {
    return storage_.load(element.text, std::move(*indices));
  }
  const View& view = storage_.buffer(element.text);
  const std::string at = place(element, iteration);
  // An iteration beyond the loops' ends may compute any index.
  return Storage::element(
      view, iteration.in_range.empty() ? at : fmt::format("clamp({}, 0, {})", at, view.size - 1));
}

std::string ValueWriter::own_value(const Expression& expression, const Iteration& iteration) {
  if (const std::optional<Affine> affine = counters_.affine_of(expression, iteration.counters)) {
    return '(' + counters_.text(*affine) + ')';
  }
  if (expression.form == Form::kName) return iteration.variables.at(expression.text);
  if (expression.form == Form::kElement) return load(expression, iteration);
  if (gives_truth(expression)) return fmt::format("int({})", condition(expression, iteration));

  const bool chooses = expression.text == "?";
  const std::string test = chooses ? condition(expression.operands[0], iteration) : "";
  std::vector<std::string> operands;
  for (const Expression& operand : std::span(expression.operands).subspan(chooses ? 1 : 0)) {
    operands.push_back(value(operand, iteration, expression.real || operand.real));
  }
  if (chooses) return fmt::format("({} ? {} : {})", test, operands[0], operands[1]);
  if (expression.form == Form::kCall)
    return fmt::format("{}({})", expression.text, fmt::join(operands, ", "));
  return fmt::format("({} {} {})", operands[0], expression.text, operands[1]);
}

}  // namespace tilecast::skeleton
