// Small shaders and plain cores for the tests of the cost model.
#pragma once

#include <memory>
#include <string>

#include "shader_model/cost/breakdown.h"

namespace tilecast::shader {

// Fragment shaders see inputs `a` and `b`, the texture `image`, `u.matrix`, `u.v` and `u.count`,
// and write `colour`. `prefix` comes before these declarations.
std::shared_ptr<const Module> fragment_shader(const std::string& body,
                                              const std::string& prefix = "");

// Compute shaders see `id`, `u` as above, and the buffers `floats`, `words` and `results`.
std::shared_ptr<const Module> compute_shader(const std::string& body, int group_threads = 64,
                                             const std::string& declarations = "");

std::shared_ptr<const Module> vertex_shader(const std::string& source);

// `statement` written out `times` times.
std::string repeated(const std::string& statement, int times);

ShaderCore core_of(std::string_view gpu);

// How many instructions of each unit the variant has.
ByUnit<float> instruction_counts(const Variant& variant);

}  // namespace tilecast::shader
