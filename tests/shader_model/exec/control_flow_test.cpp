#include <fmt/core.h>
#include <gtest/gtest.h>

#include <random>

#include "tests/shader_model/exec/twin.h"

namespace tilecast::shader {
namespace {

TEST(AgainstLavapipe, LoopsThatLanesLeaveAtDifferentTimes) {
  expect_as_lavapipe({.statements = R"(
    uint n = u.x % 200u + 1u, steps = 0;
    while (n != 1u) { n = n % 2u == 0u ? n / 2u : 3u * n + 1u; ++steps; }
    uint older = 0, newer = 1;
    for (uint trip = 0; trip < v.x % 20u; ++trip) { uint kept = older; older = newer; newer = kept; }
    uint last = 0, count = 0;
    do { last = last * 747796405u + w.x >> 3; } while (++count < 40u && (last & 3u) != 0u);
    float sum = 0;
    for (int x = 0; x < 4; ++x) [[dont_unroll]] for (int y = 0; y <= x; ++y) sum += a[x] * b[y];)",
                      .results = {"steps", "uvec2(older, newer)", "uvec2(last, count)", "sum"}});
}

TEST(AgainstLavapipe, CallsWithEarlyReturnsAndOutParameters) {
  expect_as_lavapipe(
      {.declarations = R"(
    struct Hit { vec3 at; int steps; };
    int calls = 0;
    bool march(vec3 from, inout Hit hit, out float rest[2]) {
      ++calls;
      rest = float[](0, from.x);
      for (hit.steps = 0; hit.steps < 50; ++hit.steps) {
        hit.at += from;
        if (hit.at.x > 9) return true;
        if (hit.at.y < -9) { rest[0] = hit.at.z; return false; }
      }
      return hit.at.z > 0;
    })",
       .statements = R"(
    Hit hit = Hit(b.xyz, 0);
    float rest[2];
    bool found = march(a.xyz, hit, rest) && march(c.xyz, hit, rest);)",
       .results = {"found", "hit.at", "hit.steps", "vec2(rest[0], rest[1])", "calls"}});
}

// Nested statements on the unsigned variables x.x to x.w and the array y.
class RandomProgram {
 public:
  explicit RandomProgram(uint32_t seed) : random_(seed) {}

  std::string function(const std::string& name) {
    return fmt::format(
        "uvec4 {}(uvec4 x) {{ uint y[20]; for (int n = 0; n < 20; ++n) y[n] = n;\n"
        "{} return x + y[x.x % 20u]; }}\n",
        name, block(kDepth, false));
  }

 private:
  static constexpr int kDepth = 4;

  uint32_t below(uint32_t limit) { return random_() % limit; }
  std::string variable() { return fmt::format("x.{}", "xyzw"[below(4)]); }

  std::string condition() {
    if (below(5) == 0) return fmt::format("words[{}].x % 2u == 0u", below(9));
    const std::string subject = variable();
    return fmt::format("({} >> {}) % 3u == 0u", subject, below(20));
  }

  std::string block(int depth, bool in_loop) {
    std::string text;
    for (uint32_t count = 1 + below(3); count > 0; --count) text += statement(depth, in_loop);
    return text;
  }

  std::string loop(int depth) {
    const std::string counter = fmt::format("n{}", depth);
    const std::string trips = below(2) == 0 ? "3u" : variable() + " % 4u";
    const std::string body = fmt::format("x.w += {}; {}", counter, block(depth - 1, true));
    if (below(3) == 0) {
      return fmt::format("{{ uint {0} = 0; do {{ {1} }} while (++{0} < {2}); }}\n", counter, body,
                         trips);
    }
    return fmt::format("for (uint {0} = 0; {0} < {2}; ++{0}) {{ {1} }}\n", counter, body, trips);
  }

  std::string statement(int depth, bool in_loop) {
    const std::string target = variable();
    const std::string source = variable();
    const std::string test = condition();
    const auto inner = [&] { return block(depth - 1, in_loop); };
    switch (below(depth > 0 ? 10 : 5)) {
      case 0:
        return fmt::format("{0} = {0} * 747796405u + {1};\n", target, source);
      case 1:
        return fmt::format("x = x.yzwx; y[{} % 20u] += {};\n", target, source);
      case 2:
        return fmt::format("{} ^= y[{} % 20u] * 2654435761u;\n", target, source);
      case 3:
        return fmt::format("if ({}) {};\n", test, in_loop ? "continue" : "x.y += 99u");
      case 4:
        return fmt::format("if ({}) {};\n", test, in_loop && below(3) > 0 ? "break" : "return x");
      case 5:
        return fmt::format("if ({}) {{ {} }}\n", test, inner());
      case 6: {
        const std::string first = inner();
        return fmt::format("if ({}) {{ {} }} else {{ {} }}\n", test, first, inner());
      }
      case 7: {
        const std::string first = block(depth - 1, false);
        return fmt::format(
            "switch ({} % 5u) {{ case 0: case 3: {} case 1: x.z += 7u; break; "
            "default: {} }}\n",
            source, first, inner());
      }
      default:
        return loop(depth);
    }
  }

  std::mt19937 random_;
};

TEST(AgainstLavapipe, RandomControlFlow) {
  constexpr uint32_t kShaders = 8;
  for (uint32_t seed = 0; seed < kShaders; ++seed) {
    RandomProgram program(seed);
    TwinShader shader{.results = {"f(u)", "g(v)"}};
    shader.declarations = program.function("f");
    shader.declarations += program.function("g");
    SCOPED_TRACE(shader.declarations);
    expect_as_lavapipe(shader);
  }
}

}  // namespace
}  // namespace tilecast::shader
