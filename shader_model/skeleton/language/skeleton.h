// A CPU's loop nests, as docs/skeletons.md describes them. Constants are already folded, and each
// expression knows whether it is real.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "shader_model/kernel/expression/expression.h"
#include "shader_model/kernel/launch/contents.h"

namespace tilecast::skeleton {

using kernel::Expression;
using kernel::Form;
using kernel::Position;

inline constexpr int64_t kElementBytes = 4;

// A scalar outside the loops is an array with no dimensions.
struct Array {
  std::string name;
  bool real = true;
  bool resident = false;  // it is on the GPU already, and stays there
  std::vector<int64_t> extents;
  std::optional<kernel::Contents> contents;

  int64_t size() const;
};

bool is_arithmetic_operator(const Expression& expression);  // + - * / %

enum class Action : uint8_t {
  kDeclare,  // target = values[0]
  kAssign,   // target = values[0], or target = target `combine` values[0]
  kLoop,     // target from values[0] up to, but without, values[1]
  kIf,       // values[0]
};

struct Statement {
  Action action = Action::kAssign;
  Expression target;
  std::string combine;  // empty, "+", "*", "min" or "max"
  std::vector<Expression> values;
  bool parallel = false;
  std::vector<Statement> body;
  std::vector<Statement> otherwise;
};

struct Range {
  std::string variable;
  int64_t first = 0;
  int64_t trips = 0;
};

// Nothing unless the statement is a loop with constant bounds.
std::optional<Range> constant_range(const Statement& statement);

// One kernel: up to three parallel loops directly inside each other, and what they hold.
struct Nest {
  std::vector<Range> loops;
  std::vector<Statement> body;
  double repeats = 1;  // by the serial loops around it
  uint32_t line = 0;
};

struct Skeleton {
  std::string origin;
  std::vector<Array> arrays;
  std::vector<Nest> nests;

  size_t index_of(std::string_view array) const;  // the number of arrays if there is none
};

// Each "NAME=VALUE" replaces a constant. Throws InputError as "ORIGIN:LINE:COLUMN: cause".
Skeleton parse_skeleton(std::string_view text, const std::string& origin,
                        std::span<const std::string> constants = {});

}  // namespace tilecast::skeleton
