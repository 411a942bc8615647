#include <gmock/gmock.h>

#include <random>

#include "base/error.h"
#include "base/files.h"
#include "gpu/presets.h"
#include "shader_model/skeleton/search/layouts.h"
#include "shader_model/skeleton/search/projection.h"

namespace tilecast::skeleton {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;

std::vector<ArrayTransfer> transfers_of(std::string_view text) {
  return find_transfers(parse_skeleton(text, "s"));
}

std::string error_of(std::string_view text) {
  try {
    transfers_of(text);
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

TEST(SkeletonLanguage, ErrorsNameTheirLineAndColumn) {
  const std::string head = "float a[8]\nparallel for i in 0..8 {\n";
  EXPECT_EQ(error_of(head + "  a[i] = 1 +\n}"), "s:4:1: expected a value, found '}'");
  EXPECT_EQ(error_of(head + "  a[i] = $"), "s:3:10: unexpected '$'");
  EXPECT_EQ(error_of(head + "  a[i] = 1"), "s:3:11: expected a statement or '}', found the end");
  EXPECT_THAT(error_of(head + "  a[i] = sqr(2) }"),
              HasSubstr("s:3:10: 'sqr' is not a function (did you mean 'sqrt'"));
  EXPECT_THAT(error_of(head + "  a[j] = 1 }"), HasSubstr("s:3:5: 'j' is not declared"));
  EXPECT_THAT(error_of(head + "  a[i][i] = 1 }"), HasSubstr("s:3:3: 'a' takes 1 indices"));
  EXPECT_THAT(error_of(head + "  a[0.5] = 1 }"), HasSubstr("s:3:5: an integer is needed"));
  EXPECT_THAT(error_of(head + "  i = 1 }"), HasSubstr("s:3:3: only a variable"));
  EXPECT_THAT(error_of(head + "  a[i + 1] = 1 }"),
              HasSubstr("s:3:3: index 1 of 'a' runs from 1 to 8"));
  EXPECT_THAT(error_of(head + "  a[0] = a[0] + 1 }"), HasSubstr("s:3:3: several iterations"));
  EXPECT_THAT(error_of(head + "  a[0] += a[i] }"), HasSubstr("iterations meet in 'a'"));
  EXPECT_THAT(error_of(head + "a[i] = " + std::string(5000, '(')), HasSubstr("200 deep"));
  EXPECT_THAT(error_of(""), HasSubstr("s:1:1: expected a 'parallel for' loop"));
}

TEST(SkeletonLanguage, CountsLinesAndColumnsPastComments) {
  EXPECT_EQ(error_of("# a\r\nfloat a[8];\r\nparallel for i in 0..8 { a[i] = ) }\r\n"),
            "s:3:33: expected a value, found ')'");
}

TEST(SkeletonLanguage, DamagedTextIsRefusedOrCompiles) {
  std::minstd_rand random(1);
  int accepted = 0;
  for (const std::string name : {"matrix_multiply", "stencil", "sparse_gather"}) {
    const std::string whole = read_file("examples/skeletons/" + name + ".skel");
    const size_t start = whole.find("const");
    for (int round = 0; round < 200; ++round) {
      std::string text = whole.substr(start);
      text[random() % text.size()] = text[random() % text.size()];
      if (error_of(text) != "no error") continue;
      const Skeleton skeleton = parse_skeleton(text, name);
      const Nest& nest = skeleton.nests[0];
      const auto kernel =
          emit_kernel({skeleton, nest, find_uses(skeleton, nest), {.threads = {64, 1}}});
      if (!kernel) continue;
      EXPECT_NO_THROW(compile_glsl(kernel->glsl, shader::Stage::kCompute)) << text;
      ++accepted;
    }
  }
  EXPECT_GT(accepted, 10);
}

TEST(SkeletonLanguage, AnArrayHasAtMostEightDimensions) {
  EXPECT_EQ(error_of("float a[1][1][1][1][1][1][1][1][2]"), "s:1:7: more than 8 dimensions");
}

TEST(SkeletonLanguage, EmptyLoopsAreDroppedRatherThanUnrolled) {
  std::string text = "float x[8] parallel for t in 0..8 { x[t] = 1";
  for (char name = 'a'; name <= 'o'; ++name)
    text.append(" for ").append(1, name).append(" in 0..9 {");
  const Skeleton skeleton = parse_skeleton(text.append(16, '}'), "s");
  EXPECT_EQ(skeleton.nests[0].body.size(), 1);
}

TEST(SkeletonTransfers, OnlyWhatIsNeededMoves) {
  EXPECT_THAT(transfers_of(R"(
      float input[1000]  float middle[100]  resident float scale[100]  float output[100]  float idle[5]
      parallel for i in 0..100 { middle[i] = input[i + 10] * scale[i] }
      parallel for i in 0..50 { output[2 * i] = middle[i] })"),
              ElementsAre(FieldsAre("input", 400, 0), FieldsAre("middle", 0, 400),
                          FieldsAre("output", 396, 396)));
}

TEST(SkeletonTransfers, ASumNeedsItsStartUnlessTheNestSetsIt) {
  const std::string head = "float c[64] parallel for i in 0..64 { ";
  EXPECT_THAT(transfers_of(head + "for k in 0..9 { c[i] += k } }"),
              ElementsAre(FieldsAre("c", 256, 256)));
  EXPECT_THAT(transfers_of(head + "c[i] = 0 for k in 0..9 { c[i] += k } }"),
              ElementsAre(FieldsAre("c", 0, 256)));
}

TEST(SkeletonSearch, RunsNeighbouringThreadsAlongRowsAndRepeatsKernels) {
  const Skeleton skeleton = parse_skeleton(R"(
      float a[512][512]  float b[512][512]
      for step in 0..10 { parallel for x in 0..512 { parallel for y in 0..512 { b[y][x] = a[y][x] } } })",
                                           "s");
  const Projection projection =
      project(skeleton, load_gpu("adreno-750"), {.layouts = 40, .listed = 3});
  const NestProjection& found = projection.nests[0];
  EXPECT_EQ(found.scored, 40);
  ASSERT_EQ(found.best.size(), 3);
  EXPECT_EQ(describe_order(found.best[0].layout, skeleton.nests[0]), "x, y");
  EXPECT_DOUBLE_EQ(projection.kernel_ms, 10 * found.best[0].time_ms);
}

}  // namespace
}  // namespace tilecast::skeleton
