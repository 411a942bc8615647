#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "base/error.h"
#include "base/text.h"
#include "shader_model/skeleton/language/partial_sums.h"
#include "shader_model/skeleton/language/scope.h"

namespace tilecast::skeleton {
namespace {

constexpr int kMaxNesting = 16;
constexpr size_t kMaxParallelLoops = 3;
constexpr size_t kMaxNests = 16;
constexpr size_t kMaxArrays = 64;
constexpr size_t kMaxDimensions = 8;  // so that no element's place overflows
constexpr double kMaxElements = 1 << 28;

class SkeletonParser {
 public:
  SkeletonParser(std::string_view text, const std::string& origin,
                 std::span<const std::string> constants)
      : tokens_(text, origin), skeleton_{.origin = origin}, scope_(skeleton_) {
    for (const std::string& given : constants) {
      const size_t equals = given.find('=');
      if (equals == std::string::npos) {
        throw InputError(fmt::format("a constant is set as NAME=VALUE, not '{}'", given));
      }
      overrides_[std::string(trimmed(given.substr(0, equals)))] = given.substr(equals + 1);
    }
  }

  Skeleton parse() {
    while (tokens_.peek().kind != kernel::TokenKind::kEnd) {
      const std::string_view word = tokens_.peek().text;
      if (tokens_.accept("const")) {
        parse_constant();
      } else if (word == "resident" || word == "float" || word == "int") {
        parse_array();
      } else if (word == "parallel" || word == "for") {
        parse_outer_loop(1, 0);
      } else {
        tokens_.refuse_next("'const', 'float', 'int', 'resident', 'parallel' or 'for'");
      }
      tokens_.accept(";");
    }
    if (skeleton_.nests.empty()) tokens_.refuse_next("a 'parallel for' loop");
    if (!overrides_.empty()) {
      throw InputError(
          fmt::format("{} has no constant '{}'", skeleton_.origin, overrides_.begin()->first));
    }
    return std::move(skeleton_);
  }

 private:
  Expression value() { return scope_.resolve(parse_expression(tokens_)); }
  Expression integer() { return scope_.resolve_integer(parse_expression(tokens_)); }

  double known(const Expression& expression) const {
    if (expression.form != Form::kNumber)
      scope_.refuse(expression.position, "this must be a constant");
    return expression.number;
  }

  void parse_constant() {
    const kernel::Token& name = tokens_.expect_name();
    tokens_.expect("=");
    const Expression written = value();
    Declared constant{name.text, Meaning::kConstant, written.real, known(written)};
    if (const auto given = overrides_.extract(name.text)) {
      constant.value = kernel::evaluate(given.mapped(), {});
      constant.real |= constant.value != std::floor(constant.value);
    }
    scope_.declare(constant, name.position);
  }

  void parse_array() {
    Array array{.resident = tokens_.accept("resident")};
    array.real = !tokens_.accept("int");
    if (array.real) tokens_.expect("float");
    const Position position = tokens_.peek().position;
    Expression shape = parse_expression(tokens_);
    if (shape.form != Form::kName && shape.form != Form::kElement) {
      scope_.refuse(position, "expected a name and its sizes, such as a[N][N]");
    }
    if (shape.operands.size() > kMaxDimensions) scope_.refuse(position, "more than 8 dimensions");
    array.name = shape.text;
    double elements = 1;
    for (const Expression& size : shape.operands) {
      const double extent = known(scope_.resolve_integer(size));
      elements *= extent;
      if (extent < 1 || elements > kMaxElements) {
        scope_.refuse(size.position, "an array has from 1 to 2^28 elements");
      }
      array.extents.push_back(static_cast<int64_t>(extent));
    }
    if (tokens_.accept("=")) array.contents = parse_contents();
    if (skeleton_.arrays.size() == kMaxArrays) scope_.refuse(position, "more than 64 arrays");
    scope_.declare({array.name, Meaning::kArray, array.real}, position);
    skeleton_.arrays.push_back(std::move(array));
  }

  kernel::Contents parse_contents() {
    const Expression given = parse_expression(tokens_);
    if (given.form != Form::kCall) return {.numbers = {known(scope_.resolve(given))}};
    const std::map<std::string_view, kernel::Pattern> patterns = {
        {"uniform", kernel::Pattern::kUniform},
        {"normal", kernel::Pattern::kNormal},
        {"ramp", kernel::Pattern::kRamp}};
    if (!patterns.contains(given.text) || given.operands.size() != 2) {
      scope_.refuse(given.position,
                    "expected uniform(LEAST, MOST), normal(MEAN, SIGMA) or ramp(FIRST, STEP)");
    }
    return {patterns.at(given.text),
            {known(scope_.resolve(given.operands[0])), known(scope_.resolve(given.operands[1]))}};
  }

  // Up to the brace, with its counter declared.
  Statement parse_loop_head(Meaning counter) {
    Statement loop{.action = Action::kLoop, .parallel = tokens_.accept("parallel")};
    tokens_.expect("for");
    const kernel::Token& name = tokens_.expect_name();
    loop.target = {.form = Form::kName, .text = name.text, .position = name.position};
    tokens_.expect("in");
    loop.values.push_back(integer());
    tokens_.expect("..");
    loop.values.push_back(integer());
    for (const Expression& bound : loop.values) {
      if (bound.form != Form::kElement || skeleton_.arrays[skeleton_.index_of(bound.text)].contents)
        continue;
      scope_.refuse(bound.position, fmt::format("'{}' bounds a loop, so declare its values, as in "
                                                "'= ramp(0, 16)'",
                                                bound.text));
    }
    if (const auto range = constant_range(loop);
        range && (range->trips < 1 || range->trips > INT32_MAX)) {
      scope_.refuse(loop.values[0].position, "a loop has from 1 to 2^31 - 1 trips");
    }
    scope_.declare({name.text, counter}, name.position);
    return loop;
  }

  void check_nesting(int depth) const {
    if (depth > kMaxNesting) scope_.refuse(tokens_.peek().position, "blocks are more than 16 deep");
  }

  void parse_outer_loop(double repeats, int depth) {
    check_nesting(depth);
    if (tokens_.peek().text == "parallel") return add_nest(parse_statement(depth), repeats);
    if (tokens_.peek().text != "for") tokens_.refuse_next("'parallel for'");
    const size_t outer_names = scope_.size();
    const Statement loop = parse_loop_head(Meaning::kRepeatCounter);
    repeats *= known(loop.values[1]) - known(loop.values[0]);
    tokens_.expect("{");
    while (!tokens_.accept("}")) parse_outer_loop(repeats, depth + 1);
    scope_.forget_from(outer_names);
  }

  void add_nest(Statement loop, double repeats) {
    const Position position = loop.target.position;
    if (skeleton_.nests.size() == kMaxNests) scope_.refuse(position, "more than 16 loop nests");
    for (const Expression& bound : loop.values) known(bound);
    Nest nest{.body = {std::move(loop)}, .repeats = repeats, .line = position.line};
    while (nest.loops.size() < kMaxParallelLoops && nest.body.size() == 1 &&
           nest.body[0].parallel) {
      const std::optional<Range> range = constant_range(nest.body[0]);
      if (!range) break;
      nest.loops.push_back(*range);
      nest.body = std::vector(std::move(nest.body[0].body));
    }
    keep_sums_in_registers(nest);
    skeleton_.nests.push_back(std::move(nest));
  }

  std::vector<Statement> parse_block(int depth) {
    const size_t outer_names = scope_.size();
    std::vector<Statement> block;
    tokens_.expect("{");
    while (!tokens_.accept("}")) {
      block.push_back(parse_statement(depth + 1));
      // Unrolling an empty loop writes nothing, so no limit on the code's length would end it.
      if (block.back().action == Action::kLoop && block.back().body.empty()) block.pop_back();
      tokens_.accept(";");
    }
    scope_.forget_from(outer_names);
    return block;
  }

  Statement parse_statement(int depth) {
    check_nesting(depth);
    const std::string_view word = tokens_.peek().text;
    if (word == "parallel" || word == "for") {
      const size_t outer_names = scope_.size();
      Statement loop = parse_loop_head(Meaning::kCounter);
      loop.body = parse_block(depth);
      scope_.forget_from(outer_names);
      return loop;
    }
    if (word == "float" || word == "int") return parse_local();
    if (!tokens_.accept("if")) return parse_assignment();
    Statement branch{.action = Action::kIf, .values = {value()}};
    branch.body = parse_block(depth);
    if (!tokens_.accept("else")) return branch;
    branch.otherwise =
        tokens_.peek().text == "if" ? std::vector{parse_statement(depth + 1)} : parse_block(depth);
    return branch;
  }

  Statement parse_local() {
    const bool real = tokens_.take().text == "float";
    const kernel::Token& name = tokens_.expect_name();
    tokens_.expect("=");
    Statement local{.action = Action::kDeclare,
                    .target = {.form = Form::kName, .text = name.text, .real = real},
                    .values = {real ? value() : integer()}};
    scope_.declare({name.text, Meaning::kLocal, real}, name.position);
    return local;
  }

  Statement parse_assignment() {
    if (tokens_.peek().kind != kernel::TokenKind::kName) tokens_.refuse_next("a statement or '}'");
    Statement assignment{.target = value()};
    const Expression& target = assignment.target;
    if (target.form != Form::kElement &&
        (target.form != Form::kName || scope_.find(target).meaning != Meaning::kLocal)) {
      scope_.refuse(target.position, "only a variable or an element can be assigned to");
    }
    const std::string sign = tokens_.peek().text;
    if (tokens_.accept("min") || tokens_.accept("max")) {
      assignment.combine = sign;
      tokens_.expect("=");
    } else if (tokens_.accept("+=") || tokens_.accept("-=") || tokens_.accept("*=")) {
      assignment.combine = sign == "*=" ? "*" : "+";
    } else if (!tokens_.accept("=")) {
      tokens_.refuse_next("'=', '+=', '-=', '*=', 'min=' or 'max='");
    }
    Expression given = target.real ? value() : integer();
    if (sign == "-=") given = {Form::kOperator, "-", 0, given.real, {{}, given}, given.position};
    assignment.values = {std::move(given)};
    return assignment;
  }

  kernel::Tokens tokens_;
  Skeleton skeleton_;
  Scope scope_;
  std::map<std::string, std::string> overrides_;
};

}  // namespace

Skeleton parse_skeleton(std::string_view text, const std::string& origin,
                        std::span<const std::string> constants) {
  return SkeletonParser(text, origin, constants).parse();
}

}  // namespace tilecast::skeleton
