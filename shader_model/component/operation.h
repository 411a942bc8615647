// A whole operation as a list of components, some of which are repeated for each bulk of its data.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "shader_model/kernel/launch/launch.h"

namespace tilecast::component {

struct Transfer {
  double bytes = 0;
  bool to_device = true;
};

// The host submits the kernels before it, and waits for them.
struct Submit {};

struct KernelRun {
  kernel::KernelSource source;
  kernel::Launch launch;
};

// Each of `count` threads looks for its value among sorted 32-bit edges.
struct Search {
  double count = 0;
  double edges = 1;
  double touched_edges = 1;  // between the least and the greatest value
};

// Each of `count` threads adds to one of `addresses` counters, all as likely.
struct AtomicAdd {
  double count = 0;
  double addresses = 1;
  bool shared = false;
};

// The sum of `count` 32-bit values, by a tree in each workgroup.
struct Reduction {
  double count = 0;
};

using Work = std::variant<Transfer, Submit, KernelRun, Search, AtomicAdd, Reduction>;

inline bool runs_on_gpu(const Work& work) {
  return !std::holds_alternative<Transfer>(work) && !std::holds_alternative<Submit>(work);
}

enum class Phase : uint8_t { kBefore, kEachBulk, kAfter };

struct Step {
  std::string name;
  Phase phase = Phase::kEachBulk;
  Work work;
};

struct Operation {
  std::string name;
  double bulks = 1;
  bool overlapped = false;             // one bulk is transferred while another is computed
  std::optional<bool> unified_memory;  // none: as the GPU has it
  std::vector<Step> steps;             // by phase; a Submit ends each run of steps on the GPU
};

// Reads a TOML file, with each "NAME=VALUE" replacing one of its parameters. Throws InputError.
Operation load_operation(const std::filesystem::path& path,
                         std::span<const std::string> parameters);

}  // namespace tilecast::component
