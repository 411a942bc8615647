// What a loop nest reads and writes.
#pragma once

#include <optional>
#include <vector>

#include "shader_model/skeleton/analysis/affine.h"

namespace tilecast::skeleton {

struct Access {
  const Expression* element = nullptr;
  const Statement* assignment = nullptr;  // if it writes
  bool conditional = false;
  double runs = 1;  // for one run of the statements, if its loops are known
  std::optional<std::vector<Affine>> indices;  // none if one is indirect, or otherwise not affine

  bool reads() const { return assignment == nullptr || !assignment->combine.empty(); }
};

// In the order in which they happen. Each loop among the statements is given a counter.
std::vector<Access> find_accesses(std::span<const Statement> statements, const AffineNames& names,
                                  Counters& counters);

// How one nest uses one array. Intervals are of places in the flattened array.
struct ArrayUse {
  std::optional<Interval> needed;  // what it must hold before the nest runs
  std::optional<Interval> written;
  bool overwritten = false;  // all of `written`
  bool affine = true;        // all accesses are
  bool reduced = false;      // iterations meet in it, so that updates must be atomic

  bool used() const { return needed || written; }
};

// By array. Throws InputError for an index out of bounds, and for a race that is no reduction.
std::vector<ArrayUse> find_uses(const Skeleton& skeleton, const Nest& nest);

struct ArrayTransfer {
  std::string array;
  double upload_bytes = 0;
  double read_back_bytes = 0;
};

// Before the first nest and after the last, for each array that moves.
std::vector<ArrayTransfer> find_transfers(const Skeleton& skeleton);

}  // namespace tilecast::skeleton
