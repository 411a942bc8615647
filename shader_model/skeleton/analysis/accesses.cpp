#include "shader_model/skeleton/analysis/accesses.h"

#include <fmt/core.h>

#include <algorithm>

namespace tilecast::skeleton {
namespace {

class AccessFinder {
 public:
  explicit AccessFinder(Counters& counters) : counters_(counters) {}

  // `around` has what the accesses inherit.
  void walk(std::span<const Statement> statements, const AffineNames& names, const Access& around) {
    for (const Statement& statement : statements) {
      for (const Expression& value : statement.values) read(value, names, around);
      if (statement.target.form == Form::kElement) {
        for (const Expression& index : statement.target.operands) read(index, names, around);
        add(statement.target, names, around).assignment = &statement;
      }
      if (statement.body.empty() && statement.otherwise.empty()) continue;
      AffineNames inner_names = names;
      Access inner = around;
      if (const std::optional<Range> range = constant_range(statement)) {
        inner_names[range->variable] =
            counters_.add(range->variable, range->trips) + Affine{range->first};
        inner.runs *= static_cast<double>(range->trips);
      } else {
        inner.conditional = true;
      }
      walk(statement.body, inner_names, inner);
      walk(statement.otherwise, inner_names, inner);
    }
  }

  std::vector<Access> take() { return std::move(accesses_); }

 private:
  void read(const Expression& expression, const AffineNames& names, Access around) {
    const bool chooses =
        expression.text == "?" || expression.text == "&&" || expression.text == "||";
    for (const Expression& operand : expression.operands) {
      read(operand, names, around);
      around.conditional |= chooses;
    }
    if (expression.form == Form::kElement) add(expression, names, around);
  }

  Access& add(const Expression& element, const AffineNames& names, Access access) {
    access.element = &element;
    access.indices = counters_.indices_of(element, names);
    return accesses_.emplace_back(std::move(access));
  }

  Counters& counters_;
  std::vector<Access> accesses_;
};

// How many places it takes, or nothing if two sets of counter values may give the same place.
std::optional<int64_t> count_distinct_places(const Affine& place, const Counters& counters) {
  std::vector<std::pair<int64_t, int64_t>> terms;
  terms.reserve(place.factors.size());
  for (const auto& [id, factor] : place.factors)
    terms.emplace_back(std::abs(factor), counters[id].count);
  std::ranges::sort(terms);
  int64_t reach = 0;
  int64_t places = 1;
  for (const auto& [factor, count] : terms) {
    if (factor <= reach) return std::nullopt;
    reach += factor * (count - 1);
    places *= count;
  }
  return places;
}

void widen(std::optional<Interval>& interval, Interval more) {
  interval = hull(interval.value_or(more), more);
}

class UseFinder {
 public:
  UseFinder(const Skeleton& skeleton, const Nest& nest)
      : skeleton_(skeleton), uses_(skeleton.arrays.size()) {
    AffineNames names;
    for (const Range& loop : nest.loops) {
      names[loop.variable] = counters_.add(loop.variable, loop.trips) + Affine{loop.first};
    }
    parallel_counters_ = counters_.size();
    accesses_ = find_accesses(nest.body, names, counters_);
  }

  std::vector<ArrayUse> find() {
    for (const Access& access : accesses_) add(access);
    for (const Access& access : accesses_) check_race(access);
    return std::move(uses_);
  }

 private:
  [[noreturn]] void refuse(const Access& access, std::string_view cause) const {
    kernel::refuse_at(skeleton_.origin, access.element->position, cause);
  }

  void check_bounds(const Access& access, const Array& array) const {
    for (size_t dimension = 0; dimension < array.extents.size(); ++dimension) {
      const Interval reach = counters_.interval((*access.indices)[dimension]);
      if (access.conditional || reach.is_within(array.extents[dimension])) continue;
      refuse(access, fmt::format("index {} of '{}' runs from {} to {}, but it has {} elements",
                                 dimension + 1, array.name, reach.least, reach.most,
                                 array.extents[dimension]));
    }
  }

  bool follows_all_parallel_loops(const Affine& place) const {
    return static_cast<size_t>(std::distance(place.factors.begin(),
                                             place.factors.lower_bound(parallel_counters_))) ==
           parallel_counters_;
  }

  void add(const Access& access) {
    const size_t index = skeleton_.index_of(access.element->text);
    const Array& array = skeleton_.arrays[index];
    ArrayUse& use = uses_[index];
    Interval reach{0, array.size() - 1};
    std::optional<int64_t> own_places;  // if no two iterations share one
    if (access.indices) {
      check_bounds(access, array);
      const Affine place = flatten(*access.indices, array.extents);
      const Interval all = counters_.interval(place);
      reach = {std::clamp(all.least, reach.least, reach.most),
               std::clamp(all.most, reach.least, reach.most)};
      if (follows_all_parallel_loops(place)) own_places = count_distinct_places(place, counters_);
    }
    use.affine &= access.indices.has_value();
    const bool is_fresh =
        use.overwritten && hull(*use.written, reach).size() == use.written->size();
    if (access.reads() && !is_fresh) widen(use.needed, reach);
    if (access.assignment == nullptr) return;
    use.reduced |= access.reads() && !own_places;
    if (is_fresh) return;
    use.overwritten = !use.written && !access.conditional && own_places == reach.size();
    widen(use.written, reach);
  }

  void check_race(const Access& access) const {
    const size_t index = skeleton_.index_of(access.element->text);
    const std::string& name = access.element->text;
    const bool combines = access.assignment != nullptr && access.reads();
    if (uses_[index].reduced && (!combines || access.assignment->combine == "*")) {
      refuse(access, fmt::format("iterations meet in '{}', so this nest can only update it with "
                                 "+=, -=, min= or max=",
                                 name));
    }
    if (access.assignment == nullptr || combines || !access.indices || !uses_[index].needed) return;
    if (!follows_all_parallel_loops(flatten(*access.indices, skeleton_.arrays[index].extents))) {
      refuse(access, fmt::format("several iterations read and write this element of '{}': for a "
                                 "reduction, use +=, min= or max=",
                                 name));
    }
  }

  const Skeleton& skeleton_;
  Counters counters_;
  size_t parallel_counters_ = 0;
  std::vector<Access> accesses_;
  std::vector<ArrayUse> uses_;
};

double bytes_of(const std::optional<Interval>& interval) {
  return interval ? static_cast<double>(interval->size() * kElementBytes) : 0;
}

}  // namespace

std::vector<Access> find_accesses(std::span<const Statement> statements, const AffineNames& names,
                                  Counters& counters) {
  AccessFinder finder(counters);
  finder.walk(statements, names, {});
  return finder.take();
}

std::vector<ArrayUse> find_uses(const Skeleton& skeleton, const Nest& nest) {
  return UseFinder(skeleton, nest).find();
}

std::vector<ArrayTransfer> find_transfers(const Skeleton& skeleton) {
  std::vector<ArrayUse> totals(skeleton.arrays.size());
  for (const Nest& nest : skeleton.nests) {
    const std::vector<ArrayUse> uses = find_uses(skeleton, nest);
    for (size_t index = 0; index < uses.size(); ++index) {
      const ArrayUse& use = uses[index];
      ArrayUse& total = totals[index];
      const auto upload = [&](Interval wanted) {
        const bool is_there =
            total.written && hull(*total.written, wanted).size() == total.written->size();
        if (!is_there) widen(total.needed, wanted);
      };
      if (use.needed) upload(*use.needed);
      if (!use.written) continue;
      // A range is read back whole, so what is not written in it must be there already.
      if (!use.overwritten) upload(*use.written);
      widen(total.written, *use.written);
    }
  }
  std::vector<ArrayTransfer> transfers;
  for (size_t index = 0; index < totals.size(); ++index) {
    const Array& array = skeleton.arrays[index];
    if (array.resident || !totals[index].used()) continue;
    transfers.push_back(
        {array.name, bytes_of(totals[index].needed), bytes_of(totals[index].written)});
  }
  return transfers;
}

}  // namespace tilecast::skeleton
