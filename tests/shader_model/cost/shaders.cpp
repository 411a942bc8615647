#include "tests/shader_model/cost/shaders.h"

#include "gpu/presets.h"
#include "shader_model/cost/machine_code.h"
#include "shader_model/glsl/glsl.h"

namespace tilecast::shader {
namespace {

constexpr const char* kVersion = "#version 450\n";
constexpr const char* kUniforms =
    "layout(push_constant) uniform Uniforms { int count; vec4 v; mat4 matrix; } u;\n";

std::shared_ptr<const Module> compiled(const std::string& source, Stage stage) {
  const Spirv spirv = compile_glsl(source, stage);
  return parse_spirv(std::as_bytes(std::span(spirv)), {});
}

}  // namespace

std::shared_ptr<const Module> fragment_shader(const std::string& body, const std::string& prefix) {
  return compiled(kVersion + prefix + "\n" + kUniforms + R"(
      layout(location = 0) in vec4 a;
      layout(location = 1) in vec4 b;
      layout(binding = 0) uniform mediump sampler2D image;
      layout(location = 0) out vec4 colour;
      void main() {)" +
                      body + "}",
                  Stage::kFragment);
}

std::shared_ptr<const Module> compute_shader(const std::string& body, int group_threads,
                                             const std::string& declarations) {
  return compiled(std::string(kVersion) + kUniforms + declarations +
                      "layout(local_size_x = " + std::to_string(group_threads) + R"() in;
      layout(binding = 0) readonly buffer Floats { float floats[]; };
      layout(binding = 1) buffer Words { uint words[]; };
      layout(binding = 2) writeonly buffer Results { float results[]; };
      void main() { uint id = gl_GlobalInvocationID.x;)" +
                      body + "}",
                  Stage::kCompute);
}

std::shared_ptr<const Module> vertex_shader(const std::string& source) {
  return compiled(std::string(kVersion) + kUniforms + source, Stage::kVertex);
}

std::string repeated(const std::string& statement, int times) {
  std::string text;
  for (int step = 0; step < times; ++step) text += statement;
  return text;
}

ShaderCore core_of(std::string_view gpu) { return load_gpu(gpu).core; }

ByUnit<float> instruction_counts(const Variant& variant) {
  ByUnit<float> counts;
  for (const MachineInstruction& instruction : variant.code->instructions) {
    counts[instruction.unit] += 1;
  }
  return counts;
}

}  // namespace tilecast::shader
