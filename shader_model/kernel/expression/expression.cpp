#include "shader_model/kernel/expression/expression.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "base/error.h"
#include "base/text.h"

namespace tilecast::kernel {
namespace {

constexpr int kMaxDepth = 200;

// From the loosest to the tightest.
constexpr std::array<std::array<std::string_view, 6>, 5> kOperatorLevels = {
    {{"||"}, {"&&"}, {"<", "<=", ">", ">=", "==", "!="}, {"+", "-"}, {"*", "/", "%"}}};

template <class... Operands>
Expression operator_of(const Token& symbol, Operands... operands) {
  Expression joined{.form = Form::kOperator, .text = symbol.text, .position = symbol.position};
  (joined.operands.push_back(std::move(operands)), ...);
  return joined;
}

// `depth` is that of the tree above what is parsed.
class ExpressionParser {
 public:
  explicit ExpressionParser(Tokens& tokens) : tokens_(tokens) {}

  Expression choice(int depth) {
    Expression condition = binary(0, depth);
    if (tokens_.peek().text != "?") return condition;
    const Token& symbol = tokens_.take();
    Expression chosen = choice(depth + 1);
    tokens_.expect(":");
    return operator_of(symbol, std::move(condition), std::move(chosen), choice(depth + 1));
  }

 private:
  Expression binary(size_t level, int depth) {
    if (level == kOperatorLevels.size()) return primary(depth);
    Expression left = binary(level + 1, depth);
    while (tokens_.peek().kind == TokenKind::kSymbol &&
           std::ranges::count(kOperatorLevels[level], tokens_.peek().text) > 0) {
      const Token& symbol = tokens_.take();
      left = operator_of(symbol, std::move(left), binary(level + 1, ++depth));
    }
    return left;
  }

  Expression primary(int depth) {
    const Token& token = tokens_.peek();
    if (depth > kMaxDepth) {
      refuse_at(tokens_.origin(), token.position, "the expression is more than 200 deep");
    }
    if (tokens_.accept("-")) {
      return operator_of(token, Expression{.position = token.position}, primary(depth + 1));
    }
    if (tokens_.accept("(")) {
      Expression inner = choice(depth + 1);
      tokens_.expect(")");
      return inner;
    }
    if (token.kind == TokenKind::kName) return named(tokens_.take(), depth + 1);
    if (token.kind != TokenKind::kInteger && token.kind != TokenKind::kReal) {
      tokens_.refuse_next("a value");
    }
    tokens_.take();
    return {
        .number = token.number, .real = token.kind == TokenKind::kReal, .position = token.position};
  }

  Expression named(const Token& name, int depth) {
    Expression result{.form = Form::kName, .text = name.text, .position = name.position};
    const auto list_until = [&](Form form, std::string_view end) {
      result.form = form;
      do {
        result.operands.push_back(choice(depth));
      } while (tokens_.accept(","));
      tokens_.expect(end);
    };
    if (tokens_.accept("(")) {
      list_until(Form::kCall, ")");
    } else {
      while (tokens_.accept("[")) list_until(Form::kElement, "]");
    }
    return result;
  }

  Tokens& tokens_;
};

std::optional<double> apply_function(std::string_view name, const std::vector<double>& values) {
  if (values.size() == 1) {
    if (name == "ceil") return std::ceil(values[0]);
    if (name == "floor") return std::floor(values[0]);
    if (name == "log2") return std::log2(values[0]);
  } else if (values.size() == 2) {
    if (name == "+") return values[0] + values[1];
    if (name == "-") return values[0] - values[1];
    if (name == "*") return values[0] * values[1];
    if (name == "/") return values[0] / values[1];
    if (name == "%") return std::fmod(values[0], values[1]);
    if (name == "min") return std::min(values[0], values[1]);
    if (name == "max") return std::max(values[0], values[1]);
  }
  return std::nullopt;
}

}  // namespace

Expression parse_expression(Tokens& tokens) { return ExpressionParser(tokens).choice(0); }

double evaluate(const Expression& expression, const Numbers& names, std::string_view origin) {
  if (expression.form == Form::kNumber) return expression.number;
  if (expression.form == Form::kName) {
    if (const auto found = names.find(expression.text); found != names.end()) return found->second;
    std::vector<std::string> known;
    for (const auto& [name, value] : names) known.push_back(name);
    refuse_at(origin, expression.position,
              fmt::format("'{}' is not a known constant{}", expression.text,
                          suggest_nearest(expression.text, known)));
  }
  std::vector<double> values;
  values.reserve(expression.operands.size());
  for (const Expression& operand : expression.operands) {
    values.push_back(evaluate(operand, names, origin));
  }
  const std::optional<double> result = apply_function(expression.text, values);
  if (!result || expression.form == Form::kElement) {
    refuse_at(origin, expression.position,
              fmt::format("'{}' cannot be used in a constant", expression.text));
  }
  if (!std::isfinite(*result)) refuse_at(origin, expression.position, "the result is not finite");
  return *result;
}

std::vector<double> evaluate_list(std::string_view text, const Numbers& names) {
  Tokens tokens(text, fmt::format("in '{}'", text), 0);
  std::vector<double> values;
  do {
    values.push_back(evaluate(parse_expression(tokens), names, tokens.origin()));
  } while (tokens.accept(","));
  if (tokens.peek().kind != TokenKind::kEnd) tokens.refuse_next("an operator");
  return values;
}

double evaluate(std::string_view text, const Numbers& names) {
  const std::vector<double> values = evaluate_list(text, names);
  if (values.size() > 1) throw InputError(fmt::format("'{}' should be one number", text));
  return values.front();
}

std::string number_text(double number) {
  return number == std::floor(number) ? fmt::format("{:.0f}", number) : fmt::format("{}", number);
}

}  // namespace tilecast::kernel
