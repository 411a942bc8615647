// How one value of a GPU description is declared. Files, --set, sweeps, fits and sliders all work
// from these declarations, so a new value needs one line and nothing else.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

namespace tilecast {

enum class KeyType : uint8_t { kReal, kInteger, kSwitch, kChoice };

struct KeyInfo {
  std::string_view name;
  std::string_view unit;
  double min = 0;  // of a switch or a choice, the bounds are filled in
  double max = 0;
  std::string_view help;
  std::span<const std::string_view> choices;  // of an enum, in its order
  KeyType type = KeyType::kReal;              // filled in from the member
};

// Every value travels as a double: a switch is 0 or 1, and a choice is its index.
template <class Owner>
struct Key : KeyInfo {
  double (*get)(const Owner&) = nullptr;
  void (*set)(Owner&, double) = nullptr;
};

template <class Member>
struct MemberOwner;
template <class Owner, class Value>
struct MemberOwner<Value Owner::*> {
  using Type = Owner;
};

// The key for owner.*First.*Rest...
template <auto First, auto... Rest>
constexpr auto key(KeyInfo info) {
  using Owner = typename MemberOwner<decltype(First)>::Type;
  using Value = std::remove_cvref_t<decltype(((std::declval<Owner>().*First).*....*Rest))>;
  using Number = std::conditional_t<std::is_enum_v<Value>, int, Value>;
  if constexpr (std::is_enum_v<Value>) {
    info.type = KeyType::kChoice;
    info.max = static_cast<double>(info.choices.size() - 1);
  } else if constexpr (std::is_same_v<Value, bool>) {
    info.type = KeyType::kSwitch;
    info.max = 1;
  } else if constexpr (std::is_integral_v<Value>) {
    info.type = KeyType::kInteger;
  }
  return Key<Owner>{
      info, [](const Owner& owner) { return static_cast<double>(((owner.*First).*....*Rest)); },
      [](Owner& owner, double value) {
        ((owner.*First).*....*Rest) = static_cast<Value>(static_cast<Number>(value));
      }};
}

}  // namespace tilecast
