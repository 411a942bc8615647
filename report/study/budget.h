// Limits on what frames may cost, read from TOML, and whether a capture keeps to them.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "report/study/groups.h"

namespace tilecast::report {

enum class Measure : uint8_t { kTime, kTraffic };

struct Limit {
  uint32_t line = 0;
  std::string gpu;                  // empty for each of the command's GPUs
  std::optional<GroupBy> group_by;  // the whole frame if absent
  std::string group;                // a name in any letter case; a last '*' stands for any ending
  Measure measure = Measure::kTime;
  bool is_growth = false;  // in percent over the baseline; else in milliseconds or bytes
  double most = 0;
};

struct Budget {
  std::filesystem::path baseline;  // a capture; empty if there is none
  std::vector<Limit> limits;
};

// Paths in the file are relative to it. Throws InputError that gives the line.
Budget read_budget(const std::filesystem::path& path);

struct BudgetResult {
  Limit limit;
  std::string gpu;
  double value = 0;  // in the worst frame, in milliseconds or bytes
  double most = 0;   // likewise, also for a limit on growth
  std::optional<double> baseline;
  uint32_t frame = 0;
  bool lower_bound = false;

  bool is_over() const { return value > most; }
  std::string subject() const;  // such as "pass shadows: time"
  std::string format(double figure) const;
  std::string value_text() const;  // marked if it is a lower bound
};

// "Within budget: 4 limits kept" or "Over budget: 1 of 4 limits broken".
std::string verdict_of(std::span<const BudgetResult> results);

// Keeps the worst of each limit's measure, over frames that it is shown one at a time.
class BudgetCheck {
 public:
  // `settings` are as for --set, for the GPUs that limits name.
  BudgetCheck(const Budget& budget, std::span<const Gpu> default_gpus,
              std::span<const std::string> settings = {});

  void add_frame(const Workload& workload);
  void add_baseline_frame(const Workload& workload);

  // Throws InputError for a group that no frame has, and for growth with no baseline.
  std::vector<BudgetResult> results() const;

 private:
  struct Entry {
    BudgetResult result;
    bool found = false;
  };
  struct GpuLimits {
    Gpu gpu;
    std::vector<Entry> entries;
  };

  std::vector<GpuLimits> by_gpu_;
  std::map<GroupBy, std::vector<std::string>> names_seen_;
};

}  // namespace tilecast::report
