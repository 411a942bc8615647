// Inputs that nest too deeply or are too long.
#include "tests/cli/limits/capped.h"

namespace tilecast::report_test {
namespace {

// Enough to overflow the stack of a parser that recurses freely.
constexpr int kDepth = 200'000;

std::string repeated(std::string_view part, int count) {
  std::string text;
  for (int i = 0; i < count; ++i) text += part;
  return text;
}

std::string nested(std::string_view open, std::string_view inside, std::string_view close,
                   int depth = kDepth) {
  return repeated(open, depth).append(inside) + repeated(close, depth);
}

std::string kernel_with(std::string_view declarations, std::string_view body) {
  return fmt::format(
      "#version 450\nlayout(binding = 0) buffer Values {{ float x; }};\n{}\nvoid main() {{ {} }}",
      declarations, body);
}

class TextLimits : public Capped {
 protected:
  TextLimits() { save_plain_frame(); }

  void expect_each_toml_reader_to_refuse(const std::string& text, const std::string& cause) const {
    write("a.toml", text);
    for (const char* command :
         {"estimate frame.tcap --gpu", "check frame.tcap --budget", "kernel"}) {
      SCOPED_TRACE(command);
      expect_refusal(tilecast(fmt::format("{} a.toml", command)), cause);
    }
  }
};

TEST_F(TextLimits, DeepTomlValues) {
  expect_each_toml_reader_to_refuse("a = " + nested("[\n", "1", "]\n", 10'000), "depth");
}

TEST_F(TextLimits, DeepTomlKeys) {
  expect_each_toml_reader_to_refuse(repeated("a.", kDepth) + "a = 1", "at most 65536 bytes");
}

TEST_F(TextLimits, DeepGltfJson) {
  write("a.gltf",
        R"({"asset": {"version": "2.0"}, "extras": )" + std::string(size_t{64} << 20, '['));
  expect_refusal(tilecast("estimate a.gltf"), "more than 64 deep");
}

TEST_F(TextLimits, ADeepGltfNodeTreeIsWalkedToItsEnd) {
  constexpr int kNodes = 20'000;
  std::string nodes;
  for (int i = 1; i < kNodes; ++i) nodes += fmt::format(R"({{"children": [{}]}},)", i);
  write("a.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [)" +
                      nodes + R"({"children": [0]}]})");
  expect_refusal(tilecast("estimate a.gltf"), "its own ancestor");
}

TEST_F(TextLimits, DeepSkeletons) {
  const auto project = [&](const std::string& statement) {
    write("a.skel", "float A[8]\nparallel for i in 0..8 {\n" + statement + "\n}");
    return tilecast("project a.skel");
  };
  expect_refusal(project("A[i] = " + nested("(", "1", ")", 5000)), "deep");
  expect_refusal(project("A[i] = " + repeated("1 + ", 5000) + "1"), "deep");
  expect_refusal(project(nested("if i > 0 {\n", "A[i] = 1", "\n}", 1000)), "deep");
  expect_refusal(project("A[i] = " + nested("(", "1", ")")), "20000");
}

TEST_F(TextLimits, DeepShaders) {
  const auto price = [&](const std::string& source) {
    write("a.comp", source);
    return tilecast("shader a.comp");
  };
  std::string calls = "void f0() { x += 1; }\n";
  for (int i = 1; i <= 100; ++i) {
    calls += fmt::format("void f{}() {{ f{}(); }}\n", i, i - 1);
  }
  expect_refusal(price(kernel_with(calls, "f100();")), "calls recurse or nest too deeply");
  expect_refusal(price(kernel_with("", nested("while (x > 0) {", "x -= 1;", "}", 100))),
                 "loops nest too deeply");
  expect_refusal(price(kernel_with("shared float a" + repeated("[1]", 100) + ";",
                                   "a" + repeated("[0]", 100) + " = x;")),
                 "types nest too deeply");
  expect_refusal(price(kernel_with("", "x = " + nested("(", "x", ")") + ";")), "memory exhausted");
  for (const std::string& chain : {repeated("x + ", kDepth) + "x", "x" + repeated(".x", kDepth),
                                   nested("(", "x", repeated(" + x", 1000) + ")", 200)}) {
    expect_refusal(price(kernel_with("", "x = " + chain + ";")), "2000 operators");
  }
}

TEST_F(TextLimits, HugeFiles) {
  const std::pair<const char*, const char*> readers[] = {{"estimate frame.tcap --gpu", "a.toml"},
                                                         {"check frame.tcap --budget", "a.toml"},
                                                         {"kernel", "a.toml"},
                                                         {"fit -o fitted.toml", "a.csv"},
                                                         {"project", "a.skel"},
                                                         {"shader", "a.comp"}};
  for (const auto& [command, name] : readers) {
    SCOPED_TRACE(command);
    write(name, "");
    resize_file(folder.path() / name, (uintmax_t{16} << 20) + 1);
    expect_refusal(tilecast(fmt::format("{} {}", command, name)), "the limit of 16 MiB");
  }
  write("a.gltf", "");
  resize_file(folder.path() / "a.gltf", (uintmax_t{1} << 30) + 1);
  expect_refusal(tilecast("estimate a.gltf"), "the limit of 1 GiB");
}

}  // namespace
}  // namespace tilecast::report_test
