// Draws and dispatches seen alike.
#pragma once

#include <string>
#include <vector>

#include "report/edits/selection.h"

namespace tilecast::report {

struct WorkItem {
  const std::string& name;
  LabelId label;
  const ShaderWork& shader;  // a draw's fragment shader if it has one, else its vertex shader
  const std::vector<ImageId>& images_read;
  const std::string& unmodelled;
};

// Null if there is no shader, or it could not be read.
inline const shader::Module* module_of(const Workload& workload, const ShaderWork& work) {
  return work.shader == kNone ? nullptr : workload.shaders[work.shader].module.get();
}

inline uint32_t item_count(const PassWork& pass) {
  return pass.kind == PassKind::kCompute ? pass.dispatches.size() : pass.draws.size();
}

inline WorkItem work_item(const Workload& workload, DrawRef ref) {
  const PassWork& pass = workload.passes[ref.pass];
  if (pass.kind == PassKind::kCompute) {
    const DispatchWork& work = pass.dispatches[ref.index];
    return {work.name, work.label, work.kernel, work.images_read, work.unmodelled};
  }
  const DrawWork& work = pass.draws[ref.index];
  return {work.name, work.label, work.fragment.shader == kNone ? work.vertex : work.fragment,
          work.images_read, work.unmodelled};
}

// Calls visit(DrawRef) in submit order.
template <typename Visit>
void for_each_item(const Workload& workload, Visit visit) {
  for (uint32_t pass = 0; pass < workload.passes.size(); ++pass) {
    const uint32_t count = item_count(workload.passes[pass]);
    for (uint32_t index = 0; index < count; ++index) visit(DrawRef{pass, index});
  }
}

}  // namespace tilecast::report
