// Each prints how the shader-core model compares with one kind of reference.
#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "shader_model/glsl/glsl.h"

namespace tilecast::bench {

struct Settings {
  std::filesystem::path reference;  // the folder of tables
  bool each_row = false;
};

void compare_with_offline_compiler(const Settings& settings, const std::filesystem::path& engine);
void compare_fma_chains(const Settings& settings);
void compare_apple_occupancy(const Settings& settings);
void compare_apple_instruction_costs(const Settings& settings);
void compare_timing_modes(const Settings& settings, std::span<const std::string> captures);

std::shared_ptr<const shader::Module> compile_module(std::string_view source, shader::Stage stage,
                                                     std::vector<std::string> defines);

// Absolute errors, as percentages of the reference.
class Errors {
 public:
  double add(double predicted, double reference);  // returns the signed error

  size_t count() const { return percentages_.size(); }
  double mean() const;
  double median() const;
  double worst() const;
  std::string summary() const;

 private:
  std::vector<double> percentages_;
};

}  // namespace tilecast::bench
