// The functions that carry out steps. Each sets all lanes of its results from this batch's data
// alone, active or not, so that no result depends on what a thread ran before.
#pragma once

#include "shader_model/exec/compile/program.h"

namespace tilecast::shader {

// Those that are compiled for each instruction set.
struct VectorKernels {
  Kernel (*arithmetic)(Op op) = nullptr;
  Kernel copy = nullptr;
  Kernel copy_active = nullptr;  // leaves the other lanes as they are
  Kernel test = nullptr;         // sets Machine::taken
};

VectorKernels vector_kernels();

// For an instruction that is not arithmetic. A barrier has none: the Machine pauses there.
Kernel kernel_for(Op op);

void clear_step(Machine& machine, const Step& step);
void scalar_arithmetic_step(Machine& machine, const Step& step);
void memory_step(Machine& machine, const Step& step);
void image_step(Machine& machine, const Step& step);
void image_query_step(Machine& machine, const Step& step);

// Sets the results of a load of whole words, all of which lie inside the bytes.
void gather_words(Machine& machine, const Step& step, const std::byte* bytes,
                  const uint32_t* offsets);

// What an atomic leaves in memory.
uint32_t apply_atomic(AtomicOp op, uint32_t old, uint32_t value, uint32_t comparator);

}  // namespace tilecast::shader
