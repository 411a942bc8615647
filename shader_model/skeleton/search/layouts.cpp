#include "shader_model/skeleton/search/layouts.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <random>

namespace tilecast::skeleton {
namespace {

constexpr uint32_t kFewestThreads = 32;
constexpr uint32_t kMostThreads = 256;
constexpr uint32_t kMostWork = 8;  // along one axis
constexpr uint32_t kWidestVector = 4;
constexpr uint32_t kMostUnrolled = 8;
constexpr uint32_t kBlockTrips[] = {8, 16, 32};

// Gives each layout every value of one choice.
void multiply(std::vector<Layout>& layouts, const auto& values, const auto& choose) {
  std::vector<Layout> product;
  for (Layout layout : layouts) {
    for (const auto& value : values) {
      choose(layout) = value;
      product.push_back(layout);
    }
  }
  layouts = std::move(product);
}

std::vector<uint32_t> powers_of_two(uint32_t most) {
  std::vector<uint32_t> powers;
  for (uint32_t power = 1; power <= most; power *= 2) powers.push_back(power);
  return powers;
}

bool has_counted_loop(const std::vector<Statement>& statements) {
  return std::ranges::any_of(statements, [](const Statement& statement) {
    return constant_range(statement) || has_counted_loop(statement.body) ||
           has_counted_loop(statement.otherwise);
  });
}

bool is_sensible(const Layout& layout, const Nest& nest) {
  const uint32_t threads = layout.threads[0] * layout.threads[1];
  if (threads < kFewestThreads || threads > kMostThreads || layout.vector_width > layout.work[0])
    return false;
  for (size_t axis = 0; axis < std::min(nest.loops.size(), layout.work.size()); ++axis) {
    // A tile may reach beyond its loop only as far as the smallest workgroup must.
    const uint64_t trips = nest.loops[layout.order[axis]].trips;
    const uint32_t tile = layout.threads[axis] * layout.work[axis];
    if (tile > std::max<uint64_t>(std::bit_ceil(trips), kFewestThreads)) return false;
  }
  return true;
}

}  // namespace

std::vector<Layout> all_layouts(const Nest& nest) {
  std::vector<Layout> layouts;
  Layout ordered;
  do {
    layouts.push_back(ordered);
  } while (
      std::next_permutation(ordered.order.begin(), ordered.order.begin() + std::ssize(nest.loops)));
  for (size_t axis = 0; axis < std::min(nest.loops.size(), ordered.work.size()); ++axis) {
    multiply(layouts, powers_of_two(kMostThreads),
             [&](Layout& layout) -> auto& { return layout.threads[axis]; });
    multiply(layouts, powers_of_two(kMostWork),
             [&](Layout& layout) -> auto& { return layout.work[axis]; });
  }
  multiply(layouts, powers_of_two(kWidestVector), std::mem_fn(&Layout::vector_width));
  std::erase_if(layouts, [&](const Layout& layout) { return !is_sensible(layout, nest); });
  std::vector<uint32_t> stagings = {0, kWholeNest};
  if (has_counted_loop(nest.body)) {
    multiply(layouts, powers_of_two(kMostUnrolled), std::mem_fn(&Layout::unroll));
    stagings.insert(stagings.end(), std::begin(kBlockTrips), std::end(kBlockTrips));
  }
  multiply(layouts, stagings, std::mem_fn(&Layout::staging));
  // std::shuffle may differ between standard libraries.
  std::minstd_rand random(layouts.size());
  for (size_t left = layouts.size(); left > 1; --left)
    std::swap(layouts[left - 1], layouts[random() % left]);
  return layouts;
}

int distance_between(const Layout& first, const Layout& second) {
  const auto steps = [](uint32_t from, uint32_t to) {
    return std::abs(std::countr_zero(from) - std::countr_zero(to));
  };
  constexpr int kOtherOrder = 2;
  return (first.order == second.order ? 0 : kOtherOrder) +
         (first.staging == second.staging ? 0 : 1) + steps(first.threads[0], second.threads[0]) +
         steps(first.threads[1], second.threads[1]) + steps(first.work[0], second.work[0]) +
         steps(first.work[1], second.work[1]) + steps(first.vector_width, second.vector_width) +
         steps(first.unroll, second.unroll);
}

std::string describe_order(const Layout& layout, const Nest& nest) {
  std::string text;
  for (size_t axis = 0; axis < nest.loops.size(); ++axis) {
    text += (axis == 0 ? "" : ", ") + nest.loops[layout.order[axis]].variable;
  }
  return text;
}

}  // namespace tilecast::skeleton
