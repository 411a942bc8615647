#include "cli/shared_options.h"

#include <fmt/core.h>
#include <oneapi/tbb/global_control.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <filesystem>

#include "base/error.h"
#include "base/words.h"
#include "gpu/presets.h"
#include "gpu/schema.h"

namespace tilecast::cli {
namespace {

std::vector<std::string> gpus_named_by(const std::string& value) {
  if (value == "all") return preset_names();
  if (std::error_code ignored; std::filesystem::exists(value, ignored)) return {value};
  const std::vector<std::string_view> names = split(value, ',');
  return {names.begin(), names.end()};
}

}  // namespace

Option SharedOptions::gpu_option() {
  return {
      "--gpu", &gpu_names,
      fmt::format("A preset or SoC from `tilecast gpus`, or a TOML file (default {})", kDefaultGpu),
      "NAME|FILE"};
}

Option SharedOptions::gpus_option() {
  return {"--gpu", &gpu_names,
          "A preset or SoC from `tilecast gpus`, a TOML file, or all; may be repeated, or a list "
          "with commas",
          "NAME|FILE"};
}

Option SharedOptions::set_option() {
  return {"--set", &settings, "Change a value of the GPU, such as cores=6; may be repeated",
          "KEY=VALUE"};
}

Option SharedOptions::what_if_option() {
  return {"--what-if", &what_ifs,
          "Price the frame with a change, such as fp16 or drop@2.15; may be repeated",
          "EDIT[=VALUE][@TARGET]"};
}

Option SharedOptions::threads_option() {
  return {"--threads", &threads, "Use at most this many threads (default: all)", "N"};
}

Option SharedOptions::json_option() { return {"--json", &json, "Print JSON"}; }

Option SharedOptions::detailed_option() {
  return {"--detailed", &detailed, "Step each shader's warps event by event (slow)"};
}

Gpu SharedOptions::gpu() const {
  std::vector<Gpu> all = gpus();
  if (all.size() > 1) throw InputError("this command takes one GPU; `compare` takes several");
  return std::move(all[0]);
}

std::vector<Gpu> SharedOptions::gpus() const {
  std::vector<Gpu> all;
  for (const std::string& value : gpu_names) {
    for (const std::string& name : gpus_named_by(value)) all.push_back(load_gpu(name));
  }
  if (all.empty()) all.push_back(load_gpu(kDefaultGpu));
  for (Gpu& each : all) {
    for (const std::string& setting : settings) apply_setting(each, setting);
  }
  return all;
}

std::shared_ptr<void> SharedOptions::limit_threads() const {
  if (!threads) return nullptr;
  if (*threads == 0) throw InputError("--threads must be at least 1");
  return std::make_shared<tbb::global_control>(tbb::global_control::max_allowed_parallelism,
                                               *threads);
}

report::Style output_style() {
  constexpr uint32_t kFewestColumns = 60;
  constexpr uint32_t kMostColumns = 120;
  report::Style style;
  style.terminal = isatty(STDOUT_FILENO) != 0;
  const char* no_colour = std::getenv("NO_COLOR");
  style.colour = style.terminal && (no_colour == nullptr || *no_colour == '\0');
  if (winsize size{}; ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col != 0) {
    style.columns = std::clamp<uint32_t>(size.ws_col, kFewestColumns, kMostColumns);
  }
  return style;
}

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) {
    throw InputError("cannot write to standard output");
  }
}

}  // namespace tilecast::cli
