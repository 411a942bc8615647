#pragma once

#include <functional>
#include <map>
#include <utility>
#include <vector>

#include "capture/frame/draw_state.h"

namespace tilecast::report {

// Changes the state of some draws and leaves that of the others which share it.
class StateChanger {
 public:
  StateChanger(std::vector<DrawState>& states, std::function<void(DrawState&)> change)
      : states_(states), change_(std::move(change)) {}

  void apply(StateId& state) {
    const auto [entry, is_new] = changed_.try_emplace(state, states_.size());
    if (is_new) change_(states_.emplace_back(DrawState(states_[state])));
    state = entry->second;
  }

 private:
  std::vector<DrawState>& states_;
  std::function<void(DrawState&)> change_;
  std::map<StateId, StateId> changed_;
};

}  // namespace tilecast::report
