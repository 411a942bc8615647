#include "shader_model/glsl/glsl.h"

#include <fmt/core.h>

#include <cstring>
#include <spirv/unified1/spirv.hpp11>

#include "base/error.h"
#include "base/files.h"
#include "base/modules.h"
#include "base/text.h"
#include "base/text_file.h"
#include "shader_model/glsl/compiler/compiler.h"

namespace tilecast::shader {
namespace {

template <class Function>
Function* load_function(const char* name) {
  return reinterpret_cast<Function*>(load_module_function(TILECAST_GLSL_LIBRARY, name));
}

// The first error of a log, which later ones mostly follow from.
std::string first_error(const std::string& log) {
  constexpr std::string_view kPrefix = "ERROR: ";
  const size_t prefix = log.find(kPrefix);
  const size_t start = prefix == std::string::npos ? 0 : prefix + kPrefix.size();
  return printable(log.substr(start, log.find('\n', start) - start));
}

Spirv compile_source(const GlslSource& source, const GlslOptions& options) {
  Spirv spirv;
  std::string log;
  const auto compile = load_function<decltype(tilecast_compile_glsl)>("tilecast_compile_glsl");
  if (compile(source, options, spirv, log)) return spirv;
  const std::string error = first_error(log);
  const bool names_a_line = error.find(':') < error.find(' ');
  throw InputError(names_a_line ? error : fmt::format("{}: {}", printable(source.name), error));
}

Spirv validate_binary(const std::string& bytes, const std::string& name) {
  if (bytes.size() % sizeof(uint32_t) != 0) {
    throw InputError(fmt::format("{} is not valid SPIR-V: it ends within a word", name));
  }
  Spirv spirv(bytes.size() / sizeof(uint32_t));
  std::memcpy(spirv.data(), bytes.data(), bytes.size());
  std::string log;
  if (!load_function<decltype(tilecast_validate_spirv)>("tilecast_validate_spirv")(spirv, log)) {
    throw InputError(fmt::format("{} is not valid SPIR-V: {}", name, first_error(log)));
  }
  return spirv;
}

bool has_spirv_magic(const std::string& bytes) {
  return bytes.size() >= sizeof(spv::MagicNumber) &&
         std::memcmp(bytes.data(), &spv::MagicNumber, sizeof(spv::MagicNumber)) == 0;
}

Stage stage_from_name(std::filesystem::path path) {
  const std::string name = printable(path.string());
  for (; path.has_extension(); path = path.stem()) {
    const std::string extension = lower_case(path.extension().string());
    if (extension == ".vert" || extension == ".vs" || extension == ".vsh") return Stage::kVertex;
    if (extension == ".frag" || extension == ".fs" || extension == ".fsh") return Stage::kFragment;
    if (extension == ".comp" || extension == ".cs") return Stage::kCompute;
    if (extension == ".spv") {
      throw InputError(fmt::format("{} is not SPIR-V: its magic number is missing", name));
    }
  }
  throw InputError(fmt::format("cannot tell the stage of {}: name it .vert, .frag or .comp", name));
}

}  // namespace

Spirv compile_glsl(std::string_view source, Stage stage, const GlslOptions& options) {
  return compile_source({"shader", std::string(source), stage}, options);
}

Spirv load_shader(const std::filesystem::path& path, const GlslOptions& options) {
  const std::string bytes = read_file(path);
  if (has_spirv_magic(bytes)) return validate_binary(bytes, printable(path.string()));
  const Stage stage = options.stage ? *options.stage : stage_from_name(path);
  return compile_source({path.string(), text_of_file(bytes, path), stage}, options);
}

}  // namespace tilecast::shader
