#include <fmt/core.h>

#include <map>

#include "tile_model/price.h"

namespace tilecast {

std::vector<std::string> list_unmodelled(const Workload& workload) {
  struct Affected {
    std::string_view first_name;
    size_t count = 0;
  };
  std::map<std::string_view, Affected> by_reason;
  const auto note = [&](const auto& command) {
    if (command.unmodelled.empty()) return;
    ++by_reason.try_emplace(command.unmodelled, Affected{command.name}).first->second.count;
  };
  for (const PassWork& pass : workload.passes) {
    for (const DrawWork& draw : pass.draws) note(draw);
    for (const DispatchWork& dispatch : pass.dispatches) note(dispatch);
  }

  std::vector<std::string> list = workload.unmodelled;
  for (const auto& [reason, affected] : by_reason) {
    const std::string others =
        affected.count > 1 ? fmt::format(" and {} more", affected.count - 1) : "";
    list.push_back(fmt::format("{} ({}{})", reason, affected.first_name, others));
  }
  return list;
}

}  // namespace tilecast
