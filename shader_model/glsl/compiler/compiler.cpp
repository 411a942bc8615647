#include "shader_model/glsl/compiler/compiler.h"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include <algorithm>
#include <array>
#include <deque>
#include <spirv-tools/libspirv.hpp>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "base/text_file.h"

namespace tilecast::shader {
namespace {

namespace fs = std::filesystem;

// Some engines keep the #version in a header, where their compilers ignore it.
std::string without_version(std::string text) {
  const size_t version = text.find("#version");
  if (version != std::string::npos) text.insert(version, "//");
  return text;
}

constexpr const char* kOverlong = "an expression has more than 2000 operators in a row";

// glslang recurses once for each operator of `a + b + c + ...`, and would overflow the stack.
bool has_overlong_expression(std::string_view text) {
  constexpr size_t kMaxOperators = 2000;
  constexpr std::string_view kOperators = "+-*/%&|^<>=!?";
  const auto is_one_of = [](char letter, std::string_view letters) {
    return letters.find(letter) != std::string_view::npos;
  };
  struct Bracket {
    size_t operators = 0;       // of the expression at hand
    size_t deepest_inside = 0;  // of its brackets
    size_t deepest = 0;         // of all its expressions
  };
  std::vector<Bracket> open(1);
  char before = ' ';
  for (const char letter : text) {
    if (is_one_of(letter, "([")) open.emplace_back();
    if (is_one_of(letter, ")]") && open.size() > 1) {
      const size_t depth = open.back().deepest;
      open.pop_back();
      open.back().deepest_inside = std::max(open.back().deepest_inside, depth);
    }
    Bracket& bracket = open.back();
    if (is_one_of(letter, ",;")) bracket = {.deepest = bracket.deepest};
    const bool starts_operator = is_one_of(letter, kOperators) && !is_one_of(before, kOperators);
    if (starts_operator || (before == '.' && letter >= 'a')) ++bracket.operators;
    bracket.deepest = std::max(bracket.deepest, bracket.operators + bracket.deepest_inside);
    if (bracket.deepest > kMaxOperators) return true;
    before = letter;
  }
  return false;
}

class Includer : public glslang::TShader::Includer {
 public:
  explicit Includer(const std::vector<fs::path>& folders) : folders_(folders) {}

  IncludeResult* includeLocal(const char* name, const char* includer, size_t depth) override {
    return open(fs::path(includer).parent_path() / name, depth);
  }

  IncludeResult* includeSystem(const char* name, const char* /*includer*/, size_t depth) override {
    for (const fs::path& folder : folders_) {
      if (IncludeResult* result = open(folder / name, depth)) return result;
    }
    return nullptr;
  }

  void releaseInclude(IncludeResult* /*result*/) override {}

  // Why a file that exists was not included. glslang would report only the directive's line.
  const std::string& refusal() const { return refusal_; }

 private:
  IncludeResult* open(const fs::path& path, size_t depth) {
    constexpr size_t kMaxDepth = 64;
    constexpr size_t kMaxFiles = 10'000;
    std::error_code error;
    if (depth > kMaxDepth || texts_.size() > kMaxFiles || !fs::is_regular_file(path, error)) {
      return nullptr;
    }
    try {
      const std::string& text = texts_.emplace_back(without_version(read_text_file(path)));
      if (has_overlong_expression(text)) throw InputError(path.string() + ": " + kOverlong);
      return &results_.emplace_back(path.string(), text.data(), text.size(), nullptr);
    } catch (const InputError& refusal) {
      refusal_ = refusal.what();
      return nullptr;
    }
  }

  const std::vector<fs::path>& folders_;
  std::deque<std::string> texts_;
  std::deque<IncludeResult> results_;
  std::string refusal_;
};

std::string make_preamble(const GlslOptions& options, std::string_view text) {
  std::string preamble;
  if (text.find("include") != std::string_view::npos) {
    preamble = "#extension GL_GOOGLE_include_directive : enable\n";
  }
  for (std::string define : options.defines) {
    const size_t equals = define.find('=');
    if (equals == std::string::npos) {
      define += " 1";
    } else {
      define[equals] = ' ';
    }
    preamble += "#define " + define + "\n";
  }
  return preamble;
}

void set_target(glslang::TShader& shader, uint32_t vulkan_minor_version) {
  constexpr int kVulkanGlslVersion = 100;
  constexpr std::array kClients{glslang::EShTargetVulkan_1_0, glslang::EShTargetVulkan_1_1,
                                glslang::EShTargetVulkan_1_2, glslang::EShTargetVulkan_1_3};
  constexpr std::array kTargets{glslang::EShTargetSpv_1_0, glslang::EShTargetSpv_1_3,
                                glslang::EShTargetSpv_1_5, glslang::EShTargetSpv_1_6};
  const size_t version = std::min<size_t>(vulkan_minor_version, kClients.size() - 1);
  shader.setEnvInput(glslang::EShSourceGlsl, shader.getStage(), glslang::EShClientVulkan,
                     kVulkanGlslVersion);
  shader.setEnvClient(glslang::EShClientVulkan, kClients[version]);
  shader.setEnvTarget(glslang::EShTargetSpv, kTargets[version]);
}

}  // namespace

bool tilecast_compile_glsl(const GlslSource& source, const GlslOptions& options, Spirv& spirv,
                           std::string& log) {
  [[maybe_unused]] static const bool initialised = glslang::InitializeProcess();
  constexpr std::array kLanguages{EShLangVertex, EShLangFragment, EShLangCompute};
  constexpr int kDefaultVersion = 450;
  const EShLanguage language = kLanguages[static_cast<size_t>(source.stage)];

  const std::string& text = source.text;
  if (has_overlong_expression(text)) {
    log = kOverlong;
    return false;
  }
  const std::string preamble = make_preamble(options, text);
  const char* characters = text.c_str();
  const char* name = source.name.c_str();
  const int length = static_cast<int>(text.size());
  glslang::TShader shader(language);
  shader.setStringsWithLengthsAndNames(&characters, &length, &name, 1);
  shader.setPreamble(preamble.c_str());
  set_target(shader, options.vulkan_minor_version);
  // These admit shaders written for OpenGL ES, with loose uniforms and no locations.
  shader.setEnvInputVulkanRulesRelaxed();
  shader.setAutoMapBindings(true);
  shader.setAutoMapLocations(true);

  const auto messages = static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules |
                                                 (options.debug_lines ? EShMsgDebugInfo : 0));
  Includer includer(options.include_folders);
  if (!shader.parse(GetDefaultResources(), kDefaultVersion, false, messages, includer)) {
    log = includer.refusal().empty() ? shader.getInfoLog() : includer.refusal();
    return false;
  }
  glslang::TProgram program;
  program.addShader(&shader);
  if (!program.link(messages) || !program.mapIO()) {
    log = program.getInfoLog();
    return false;
  }
  glslang::SpvOptions spirv_options;
  spirv_options.generateDebugInfo = options.debug_lines;
  glslang::GlslangToSpv(*program.getIntermediate(language), spirv, &spirv_options);
  return true;
}

bool tilecast_validate_spirv(const Spirv& spirv, std::string& log) {
  spvtools::SpirvTools tools(SPV_ENV_VULKAN_1_3);
  tools.SetMessageConsumer([&log](spv_message_level_t, const char*, const spv_position_t&,
                                  const char* message) { log += std::string(message) + "\n"; });
  // The device that the shader was meant for may have allowed any layout.
  spvtools::ValidatorOptions options;
  options.SetScalarBlockLayout(true);
  options.SetWorkgroupScalarBlockLayout(true);
  options.SetAllowLocalSizeId(true);
  return tools.Validate(spirv.data(), spirv.size(), options);
}

}  // namespace tilecast::shader
