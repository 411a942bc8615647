#include "shader_model/skeleton/language/skeleton.h"

#include <algorithm>
#include <numeric>

namespace tilecast::skeleton {

int64_t Array::size() const {
  return std::accumulate(extents.begin(), extents.end(), int64_t{1}, std::multiplies{});
}

bool is_arithmetic_operator(const Expression& expression) {
  return expression.form == Form::kOperator && expression.text.find_first_of("+-*/%") == 0;
}

std::optional<Range> constant_range(const Statement& statement) {
  const auto is_number = [](const Expression& bound) { return bound.form == Form::kNumber; };
  if (statement.action != Action::kLoop || !std::ranges::all_of(statement.values, is_number)) {
    return std::nullopt;
  }
  const auto first = static_cast<int64_t>(statement.values[0].number);
  const auto end = static_cast<int64_t>(statement.values[1].number);
  return Range{statement.target.text, first, end - first};
}

size_t Skeleton::index_of(std::string_view array) const {
  return std::ranges::find(arrays, array, &Array::name) - arrays.begin();
}

}  // namespace tilecast::skeleton
