#include "shader_model/glsl/glsl.h"

#include <gmock/gmock.h>

#include "base/error.h"
#include "base/files.h"

namespace tilecast::shader {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr std::string_view kEmptyShader = "#version 450\nvoid main() {}\n";

std::string_view bytes_of(const Spirv& spirv) {
  return {reinterpret_cast<const char*>(spirv.data()), spirv.size() * sizeof(uint32_t)};
}

TEST(Glsl, NamesTheLineOfAnError) {
  EXPECT_THAT([] { compile_glsl("#version 450\nvoid main() {\n  x = 1;\n}", Stage::kVertex); },
              ThrowsMessage<InputError>(HasSubstr("shader:3: 'x' : undeclared")));
}

TEST(Glsl, TakesIncludesAndDefinesFromAFileSavedOnWindows) {
  const TemporaryFolder folder;
  const TemporaryFolder library;
  write_file(folder.path() / "near.h", "\xEF\xBB\xBF#define NEAR 1.0\r\n");
  write_file(library.path() / "far.h", "#define FAR 2.0\n");
  write_file(folder.path() / "a.VERT.glsl",
             "\xEF\xBB\xBF#version 450\r\n#include \"near.h\"\r\n#include \"far.h\"\r\n"
             "void main() { gl_Position = vec4(NEAR, FAR, GIVEN, FLAG); }\r\n");
  GlslOptions options{.include_folders = {library.path()}, .defines = {"GIVEN=3.0", "FLAG"}};
  EXPECT_FALSE(load_shader(folder.path() / "a.VERT.glsl", options).empty());
  options.include_folders.clear();
  EXPECT_THAT([&] { load_shader(folder.path() / "a.VERT.glsl", options); },
              ThrowsMessage<InputError>(HasSubstr("far.h")));
}

TEST(Glsl, AcceptsAShaderWrittenForOpenGlEs) {
  EXPECT_FALSE(compile_glsl("#version 310 es\nprecision mediump float;\nuniform vec4 tint;\n"
                            "in vec2 uv; out vec4 colour; uniform sampler2D image;\n"
                            "void main() { colour = tint * texture(image, uv); }",
                            Stage::kFragment)
                   .empty());
}

TEST(Glsl, RefusesAFileThatIncludesItself) {
  const TemporaryFolder folder;
  write_file(folder.path() / "loop.h", "#include \"loop.h\"\n");
  write_file(folder.path() / "a.comp", "#version 450\n#include \"loop.h\"\nvoid main() {}\n");
  EXPECT_THROW(load_shader(folder.path() / "a.comp"), InputError);
}

TEST(Glsl, SaysWhyAHeaderWasRefused) {
  const TemporaryFolder folder;
  write_file(folder.path() / "wide.h", std::string_view("\xFF\xFE/\0/\0", 6));
  write_file(folder.path() / "a.comp", "#version 450\n#include \"wide.h\"\nvoid main() {}\n");
  EXPECT_THAT([&] { load_shader(folder.path() / "a.comp"); },
              ThrowsMessage<InputError>(HasSubstr("wide.h is not UTF-8")));
}

TEST(Glsl, RefusesAnExpressionThatWouldOverflowTheCompilersStack) {
  const auto compiling_sum = [](int terms) {
    std::string source = "#version 450\nshared float x; void main() { x = x";
    for (int i = 1; i < terms; ++i) source += " + max(x, -1)";
    return [source] { compile_glsl(source + "; }", Stage::kCompute); };
  };
  EXPECT_NO_THROW(compiling_sum(1990)());
  EXPECT_THAT(compiling_sum(200'000), ThrowsMessage<InputError>(HasSubstr("2000 operators")));
}

TEST(Glsl, AsksForTheStageOfAnUnknownExtension) {
  const TemporaryFolder folder;
  write_file(folder.path() / "a.txt", kEmptyShader);
  EXPECT_THAT([&] { load_shader(folder.path() / "a.txt"); },
              ThrowsMessage<InputError>(HasSubstr("cannot tell the stage")));
  EXPECT_FALSE(load_shader(folder.path() / "a.txt", {.stage = Stage::kCompute}).empty());
}

TEST(Glsl, ValidatesSpirv) {
  const TemporaryFolder folder;
  Spirv spirv = compile_glsl(kEmptyShader, Stage::kCompute);
  write_file(folder.path() / "a.spv", bytes_of(spirv));
  EXPECT_EQ(load_shader(folder.path() / "a.spv"), spirv);
  spirv.pop_back();
  write_file(folder.path() / "a.spv", bytes_of(spirv));
  EXPECT_THAT([&] { load_shader(folder.path() / "a.spv"); },
              ThrowsMessage<InputError>(HasSubstr("is not valid SPIR-V")));
}

}  // namespace
}  // namespace tilecast::shader
