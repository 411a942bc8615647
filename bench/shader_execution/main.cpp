// Times each phase of shader execution, on the shaders of the given captures and on two kernels.
//
//   shader_execution_bench [CAPTURE.tcap...]

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <filesystem>

#include "base/error.h"
#include "capture/file/capture_file.h"
#include "shader_model/exec/executor.h"
#include "shader_model/exec/workgroup.h"
#include "shader_model/glsl/glsl.h"
#include "shader_model/ir/module.h"

namespace tilecast::shader {
namespace {

// Every buffer is large and holds zeros, and there are no images.
class ZeroBindings final : public Bindings {
 public:
  std::span<const std::byte> push_constants() const override { return zeros_; }
  BufferBinding buffer(BindingPoint point) const override {
    return {point.binding, 0, zeros_.size(), [this](uint64_t offset, uint64_t size) {
              return std::span(zeros_).subspan(offset, size);
            }};
  }
  BufferBinding buffer_at(uint64_t /*device_address*/) const override { return {}; }
  const Texture* texture(BindingPoint /*point*/) const override { return nullptr; }
  Sampler sampler(BindingPoint /*point*/) const override { return {}; }

 private:
  std::vector<std::byte> zeros_ = std::vector<std::byte>(4 << 20);
};

template <class Work>
double least_us(Work work) {
  constexpr int kRepeats = 9;
  double least = INFINITY;
  for (int repeat = 0; repeat < kRepeats; ++repeat) {
    const auto start = std::chrono::steady_clock::now();
    work();
    const std::chrono::duration<double, std::micro> time = std::chrono::steady_clock::now() - start;
    least = std::min(least, time.count());
  }
  return least;
}

struct Phases {
  double instructions = 0;
  double parse_us = 0;
  double compile_us = 0;
  double bind_us = 0;
  double position_us = 0;  // of one batch
  int vertex_shaders = 0;
};

void time_position_slice(const std::shared_ptr<const Module>& module, const Bindings& bindings,
                         Phases& sums) {
  Demand demand;
  for (uint32_t index = 0; index < module->interface.outputs.size(); ++index) {
    if (module->interface.outputs[index].built_in == BuiltIn::kPosition)
      demand.outputs.push_back(index);
  }
  std::shared_ptr<const Program> program;
  std::shared_ptr<const BoundProgram> bound;
  sums.compile_us += least_us([&] { program = compile(module, demand); });
  sums.bind_us += least_us([&] { bound = shader::bind(program, bindings); });
  Executor executor;
  executor.load(*bound);
  sums.position_us += least_us([&] {
    for (const uint32_t input : needed_inputs(*program))
      std::fill_n(executor.input(input), kBatchLanes, 0.0F);
    executor.run({.lanes = kBatchLanes});
  });
  ++sums.vertex_shaders;
}

// Returns the shaders that were refused.
int time_capture(const std::filesystem::path& path, const Bindings& bindings) {
  const Frame frame = CaptureFile(path).frame(0);
  Phases sums;
  int refused = 0;
  for (const Shader& shader : frame.shaders) {
    EntryPoint entry{.name = shader.entry_point};
    for (const auto& [id, bits] : shader.specialisations)
      entry.specialisations.push_back({id, bits});
    const std::span<const std::byte> spirv = frame.blobs->read_all(shader.spirv);
    try {
      std::shared_ptr<const Module> module;
      sums.parse_us += least_us([&] { module = parse_spirv(spirv, entry); });
      sums.instructions += module->instructions.size();
      if (module->interface.stage == Stage::kVertex) time_position_slice(module, bindings, sums);
    } catch (const InputError& error) {
      fmt::print(stderr, "{}: {}\n", path.string(), error.what());
      ++refused;
    }
  }
  const double shaders = std::max<size_t>(frame.shaders.size(), 1);
  const double slices = std::max(sums.vertex_shaders, 1);
  fmt::print("{:<22} {:>7} {:>12.0f} {:>8.1f} {:>10.1f} {:>7.2f} {:>13.2f}\n", path.stem().string(),
             frame.shaders.size(), sums.instructions / shaders, sums.parse_us / shaders,
             sums.compile_us / slices, sums.bind_us / slices,
             sums.position_us / slices * 1000 / kBatchLanes);
  return refused;
}

void time_matrix_product(const char* name, const char* loop, const Bindings& bindings) {
  const Spirv spirv = compile_glsl(fmt::format(R"(#version 450
    layout(local_size_x = 16, local_size_y = 16) in;
    layout(binding = 0) readonly buffer A {{ float a[]; }};
    layout(binding = 1) readonly buffer B {{ float b[]; }};
    layout(binding = 2) writeonly buffer C {{ float c[]; }};
    shared float left[16][16], right[16][16];
    void main() {{
      uvec2 g = gl_GlobalInvocationID.xy, l = gl_LocalInvocationID.xy;
      float sum = 0;
      {}
      c[g.y * 1024 + g.x] = sum;
    }})",
                                               loop),
                                   Stage::kCompute);
  const double us = least_us([&] {
    profile_dispatch(parse_spirv(std::as_bytes(std::span(spirv)), {}), bindings, {64, 64, 1});
  });
  fmt::print("profile of a {} 1024-cubed matrix product: {:.1f} ms\n", name, us / 1000);
}

int run(std::span<char*> paths) {
  const ZeroBindings bindings;
  fmt::print("Means for one shader; the last three are for vertex shaders' position slices.\n");
  fmt::print("{:<22} shaders instructions parse_us compile_us bind_us ns_per_vertex\n", "capture");
  int refused = 0;
  for (const char* path : paths) refused += time_capture(path, bindings);
  time_matrix_product(
      "plain", "for (uint k = 0; k < 1024; ++k) sum += a[g.y * 1024 + k] * b[k * 1024 + g.x];",
      bindings);
  time_matrix_product("tiled", R"(for (uint k = 0; k < 1024; k += 16) {
      left[l.y][l.x] = a[g.y * 1024 + k + l.x];
      right[l.y][l.x] = b[(k + l.y) * 1024 + g.x];
      barrier();
      for (uint i = 0; i < 16; ++i) sum += left[l.y][i] * right[i][l.x];
      barrier();
    })",
                      bindings);
  return refused == 0 ? 0 : 1;
}

}  // namespace
}  // namespace tilecast::shader

int main(int argc, char** argv) {
  try {
    return tilecast::shader::run({argv + 1, argv + argc});
  } catch (const tilecast::InputError& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 2;
  }
}
