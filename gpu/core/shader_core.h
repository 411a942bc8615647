// One shader core as data: what its compiler makes of a shader, and how fast its units are.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "gpu/key.h"

namespace tilecast {

// The instructions that one operation becomes, by the arithmetic unit that runs them. An
// instruction that is slower than its unit's rate counts as more than one.
struct Expansion {
  double fma = 0;
  double convert = 0;
  double special = 0;

  bool operator==(const Expansion&) const = default;
};

struct Expansions {
  Expansion add;
  Expansion min_max;
  Expansion compare;  // also a select, a move and a branch
  Expansion round;
  Expansion resize;      // between 16 and 32 bits
  Expansion to_integer;  // and back
  Expansion reciprocal;
  Expansion inverse_sqrt;
  Expansion sqrt;
  Expansion exp2;
  Expansion log2;
  Expansion sine;
  Expansion second_sine;  // the cosine of an angle whose sine is computed, or the reverse
  Expansion integer_add;
  Expansion integer_multiply;
  Expansion integer_divide;
  Expansion logic;
  Expansion shift;
  Expansion bit_count;
  Expansion cross_lane;  // a shuffle, or the exchange behind a derivative

  bool operator==(const Expansions&) const = default;
};

enum class HalfArithmetic : uint8_t {
  kNone,        // 16-bit values are computed in 32 bits
  kSameRate,    // they only save registers
  kPaired,      // one instruction takes two neighbouring components of a vector
  kDoubleRate,  // any 16-bit instruction takes half a slot
};

// The cost of a filtered sample, in bilinear samples of a plain 32-bit format.
struct FilterCosts {
  double depth_compare = 1;
  double wide_texel = 1;  // above 32 bits
  double astc = 1;
  double float32_channel = 1;  // for each channel

  bool operator==(const FilterCosts&) const = default;
};

// All that lowering and a WarpSummary depend on. Cores with equal rules can share both.
struct CoreRules {
  uint32_t warp_width = 16;
  bool wide_warps = false;  // fragment and compute shaders run at twice the width if they fit
  uint32_t max_threads = 1024;
  uint32_t register_file_words = 32768;
  uint32_t max_registers = 64;
  uint32_t register_granule = 32;
  uint32_t warp_granule = 1;
  uint32_t position_registers = 0;  // the least that a position shader is given
  uint32_t uniform_registers = 128;
  uint32_t shared_memory_bytes = 0;  // zero where shared memory is ordinary cached memory

  HalfArithmetic half_arithmetic = HalfArithmetic::kPaired;
  bool fuses_multiply_add = true;
  bool fuses_compare = true;            // a select or a branch makes its own comparison
  bool fuses_shift = false;             // bitwise logic can shift one operand
  bool special_blocks_convert = false;  // the two units share an issue port
  bool buffers_use_texture = false;     // read-only storage buffers go through the texture unit
  bool merges_accesses = true;          // to neighbouring scalars of a storage buffer
  bool interpolates_in_shader = false;  // varyings also cost arithmetic
  bool streams_vertices = false;        // attributes and outputs pass through units of their own
  bool loads_pixel_origin = false;      // a fragment's position needs a load
  uint32_t select_limit = 8;            // the most instructions in a branch that becomes selects
  uint32_t loads_in_flight = 4;         // of one warp
  uint32_t access_lanes = 128;          // neighbours whose memory accesses are served together
  double shared_atomic_cost = 1;        // over that of an atomic on a buffer
  double scheduled_latency_cycles = 4;  // the arithmetic latency that the compiler plans for
  double three_register_slots = 1;      // taken by a multiply-add of three different registers
  double dependent_slots = 1;           // taken by an instruction that reads the one before it
  Expansions expansions;
  FilterCosts filter_costs;

  bool operator==(const CoreRules&) const = default;
};

// Warps take the same number of places whatever their width.
constexpr uint32_t most_warps(const CoreRules& rules) {
  return std::max(rules.max_threads / (rules.warp_width * (rules.wide_warps ? 2 : 1)), 1u);
}

// A unit's gap is the reciprocal of `per_cycle`.
struct UnitTiming {
  double per_cycle = 1;  // for the whole core
  double latency_cycles = 1;
};

struct ShaderCore {
  CoreRules rules;

  UnitTiming issue;       // thread instructions; the latency is between two of the same warp
  UnitTiming fma;         // thread instructions
  UnitTiming convert;     // thread instructions
  UnitTiming special;     // thread instructions
  UnitTiming load_store;  // 64-byte lines; the latency is that of a hit
  UnitTiming varying;     // 32-bit components
  UnitTiming texture;     // bilinear samples; the latency is that of a hit

  // These two occupy the load/store unit.
  UnitTiming shared;  // passes over 32 banks
  UnitTiming atomic;  // updates of one address, one after the other

  double barrier_cycles = 0;
  double launch_cycles = 0;  // for which a warp holds its place before and after its shader
};

std::span<const Key<ShaderCore>> core_keys();

}  // namespace tilecast
