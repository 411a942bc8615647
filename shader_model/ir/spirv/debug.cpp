// Source files and lines, from core SPIR-V and from NonSemantic.Shader.DebugInfo.100.

#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>

#include <string>

#include "base/text.h"
#include "shader_model/ir/spirv/translation.h"

namespace tilecast::shader {
namespace {

uint32_t file_named(Translation& t, Id name) {
  const auto [entry, added] = t.source_files.try_emplace(name, t.module.source_files.size());
  if (added) {
    t.builder.charge(t.strings[name].size());
    t.module.source_files.push_back({std::string(t.strings[name]), ""});
  }
  return entry->second;
}

void append_source(Translation& t, uint32_t file, std::string_view text) {
  // For SPIR-V 1.0, glslang puts its options in comments ahead of the text.
  constexpr std::string_view kEndOfOptions = "#line 1\n";
  const size_t options_end = text.find(kEndOfOptions);
  if (text.starts_with("// OpModuleProcessed") && options_end != std::string_view::npos) {
    text.remove_prefix(options_end + kEndOfOptions.size());
  }
  t.builder.charge(text.size() / sizeof(uint32_t));
  if (file < t.module.source_files.size()) t.module.source_files[file].text += text;
}

void set_line(Translation& t, uint32_t file, uint32_t line) {
  const auto [entry, added] =
      t.source_lines.try_emplace(uint64_t{file} << 32 | line, t.module.source_lines.size());
  if (added) t.module.source_lines.push_back({file, line});
  t.builder.origin().source = entry->second;
}

void translate_debug_info(Translation& t, Words words) {
  const uint32_t first = kFirstExtendedOperand;
  switch (words[4]) {
    case NonSemanticShaderDebugInfo100DebugSource:
      t.last_source_file = file_named(t, words[first]);
      t.source_files[words[2]] = t.last_source_file;
      if (words.size() > first + 1) {
        t.module.source_files[t.last_source_file].text.clear();
        append_source(t, t.last_source_file, t.strings[words[first + 1]]);
      }
      break;
    case NonSemanticShaderDebugInfo100DebugSourceContinued:
      append_source(t, t.last_source_file, t.strings[words[first]]);
      break;
    case NonSemanticShaderDebugInfo100DebugLine:
      set_line(t, file_named(t, words[first]), t.constant(words[first + 1]));
      break;
    default: break;
  }
}

}  // namespace

bool translate_debug(Translation& t, Words words) {
  // Newer than Debian 12's headers, and only for instruction sets without meaning.
  constexpr auto kExtInstWithForwardRefs = static_cast<spv::Op>(4433);
  if (words.op() == kExtInstWithForwardRefs) return true;
  switch (words.op()) {
    case spv::Op::OpExtInstImport:
      if (words.text(2) == "GLSL.std.450") t.glsl_set = words[1];
      [[fallthrough]];
    case spv::Op::OpString: t.strings[words[1]] = words.text(2); return true;
    case spv::Op::OpSource:
      if (words.size() > 3) {
        t.last_source_file = file_named(t, words[3]);
        append_source(t, t.last_source_file, words.text(4));
      }
      return true;
    case spv::Op::OpSourceContinued:
      append_source(t, t.last_source_file, words.text(1));
      return true;
    case spv::Op::OpLine: set_line(t, file_named(t, words[1]), words[2]); return true;
    case spv::Op::OpNoLine: t.builder.origin().source = 0; return true;
    case spv::Op::OpExtInst: {
      const std::string_view set = t.strings[words[3]];
      if (set == "NonSemantic.Shader.DebugInfo.100") {
        translate_debug_info(t, words);
      } else if (!set.starts_with("NonSemantic.") && !set.starts_with("OpenCL.DebugInfo")) {
        unsupported("the instruction set " + printable(set.substr(0, 80)));
      }
      return true;
    }
    default: return false;
  }
}

}  // namespace tilecast::shader
