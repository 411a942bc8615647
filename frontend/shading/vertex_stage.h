#pragma once

#include <bit>
#include <span>

#include "frontend/input/prepared_draw.h"

namespace tilecast::frontend {

// Up to one batch of a job's vertices.
struct VertexBatch {
  std::span<const uint32_t> indices;    // as gl_VertexIndex
  std::span<const uint32_t> instances;  // counted from the range's first
  shader::ProfileRecorder* recorder = nullptr;
};

// Lists the job's vertices from `first` on, where each instance has those of `mesh`. A batch runs
// on from one instance into the next, so that small meshes fill it too.
void list_vertices(const Job& job, std::span<const uint32_t> mesh, size_t first,
                   std::span<uint32_t> indices, std::span<uint32_t> instances);

// Fetches the slice's inputs and runs it. The executor must have its program loaded.
void shade_vertices(shader::Executor& executor, const VertexSlice& slice, const Job& job,
                    const VertexBatch& batch);

// The lanes of an output, all zero if the shader never writes it.
const float* output_or_zeros(const shader::Executor& executor, uint32_t output);

// Registers hold integers as their bits.
inline float as_lane(uint32_t bits) { return std::bit_cast<float>(bits); }

}  // namespace tilecast::frontend
