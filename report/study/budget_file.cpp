#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/error.h"
#include "base/text.h"
#include "base/text_file.h"
#include "report/study/budget.h"

namespace tilecast::report {
namespace {

constexpr double kBytesPerMb = 1e6;

struct MeasureKey {
  std::string_view name;
  Measure measure;
  bool is_growth;
  double scale;
};

constexpr std::array kMeasureKeys = {
    MeasureKey{"time_ms", Measure::kTime, false, 1},
    MeasureKey{"dram_mb", Measure::kTraffic, false, kBytesPerMb},
    MeasureKey{"time_growth_percent", Measure::kTime, true, 1},
    MeasureKey{"dram_growth_percent", Measure::kTraffic, true, 1},
};
constexpr std::array kGroupKeys = {GroupBy::kPass, GroupBy::kShader, GroupBy::kLabel,
                                   GroupBy::kTexture};

class BudgetReader {
 public:
  explicit BudgetReader(const std::filesystem::path& path) : path_(path) {}

  Budget read() {
    toml::table root;
    try {
      root = toml::parse(read_toml_text(path_));
    } catch (const toml::parse_error& error) {
      fail(error.source(), error.description());
    }
    check_keys(root, {"baseline", "limit"});
    if (const toml::node* baseline = root.get("baseline")) {
      budget_.baseline = path_.parent_path() / text_of(*baseline);
    }
    const std::vector<std::string> gpus = gpus_of(root, {""});
    add_limits(root, gpus);
    if (const toml::node* limits = root.get("limit")) {
      if (!limits->is_array_of_tables()) fail(limits->source(), "write each limit as [[limit]]");
      for (const toml::node& node : *limits->as_array()) {
        const toml::table& table = *node.as_table();
        check_keys(table, {});
        if (!add_limits(table, gpus_of(table, gpus))) {
          fail(table.source(), "this limit needs time_ms, dram_mb or a growth_percent of either");
        }
      }
    }
    if (budget_.limits.empty()) throw InputError(fmt::format("{} sets no limit", path_.string()));
    std::ranges::stable_sort(budget_.limits, {}, &Limit::line);
    return std::move(budget_);
  }

 private:
  [[noreturn]] void fail(const toml::source_region& where, std::string_view cause) const {
    throw InputError(fmt::format("{}:{}: {}", path_.string(), where.begin.line, cause));
  }

  void check_keys(const toml::table& table, std::vector<std::string> known) const {
    known.emplace_back("gpu");
    for (const MeasureKey& key : kMeasureKeys) known.emplace_back(key.name);
    for (const GroupBy by : kGroupKeys) known.emplace_back(name_of(by));
    for (const auto& [key, node] : table) {
      if (std::ranges::find(known, key.str()) != known.end()) continue;
      fail(key.source(),
           fmt::format("unknown key '{}'{}", key.str(), suggest_nearest(key.str(), known)));
    }
  }

  std::string text_of(const toml::node& node) const {
    if (!node.is_string() || node.as_string()->get().empty()) {
      fail(node.source(), "expected a name in quotes");
    }
    return node.as_string()->get();
  }

  std::vector<std::string> gpus_of(const toml::table& table,
                                   std::vector<std::string> otherwise) const {
    const toml::node* node = table.get("gpu");
    if (node == nullptr) return otherwise;
    std::vector<std::string> gpus;
    const auto add = [&](const toml::node& name) {
      const std::string text = text_of(name);
      gpus.push_back(text.ends_with(".toml") ? (path_.parent_path() / text).string() : text);
    };
    if (const toml::array* list = node->as_array(); list != nullptr && !list->empty()) {
      std::for_each(list->begin(), list->end(), add);
    } else {
      add(*node);
    }
    return gpus;
  }

  // Returns whether the table has any.
  bool add_limits(const toml::table& table, const std::vector<std::string>& gpus) {
    Limit limit;
    for (const GroupBy by : kGroupKeys) {
      const toml::node* node = table.get(name_of(by));
      if (node == nullptr) continue;
      if (limit.group_by)
        fail(node->source(), "a limit takes one of pass, shader, label and texture");
      limit.group_by = by;
      limit.group = text_of(*node);
    }
    const size_t before = budget_.limits.size();
    for (const MeasureKey& key : kMeasureKeys) {
      const toml::node* node = table.get(key.name);
      if (node == nullptr) continue;
      const double most = node->is_number() ? node->value_or(-1.0) : -1;
      if (most < 0 || !std::isfinite(most)) {
        fail(node->source(), fmt::format("{} must be a number, zero or more", key.name));
      }
      for (const std::string& gpu : gpus) {
        budget_.limits.push_back({node->source().begin.line, gpu, limit.group_by, limit.group,
                                  key.measure, key.is_growth, most * key.scale});
      }
    }
    return budget_.limits.size() > before;
  }

  const std::filesystem::path& path_;
  Budget budget_;
};

}  // namespace

Budget read_budget(const std::filesystem::path& path) { return BudgetReader(path).read(); }

}  // namespace tilecast::report
