// Frames and shaders that ask for too much.
#include "tests/capture/file/forgery.h"
#include "tests/cli/limits/capped.h"

namespace tilecast::report_test {
namespace {

constexpr const char* kEndlessLoop = "while (uv.x > -1) x = sin(x);";
constexpr const char* kRunsTooLong = "does not end within the instruction limit";

class FrameLimits : public Capped {
 protected:
  FrameLimits() { sketch.main_pass(); }

  void expect_refused(const std::string& cause) const {
    save(sketch);
    expect_refusal(tilecast("estimate frame.tcap"), cause);
  }

  std::vector<Draw>& draws() { return sketch.frame.passes.back().draws; }

  Sketch sketch{64, 64};
};

TEST_F(FrameLimits, AVertexShaderThatNeverEnds) {
  sketch.draw({.vertex_code = fmt::format("float x = uv.y; {} gl_Position.z = x;", kEndlessLoop)});
  expect_refused(kRunsTooLong);
}

TEST_F(FrameLimits, AFragmentShaderThatNeverEndsAheadOfADiscard) {
  sketch.draw({.shader = fmt::format("float x = uv.y; {} if (x > 0) discard;", kEndlessLoop)});
  expect_refused(kRunsTooLong);
}

TEST_F(FrameLimits, AShaderThatNeverEndsInEachOfManyDraws) {
  const std::string shader = fmt::format("float x = uv.y; {} colour = vec4(x);", kEndlessLoop);
  for (int i = 0; i < 2000; ++i) sketch.draw({.depth = 1.0F / (i + 2), .shader = shader});
  expect_refused(kRunsTooLong);
}

TEST_F(FrameLimits, AKernelThatNeverEnds) {
  write("endless.comp", R"(#version 450
    layout(local_size_x = 64) in;
    layout(binding = 0) buffer Values { float values[]; };
    void main() {
      float x = gl_GlobalInvocationID.x;
      while (x > -2) x = sin(x);
      values[gl_GlobalInvocationID.x] = x;
    })");
  expect_refusal(tilecast("kernel endless.comp --groups 65535"), kRunsTooLong);
}

TEST_F(FrameLimits, AZipBomb) {
  write("bomb.tcap", Forgery().with_gibibytes(17));
  expect_refusal(tilecast("estimate bomb.tcap"), "unpacked bytes in a frame are past the limit");
}

TEST_F(FrameLimits, AZipBombBelowTheLimitGivesAnAnswerOrSaysThatMemoryRanOut) {
  write("bomb.tcap", Forgery().with_gibibytes(15));
  // Room is reserved for the one blob that is read, though little of it is unpacked.
  const Outcome uncapped = run_shell(folder.path(), "tilecast estimate bomb.tcap");
  EXPECT_EQ(uncapped.status, 0) << uncapped.err;
#ifndef TILECAST_ADDRESS_SANITIZER
  expect_refusal(tilecast("estimate bomb.tcap"), "out of memory");
#endif
}

TEST_F(FrameLimits, AnAbsurdNumberOfDraws) {
  sketch.draw({});
  draws().resize(250'001);
  expect_refused("draws, dispatches and transfers in a frame are past the limit of 250000");
}

TEST_F(FrameLimits, AnAbsurdNumberOfVertices) {
  sketch.draw({});
  draws()[0].ranges = {{.count = ~0U, .instance_count = ~0U}};
  expect_refused("vertices in a frame are past the limit");
}

TEST_F(FrameLimits, AnAbsurdNumberOfPrimitives) {
  sketch.draw({});
  sketch.frame.states[0].topology = VK_PRIMITIVE_TOPOLOGY_POINT_LIST;
  draws()[0].ranges[0].instance_count = 50'000'000;
  expect_refused("200000000");
}

TEST_F(FrameLimits, AnAbsurdTexture) {
  sketch.texture("vast", 1U << 31, false);
  expect_refused("texels along an image are past the limit");
}

TEST_F(FrameLimits, AnAbsurdRenderTarget) {
  sketch = Sketch(32'768, 32'768);
  sketch.main_pass();
  sketch.draw({});
  expect_refused("past the limit");
}

TEST_F(FrameLimits, AnAbsurdSceneSize) {
  expect_refusal(
      run_shell(folder.path(),
                fmt::format("{} tilecast scene alu -o a.tcap --size 99999x99999", kCaps)),
      "from 1 to 8192");
}

}  // namespace
}  // namespace tilecast::report_test
