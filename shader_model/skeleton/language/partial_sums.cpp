#include "shader_model/skeleton/language/partial_sums.h"

#include <algorithm>

namespace tilecast::skeleton {
namespace {

size_t count_mentions(const Expression& expression, std::string_view array) {
  size_t count = expression.form == Form::kElement && expression.text == array ? 1 : 0;
  for (const Expression& operand : expression.operands) count += count_mentions(operand, array);
  return count;
}

size_t count_mentions(const Statement& statement, std::string_view array) {
  size_t count = count_mentions(statement.target, array);
  for (const Expression& value : statement.values) count += count_mentions(value, array);
  for (const Statement& inner : statement.body) count += count_mentions(inner, array);
  for (const Statement& inner : statement.otherwise) count += count_mentions(inner, array);
  return count;
}

bool is_fixed_in_thread(const Expression& index, const Nest& nest) {
  if (index.form == Form::kElement) return false;
  if (index.form == Form::kName) {
    return std::ranges::count(nest.loops, index.text, &Range::variable) > 0;
  }
  return std::ranges::all_of(
      index.operands, [&](const Expression& part) { return is_fixed_in_thread(part, nest); });
}

// Adds to `moved` the assignments that now follow the outer loop.
void move_sums(Statement& statement, const Statement& outer_loop, const Nest& nest,
               std::vector<Statement>& moved) {
  if (statement.action == Action::kLoop) {
    for (Statement& inner : statement.body) move_sums(inner, outer_loop, nest, moved);
  }
  Expression& target = statement.target;
  const auto is_fixed = [&](const Expression& index) { return is_fixed_in_thread(index, nest); };
  if (statement.combine != "+" || target.form != Form::kElement ||
      !std::ranges::all_of(target.operands, is_fixed) ||
      count_mentions(outer_loop, target.text) > 1) {
    return;
  }
  // No variable can have the name of an array, so this one is free.
  const Expression sum{.form = Form::kName, .text = target.text, .real = target.real};
  moved.push_back({.target = target, .combine = "+", .values = {sum}});
  target = sum;
}

}  // namespace

void keep_sums_in_registers(Nest& nest) {
  std::vector<Statement> body;
  for (Statement& statement : nest.body) {
    std::vector<Statement> moved;
    if (statement.action == Action::kLoop) move_sums(statement, statement, nest, moved);
    for (const Statement& sum : moved) {
      body.push_back(
          {.action = Action::kDeclare, .target = sum.values[0], .values = {Expression()}});
    }
    body.push_back(std::move(statement));
    body.insert(body.end(), moved.begin(), moved.end());
  }
  nest.body = std::move(body);
}

}  // namespace tilecast::skeleton
