// Indices as sums of counters, each times a constant.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "shader_model/skeleton/language/skeleton.h"

namespace tilecast::skeleton {

// It runs from zero to one less than `count`.
struct Counter {
  std::string name;
  int64_t count = 1;
};

using CounterId = size_t;

struct Affine {
  int64_t constant = 0;
  std::map<CounterId, int64_t> factors;  // none is zero

  bool operator==(const Affine&) const = default;
};

Affine operator+(Affine left, const Affine& right);
Affine operator*(Affine affine, int64_t factor);

bool has_factors_divisible_by(const Affine& affine, int64_t divisor);

// Towards minus infinity.
int64_t round_down(int64_t value, int64_t step);

struct Interval {
  int64_t least = 0;
  int64_t most = 0;

  int64_t size() const { return most - least + 1; }
  bool is_within(int64_t extent) const { return least >= 0 && most < extent; }
};

Interval hull(Interval first, Interval second);

using AffineNames = std::map<std::string, Affine>;

class Counters {
 public:
  // The new counter times one, or zero if it has only that value.
  Affine add(std::string name, int64_t count);

  size_t size() const { return counters_.size(); }
  const Counter& operator[](CounterId id) const { return counters_[id]; }

  Interval interval(const Affine& affine) const;
  std::string text(const Affine& affine) const;  // as GLSL

  std::optional<Affine> affine_of(const Expression& expression, const AffineNames& names) const;
  // Of an element, if all its indices are affine.
  std::optional<std::vector<Affine>> indices_of(const Expression& element,
                                                const AffineNames& names) const;

 private:
  std::vector<Counter> counters_;
};

// The place of an element in an array that is stored row after row.
Affine flatten(std::span<const Affine> indices, std::span<const int64_t> extents);

}  // namespace tilecast::skeleton
