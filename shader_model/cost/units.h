// The parts of a shader core that warps compete for, and the kinds of work that they do.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "gpu/core/shader_core.h"

namespace tilecast::shader {

// Each has a latency and a gap. The last two are work for the load/store unit.
enum class Unit : uint8_t {
  kIssue,
  kFma,
  kConvert,
  kSpecial,
  kLoadStore,
  kVarying,
  kTexture,
  kShared,
  kAtomic,
};

inline constexpr std::array kUnits = {Unit::kIssue,   Unit::kFma,       Unit::kConvert,
                                      Unit::kSpecial, Unit::kLoadStore, Unit::kVarying,
                                      Unit::kTexture, Unit::kShared,    Unit::kAtomic};

template <class Figure>
struct ByUnit {
  std::array<Figure, kUnits.size()> values{};

  constexpr Figure& operator[](Unit unit) { return values[static_cast<size_t>(unit)]; }
  constexpr const Figure& operator[](Unit unit) const { return values[static_cast<size_t>(unit)]; }
};

inline constexpr ByUnit<UnitTiming ShaderCore::*> kUnitTimings = {
    {&ShaderCore::issue, &ShaderCore::fma, &ShaderCore::convert, &ShaderCore::special,
     &ShaderCore::load_store, &ShaderCore::varying, &ShaderCore::texture, &ShaderCore::shared,
     &ShaderCore::atomic}};

// As in the keys of a GPU description.
inline constexpr ByUnit<std::string_view> kUnitNames = {
    {"issue", "fma", "convert", "special", "load_store", "varying", "texture", "shared", "atomic"}};

constexpr bool is_arithmetic(Unit unit) { return unit <= Unit::kSpecial; }

// The units as reports group them. Arithmetic is the busiest of issue, fma, convert and special.
struct PipeCycles {
  double arithmetic = 0;
  double load_store = 0;
  double varying = 0;
  double texture = 0;

  double busiest() const { return std::max({arithmetic, load_store, varying, texture}); }
};

PipeCycles by_pipe(const ByUnit<double>& cycles);

}  // namespace tilecast::shader
