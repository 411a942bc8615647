#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "base/error.h"
#include "base/text.h"
#include "base/text_file.h"
#include "base/words.h"
#include "shader_model/component/operation.h"
#include "shader_model/kernel/expression/expression.h"

namespace tilecast::component {
namespace {

constexpr size_t kMaxSteps = 256;
constexpr double kLargestFigure = 1e15;

using Names = std::vector<std::string>;

// One table, which knows the keys that were asked for and so can refuse the others.
struct Fields {
  const toml::table& table;
  Names known;
};

class OperationReader {
 public:
  explicit OperationReader(const std::filesystem::path& path) : path_(path) {}

  Operation read(std::span<const std::string> overrides) {
    toml::table root;
    try {
      root = toml::parse(read_toml_text(path_));
    } catch (const toml::parse_error& error) {
      fail(error.source(), error.description());
    }
    Fields fields{root};
    read_parameters(find(fields, "parameters"), overrides);
    Operation operation{
        .name = text(fields, "name", path_.stem().string()),
        .bulks = std::ceil(figure(fields, "bulks", 1, 1)),
        .overlapped = choice(fields, "schedule", {"serial", "overlapped"}) == "overlapped"};
    const std::string memory = choice(fields, "memory", {"auto", "unified", "discrete"});
    if (memory != "auto") operation.unified_memory = memory == "unified";
    const toml::node* steps = find(fields, "step");
    refuse_others(fields);
    if (steps == nullptr || !steps->is_array_of_tables() || steps->as_array()->size() > kMaxSteps) {
      throw InputError(fmt::format("{} needs 1 to 256 [[step]] tables", path_.string()));
    }
    for (const toml::node& step : *steps->as_array())
      read_step({*step.as_table()}, operation.steps);
    std::ranges::stable_sort(operation.steps, {}, &Step::phase);
    add_submits(operation.steps);
    return operation;
  }

 private:
  [[noreturn]] void fail(const toml::source_region& where, std::string_view cause) const {
    throw InputError(fmt::format("{}:{}: {}", path_.string(), where.begin.line, cause));
  }

  // Gives an error the node's line.
  auto at(const toml::node& node, const auto& action) const {
    try {
      return action();
    } catch (const InputError& error) {
      fail(node.source(), error.what());
    }
  }

  static const toml::node* find(Fields& fields, std::string_view key) {
    fields.known.emplace_back(key);
    return fields.table.get(key);
  }

  void refuse_others(const Fields& fields) const {
    for (const auto& [key, node] : fields.table) {
      if (std::ranges::count(fields.known, key.str()) > 0) continue;
      fail(key.source(),
           fmt::format("unknown key '{}'{}", key.str(), suggest_nearest(key.str(), fields.known)));
    }
  }

  std::string plain_text(const toml::node& node) const {
    if (node.is_string()) return node.as_string()->get();
    if (node.is_boolean()) return node.as_boolean()->get() ? "1" : "0";
    const std::optional<double> number = node.value<double>();
    if (!number) fail(node.source(), "expected a number or text in quotes");
    return node.is_integer() ? kernel::number_text(*number) : fmt::format("{:#}", *number);
  }

  void read_parameters(const toml::node* node, std::span<const std::string> overrides) {
    Names names;
    for (const auto& [name, value] : table_of(node)) {
      texts_[names.emplace_back(name.str())] = plain_text(value);
    }
    for (const std::string& given : overrides) {
      const std::string name(trimmed(split(given, '=').front()));
      if (!texts_.contains(name)) {
        throw InputError(fmt::format("{} has no parameter '{}'{}", path_.string(), name,
                                     suggest_nearest(name, names)));
      }
      const size_t equals = given.find('=');
      texts_[name] = equals == std::string::npos ? "1" : trimmed(given).substr(equals + 1);
    }
    for (auto& [name, value] : texts_) {
      if (value == "true" || value == "false") value = value == "true" ? "1" : "0";
      if (const std::optional<double> number = parse_number(value)) numbers_[name] = *number;
    }
  }

  const toml::table& table_of(const toml::node* node) const {
    if (node != nullptr && !node->is_table()) fail(node->source(), "expected a table");
    return node == nullptr ? no_table_ : *node->as_table();
  }

  // With each {PARAMETER} or {EXPRESSION} replaced by its value.
  std::string text_of(const toml::node& node) const {
    std::string text = plain_text(node);
    for (size_t open = text.find('{'); open != std::string::npos; open = text.find('{', open)) {
      const size_t close = text.find('}', open);
      if (close == std::string::npos) fail(node.source(), "a '{' has no '}'");
      const std::string inner = text.substr(open + 1, close - open - 1);
      const std::string value = texts_.contains(inner) ? texts_.at(inner) : at(node, [&] {
        return kernel::number_text(kernel::evaluate(inner, numbers_));
      });
      text.replace(open, close + 1 - open, value);
      open += value.size();
    }
    return text;
  }

  double number_of(const toml::node& node) const {
    const std::string text = text_of(node);
    return at(node, [&] { return kernel::evaluate(text, numbers_); });
  }

  const toml::node& required(Fields& fields, std::string_view key) const {
    const toml::node* node = find(fields, key);
    if (node == nullptr) fail(fields.table.source(), fmt::format("this step needs '{}'", key));
    return *node;
  }

  std::string text(Fields& fields, std::string_view key, const std::string& otherwise) const {
    const toml::node* node = find(fields, key);
    return node == nullptr ? otherwise : text_of(*node);
  }

  // The first choice is the default.
  std::string choice(Fields& fields, std::string_view key, const Names& choices) const {
    std::string chosen = lower_case(text(fields, key, choices.front()));
    if (std::ranges::count(choices, chosen) > 0) return chosen;
    fail(fields.table.get(key)->source(),
         fmt::format("{} is one of {}, not '{}'", key, fmt::join(choices, ", "), chosen));
  }

  // Anything above zero is raised to `least`.
  double figure(Fields& fields, std::string_view key, double least,
                std::optional<double> otherwise = std::nullopt) const {
    if (otherwise && find(fields, key) == nullptr) return *otherwise;
    const toml::node& node = required(fields, key);
    const double value = number_of(node);
    if (value < 0 || (value == 0 && least > 0) || value > kLargestFigure) {
      fail(node.source(), fmt::format("{} is {}, which is out of range", key, value));
    }
    return std::max(value, least);
  }

  // A list, or a single value.
  std::vector<double> numbers_of(const toml::node* node) const {
    if (node == nullptr) return {};
    if (!node->is_array()) return {number_of(*node)};
    std::vector<double> numbers;
    for (const toml::node& element : *node->as_array()) numbers.push_back(number_of(element));
    return numbers;
  }

  void for_each_entry(Fields& fields, std::string_view key, const auto& use) const {
    for (const auto& [name, node] : table_of(find(fields, key))) {
      const std::string entry = fmt::format("{}={}", name.str(), text_of(node));
      at(node, [&] { use(entry); });
    }
  }

  KernelRun read_kernel(Fields& fields) const {
    const std::filesystem::path folder = path_.parent_path();
    KernelRun run{.source = {.file = folder / text_of(required(fields, "file")),
                             .entry_point = text(fields, "entry", "")}};
    const toml::node& groups = required(fields, "groups");
    const std::vector<double> counts = numbers_of(&groups);
    run.launch.groups = at(groups, [&] { return kernel::round_up_groups(counts); });
    run.launch.push_constants = numbers_of(find(fields, "push"));
    for_each_entry(fields, "defines", [&](auto& entry) { run.source.defines.push_back(entry); });
    for_each_entry(fields, "constants",
                   [&](auto& entry) { run.source.constants.push_back(entry); });
    for_each_entry(fields, "buffers", [&](auto& entry) { add_buffer(run.launch, entry, folder); });
    for_each_entry(fields, "images", [&](auto& entry) { add_image(run.launch, entry); });
    return run;
  }

  Work read_work(std::string_view kind, Fields& fields) const {
    if (kind == "kernel") return read_kernel(fields);
    if (kind == "launch") return Submit{};
    if (kind == "reduction") return Reduction{figure(fields, "count", 1)};
    if (kind == "atomic-add") {
      return AtomicAdd{figure(fields, "count", 1), figure(fields, "addresses", 1),
                       choice(fields, "memory", {"global", "shared"}) == "shared"};
    }
    if (kind == "search") {
      const double edges = figure(fields, "edges", 1);
      return Search{figure(fields, "count", 1), edges,
                    std::min(figure(fields, "touched_edges", 1, edges), edges)};
    }
    return Transfer{figure(fields, "bytes", 0), kind == "upload"};
  }

  void read_step(Fields fields, std::vector<Step>& steps) const {
    const toml::node* condition = find(fields, "only_if");
    if (condition != nullptr && number_of(*condition) == 0) return;
    required(fields, "kind");
    const std::string kind =
        choice(fields, "kind",
               {"upload", "kernel", "read-back", "launch", "search", "atomic-add", "reduction"});
    const std::string when = choice(fields, "when", {"each", "before", "after"});
    const Phase once = when == "before" ? Phase::kBefore : Phase::kAfter;
    steps.push_back({text(fields, "name", kind), when == "each" ? Phase::kEachBulk : once,
                     read_work(kind, fields)});
    refuse_others(fields);
  }

  static void add_submits(std::vector<Step>& steps) {
    for (size_t index = 0; index < steps.size(); ++index) {
      const Phase phase = steps[index].phase;
      const bool goes_on = index + 1 < steps.size() && steps[index + 1].phase == phase &&
                           !std::holds_alternative<Transfer>(steps[index + 1].work);
      if (runs_on_gpu(steps[index].work) && !goes_on) {
        steps.insert(steps.begin() + static_cast<int>(index) + 1, {"launch", phase, Submit{}});
      }
    }
  }

  std::filesystem::path path_;
  std::map<std::string, std::string> texts_;
  kernel::Numbers numbers_;
  toml::table no_table_;
};

}  // namespace

Operation load_operation(const std::filesystem::path& path,
                         std::span<const std::string> parameters) {
  return OperationReader(path).read(parameters);
}

}  // namespace tilecast::component
