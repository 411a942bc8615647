// Edits of the selected draws' shaders. Other draws keep the originals.
#pragma once

#include <vector>

#include "report/edits/selection.h"
#include "shader_model/ir/module.h"

namespace tilecast::report {

// Relaxes the precision of fragment and compute shaders, but not of coordinates, addresses or
// depth.
void use_half_precision(Workload& workload, const Selection& selection);

// Of the instructions that use_half_precision() would relax, those that already are.
double half_precision_share(const shader::Module& module);

// Removes what stops an early depth test or hidden-surface removal: discard, writes of depth,
// stencil or the sample mask, and depth writes by draws that blend or always pass.
void allow_early_depth(Workload& workload, const Selection& selection);

// Regroups the threads of dispatches that share no memory.
void resize_workgroups(Workload& workload, const Selection& selection, uint32_t threads);

// For each instruction, whether it is one of the roots or is needed to compute one.
std::vector<bool> needed_for(const shader::Module& module, std::vector<shader::Value> roots);

bool blends(const DrawState& state);
bool writes_colour(const DrawState& state);

}  // namespace tilecast::report
