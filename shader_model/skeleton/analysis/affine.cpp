#include "shader_model/skeleton/analysis/affine.h"

#include <fmt/core.h>

#include <algorithm>

namespace tilecast::skeleton {
namespace {

// Larger terms count as not affine, so that sums and products of them cannot overflow.
bool is_modest(const Affine& affine, const Counters& counters) {
  constexpr double kLargest = INT32_MAX;
  double reach = std::abs(static_cast<double>(affine.constant));
  for (const auto& [id, factor] : affine.factors) {
    reach += std::abs(static_cast<double>(factor)) * static_cast<double>(counters[id].count - 1);
  }
  return reach <= kLargest;
}

}  // namespace

Affine operator+(Affine left, const Affine& right) {
  left.constant += right.constant;
  for (const auto& [id, factor] : right.factors) {
    left.factors[id] += factor;
    if (left.factors[id] == 0) left.factors.erase(id);
  }
  return left;
}

Affine operator*(Affine affine, int64_t factor) {
  if (factor == 0) return {};
  affine.constant *= factor;
  for (auto& [id, own] : affine.factors) own *= factor;
  return affine;
}

bool has_factors_divisible_by(const Affine& affine, int64_t divisor) {
  return std::ranges::all_of(affine.factors,
                             [&](auto& term) { return term.second % divisor == 0; });
}

int64_t round_down(int64_t value, int64_t step) { return value - (value % step + step) % step; }

Interval hull(Interval first, Interval second) {
  return {std::min(first.least, second.least), std::max(first.most, second.most)};
}

Affine Counters::add(std::string name, int64_t count) {
  if (count == 1) return {};
  counters_.push_back({std::move(name), count});
  return {.factors = {{counters_.size() - 1, 1}}};
}

Interval Counters::interval(const Affine& affine) const {
  Interval interval{affine.constant, affine.constant};
  for (const auto& [id, factor] : affine.factors) {
    (factor < 0 ? interval.least : interval.most) += factor * (counters_[id].count - 1);
  }
  return interval;
}

// The outermost counters come first and the constant last, so that a compiler can hoist the former
// and fold the latter into an address.
std::string Counters::text(const Affine& affine) const {
  std::string text;
  const auto append = [&](int64_t factor, const std::string& term) {
    text += factor < 0 ? (text.empty() ? "-" : " - ") : (text.empty() ? "" : " + ");
    text += term;
  };
  for (const auto& [id, factor] : affine.factors) {
    const std::string& name = counters_[id].name;
    append(factor, std::abs(factor) == 1 ? name : fmt::format("{} * {}", std::abs(factor), name));
  }
  if (affine.constant != 0 || text.empty()) {
    append(affine.constant, std::to_string(std::abs(affine.constant)));
  }
  return text;
}

std::optional<Affine> Counters::affine_of(const Expression& expression,
                                          const AffineNames& names) const {
  if (expression.real) return std::nullopt;
  if (expression.form == Form::kNumber) return Affine{static_cast<int64_t>(expression.number)};
  if (expression.form == Form::kName && names.contains(expression.text)) {
    return names.at(expression.text);
  }
  if (!is_arithmetic_operator(expression)) return std::nullopt;
  const std::optional<Affine> left = affine_of(expression.operands[0], names);
  const std::optional<Affine> right = affine_of(expression.operands[1], names);
  if (!left || !right) return std::nullopt;
  std::optional<Affine> result;
  if (expression.text == "+") result = *left + *right;
  if (expression.text == "-") result = *left + *right * -1;
  if (expression.text == "*" && left->factors.empty()) result = *right * left->constant;
  if (expression.text == "*" && right->factors.empty()) result = *left * right->constant;
  return result && is_modest(*result, *this) ? result : std::nullopt;
}

std::optional<std::vector<Affine>> Counters::indices_of(const Expression& element,
                                                        const AffineNames& names) const {
  std::vector<Affine> indices;
  for (const Expression& index : element.operands) {
    std::optional<Affine> affine = affine_of(index, names);
    if (!affine) return std::nullopt;
    indices.push_back(std::move(*affine));
  }
  return indices;
}

Affine flatten(std::span<const Affine> indices, std::span<const int64_t> extents) {
  Affine place;
  for (size_t dimension = 0; dimension < indices.size(); ++dimension) {
    place = place * extents[dimension] + indices[dimension];
  }
  return place;
}

}  // namespace tilecast::skeleton
