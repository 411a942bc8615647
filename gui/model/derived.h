// Values that follow from others, and are made again only when those change.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "gui/model/jobs.h"

namespace tilecast::gui {

// Made at once.
template <class Key, class Value>
class Cached {
 public:
  Value& get(const Key& key, const auto& make) {
    if (key_ != key) {
      value_ = make();
      key_ = key;
    }
    return value_;
  }

 private:
  std::optional<Key> key_;
  Value value_{};
};

// Made in the background, one at a time. While a newer version of the same subject is being made
// the last one stays in use, so that nothing flickers under a moving slider.
template <class Subject, class Value>
class Derived {
 public:
  // Null until there is a value for this subject. `make` must own all that it uses.
  const Value* get(Jobs& jobs, const Subject& subject, uint64_t version, auto make) {
    State& state = *state_;
    if (!state.running && (state.subject != subject || state.version != version)) {
      state.running = true;
      const auto settle = [state = state_, subject, version](std::shared_ptr<const Value> value,
                                                             const std::string& failure) {
        *state = {false, subject, version, std::move(value), failure};
      };
      jobs.start(
          [make = std::move(make), settle]() -> Jobs::Finish {
            return [settle, value = std::make_shared<const Value>(make())] { settle(value, ""); };
          },
          [settle](const std::string& failure) { settle(nullptr, failure); });
    }
    return state.subject == subject ? state.value.get() : nullptr;
  }

  // What to show while get() gives nothing.
  std::string excuse() const { return state_->running ? "Working…" : state_->failure; }

 private:
  struct State {
    bool running = false;
    std::optional<Subject> subject;
    uint64_t version = 0;
    std::shared_ptr<const Value> value;
    std::string failure;
  };

  std::shared_ptr<State> state_ = std::make_shared<State>();
};

}  // namespace tilecast::gui
