// The part of a Module that one variant has to run for each thread.
#pragma once

#include <cstdint>
#include <vector>

#include "shader_model/cost/variant.h"
#include "shader_model/ir/module.h"

namespace tilecast::shader::lowering {

enum class Need : uint8_t {
  kDead,
  kLive,
  kUniform,  // computed once for the draw, before any thread starts
};

struct Slice {
  std::vector<Need> values;
  std::vector<uint8_t> live_branches;  // by block
  std::vector<uint8_t> live_loops;

  bool live(Value value) const { return values[value] == Need::kLive; }
  bool uniform(Value value) const { return values[value] == Need::kUniform; }
};

Slice slice_of(const Module& module, VariantKind kind, const LoweringOptions& options);

// Whether the blocks between a branch and its rejoin are entered only by it, and left only there.
bool is_closed_region(const Module& module, uint32_t head);

// The input of a fragment shader that reads a vertex shader's output, or null.
const Slot* reader_of(const Slot& output, const Interface& consumer);

// Whether each value is held in 16 bits.
std::vector<uint8_t> choose_precision(const Module& module, const Slice& slice,
                                      const CoreRules& rules, const LoweringOptions& options);

}  // namespace tilecast::shader::lowering
