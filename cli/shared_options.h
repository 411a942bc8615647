// Options that mean the same in every command that has them.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/command.h"
#include "gpu/gpu.h"
#include "report/output/page.h"

namespace tilecast::cli {

// A command lists those that it wants, as in {shared.gpu_option(), shared.json_option()}.
struct SharedOptions {
  std::vector<std::string> gpu_names;
  std::vector<std::string> settings;
  std::vector<std::string> what_ifs;
  std::optional<uint32_t> threads;
  bool json = false;
  bool detailed = false;

  Option gpu_option();
  Option gpus_option();  // may be repeated, and takes "all"
  Option set_option();
  Option what_if_option();
  Option threads_option();
  Option json_option();
  Option detailed_option();

  // With --set applied; the default GPU if none was named.
  Gpu gpu() const;
  std::vector<Gpu> gpus() const;

  // --threads holds while the result lives.
  [[nodiscard]] std::shared_ptr<void> limit_threads() const;
};

// For standard output. Colour is for a terminal, unless NO_COLOR is set.
report::Style output_style();

void print(std::string_view text);

}  // namespace tilecast::cli
