#include "report/advice/advice.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "report/advice/rule.h"
#include "tests/report/decisions/priced.h"

namespace tilecast::report_test {
namespace {

using report::Finding;

// One frame with the fault, and the same without.
struct Fault {
  std::string_view rule;
  std::string_view named;  // in the finding's objects
  void (*build)(Sketch&, bool faulty);
  std::string_view gpu = "mali-g610";
};

void PrintTo(const Fault& fault, std::ostream* out) { *out << fault.rule; }

constexpr std::array<float, 4> kMiddle = {0.2F, 0.2F, 0.8F, 0.8F};
// Two taps, so that it cannot become a subpass.
constexpr const char* kBlur = "colour = texture(image, uv) + texture(image, uv + 0.01);";

void show(Sketch& s, ImageId image, const char* shader = kBlur) {
  s.pass("show", {{s.screen, kNoLoad}});
  s.draw({.shader = shader, .texture = image});
}

void off_screen_target(Sketch& s, ImageId image) {
  s.pass("scene", {{image}});
  s.draw({});
  show(s, image);
}

void textured(Sketch& s, const Patch& patch) {
  s.main_pass();
  s.draw(patch);
}

std::vector<Fault> pass_faults() {
  return {
      {"unread-store", "'depth'",
       [](Sketch& s, bool faulty) {
         s.pass("main", {{s.screen}, {s.depth, kClear, faulty ? kStore : kNoStore}});
         s.draw({});
       }},
      {"needless-load", "'screen'",
       [](Sketch& s, bool faulty) {
         s.pass("main", {{s.screen, kLoad}});
         s.draw({.box = faulty ? Patch().box : kMiddle});
       }},
      {"lost-compression", "'hdr'",
       [](Sketch& s, bool faulty) {
         const ImageId image = s.target("hdr");
         if (faulty) s.frame.images[image].usage |= VK_IMAGE_USAGE_STORAGE_BIT;
         off_screen_target(s, image);
         s.frame.passes[0].attachments[0].after_pass = s.frame.views.back().mips[0];
       }},
      {"half-float-target", "'hdr'",
       [](Sketch& s, bool faulty) {
         off_screen_target(s, s.target("hdr", faulty ? VK_FORMAT_R16G16B16A16_SFLOAT
                                                     : VK_FORMAT_B10G11R11_UFLOAT_PACK32));
       }},
      {"full-float-target", "'hdr'",
       [](Sketch& s, bool faulty) {
         off_screen_target(s, s.target("hdr", faulty ? VK_FORMAT_R32G32B32A32_SFLOAT
                                                     : VK_FORMAT_R16G16B16A16_SFLOAT));
       }},
      {"many-samples", "'samples'",
       [](Sketch& s, bool faulty) {
         s.pass("main",
                {{s.target("samples", VK_FORMAT_R8G8B8A8_UNORM, faulty ? 16 : 4), kClear, kNoStore},
                 {s.screen, kNoLoad}});
         s.draw({});
       }},
      {"unused-pass", "'mirror'",
       [](Sketch& s, bool faulty) {
         const ImageId image = s.target("reflection");
         s.pass("mirror", {{image}});
         s.draw({.shader = kCostly});
         show(s, image, faulty ? kFlat : kBlur);
       }},
      {"separate-clear", "clear screen",
       [](Sketch& s, bool faulty) {
         if (faulty) s.transfer(TransferKind::kClear, kNone, s.screen);
         s.pass("main", {{s.screen, faulty ? kLoad : kClear}});
         s.draw({.box = kMiddle});
       }},
      {"separate-copy", "resolve to screen",
       [](Sketch& s, bool faulty) {
         const ImageId samples = s.target("samples", VK_FORMAT_R8G8B8A8_UNORM, 4);
         s.pass("main",
                faulty ? std::vector<Target>{{samples}}
                       : std::vector<Target>{{samples, kClear, kNoStore}, {s.screen, kNoLoad}});
         s.draw({});
         if (faulty) s.transfer(TransferKind::kResolve, samples, s.screen);
       }},
      {"split-pass", "2 render passes",
       [](Sketch& s, bool faulty) {
         s.pass("world", {{s.screen}});
         s.draw({});
         if (faulty) s.upload();
         if (faulty) s.pass("hud", {{s.screen, kLoad}});
         s.draw({.box = kMiddle});
       }},
      {"missed-subpass", "'scene'",
       [](Sketch& s, bool faulty) {
         const ImageId image = s.target("albedo");
         s.pass("scene", {{image}});
         s.draw({});
         show(s, image, faulty ? kTextured : kBlur);
       }},
      {"barrier-bubble", "'main'",
       [](Sketch& s, bool faulty) {
         const ImageId image = s.target("light");
         s.pass("light", {{image}});
         s.draw({.shader = kCostly});
         s.main_pass().dependencies = {{0, VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT,
                                        faulty ? VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT
                                               : VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT}};
         s.draw({.cells = 100, .shader = kBlur, .texture = image});
       }},
      {"depth-prepass", "1 depth-only draw",
       [](Sketch& s, bool faulty) {
         s.main_pass();
         if (faulty) s.draw({.cells = 100, .depth_only = true});
         s.draw({.cells = 100,
                 .compare = faulty ? VK_COMPARE_OP_EQUAL : VK_COMPARE_OP_LESS,
                 .depth_write = !faulty});
       }},
  };
}

std::vector<Fault> draw_faults() {
  return {
      {"duplicate-draws", "'rock'",
       [](Sketch& s, bool faulty) {
         s.main_pass();
         for (int i = 0; i <= int{faulty}; ++i) s.draw({.name = "rock", .cells = 50});
       }},
      {"off-screen-draws", "'rock'",
       [](Sketch& s, bool faulty) {
         s.main_pass();
         s.draw({.name = "rock", .box = {faulty ? 2.0F : 0.0F, 0, 3, 1}, .cells = 150});
       }},
      {"hidden-draws", "'rock'",
       [](Sketch& s, bool faulty) {
         s.main_pass();
         s.draw({.name = "wall", .depth = 0.4F});
         s.draw({.name = "rock", .box = kMiddle, .depth = faulty ? 0.6F : 0.2F, .cells = 80});
       }},
      {"back-to-front", "'sky'",
       [](Sketch& s, bool faulty) {
         const Patch sky{.name = "sky", .depth = 0.9F, .shader = kCostly};
         s.main_pass();
         if (faulty) s.draw(sky);
         s.draw({.box = {0, 0.1F, 1, 1}, .cells = 8});
         if (!faulty) s.draw(sky);
       },
       "videocore-vii"},
      {"tiny-triangles", "'statue'",
       [](Sketch& s, bool faulty) {
         s.main_pass();
         s.draw({.name = "statue", .box = kMiddle, .cells = faulty ? 200U : 40U});
       }},
      {"vertex-reuse", "'terrain'",
       [](Sketch& s, bool faulty) {
         s.main_pass();
         s.draw({.name = "terrain", .cells = 14, .shuffled = faulty});
         s.frame.passes[0].draws[0].ranges[0].instance_count = 200;
         s.frame.states[0].raster.cull_mode = VK_CULL_MODE_FRONT_AND_BACK;
       },
       "adreno-750"},
      {"small-draws", "'glyph'",
       [](Sketch& s, bool faulty) {
         s.main_pass();
         for (int i = 0; i < (faulty ? 200 : 5); ++i)
           s.draw({.name = "glyph", .box = {i / 200.0F, 0, (i + 1) / 200.0F, 0.1F}});
       },
       "adreno-750"},
  };
}

std::vector<Fault> shading_faults() {
  return {
      {"late-depth", "'water'",
       [](Sketch& s, bool faulty) {
         s.main_pass();
         s.draw({.box = {0, 0.1F, 1, 1}, .depth = 0.2F});
         s.draw(
             {.name = "water",
              .shader = std::string(kCostly) + (faulty ? "gl_FragDepth = 0.5 + uv.x / 9;" : "")});
       }},
      {"idle-discard", "'wall'",
       [](Sketch& s, bool faulty) {
         s.main_pass();
         s.draw({.name = "wall",
                 .shader = fmt::format("{} if (uv.x > {}) discard;", kCostly, faulty ? 2 : 0.5)});
         s.draw({.box = {0, 0.1F, 1, 1}, .depth = 0.2F});
       }},
      {"unordered-depth-write", "'glass'",
       [](Sketch& s, bool faulty) {
         s = Sketch(1024, 512);  // enough bins to be sorted into
         s.main_pass();
         s.draw({.name = "glass", .box = {0, 0, 0.1F, 0.1F}, .blend = true, .depth_write = faulty});
         for (int i = 9; i > 2; --i) s.draw({.depth = i / 10.0F, .shader = kCostly});
       },
       "adreno-618"},
      {"full-precision", "'lit'",
       [](Sketch& s, bool faulty) {
         textured(s,
                  {.name = "lit", .shader = faulty ? kCostly : std::string("mediump ") + kCostly});
       }},
      {"register-pressure", "'skin'",
       [](Sketch& s, bool faulty) {
         textured(s, {.name = "skin",
                      .shader = fmt::format(
                          "const int n = {}; vec4 v[n]; for (int i = 0; i < n; ++i) v[i] = "
                          "sin(uv.xyxy * vec4(i, i + 50, i + 100, i + 150));"
                          "for (int k = 0; k < int(uv.x + 3); ++k) for (int i = 0; i < n; ++i) "
                          "v[i] = v[i] * v[(i + 1) % n] + 0.1;"
                          "colour = vec4(0); for (int i = 0; i < n; ++i) colour += v[i];",
                          faulty ? 30 : 3)});
       }},
      {"workgroup-size", "shader0",
       [](Sketch& s, bool faulty) {
         s.dispatch(faulty ? 1 : 64, faulty ? 64000 : 1000, s.screen);
       }},
      {"no-mipmaps", "'gravel'",
       [](Sketch& s, bool faulty) {
         textured(s, {.shader = kTextured, .texture = s.texture("gravel", 2048, !faulty)});
       }},
      {"uncompressed-textures", "'gravel'",
       [](Sketch& s, bool faulty) {
         textured(s, {.shader = kTextured,
                      .texture = s.texture(
                          "gravel", 512, true,
                          faulty ? VK_FORMAT_R8G8B8A8_UNORM : VK_FORMAT_ETC2_R8G8B8_UNORM_BLOCK)});
       }},
      {"anisotropy", "'road'",
       [](Sketch& s, bool faulty) {
         textured(s, {.shader = "colour = texture(image, uv * vec2(1, 8));",
                      .texture = s.texture("road", 512, true),
                      .anisotropy = faulty ? 16.0F : 1.0F});
       }},
  };
}

std::vector<Fault> all_faults() {
  std::vector<Fault> faults;
  for (const auto& some : {pass_faults(), draw_faults(), shading_faults()})
    faults.insert(faults.end(), some.begin(), some.end());
  return faults;
}

std::optional<Finding> finding_of(const Sketch& sketch, const Fault& fault) {
  Priced priced(sketch, {}, fault.gpu);
  const std::vector<Finding> findings = report::advise(priced.frame(), priced.cache);
  const auto found = std::ranges::find(findings, fault.rule, &Finding::rule);
  return found == findings.end() ? std::nullopt : std::optional(*found);
}

class AdviceRule : public testing::TestWithParam<Fault> {};

TEST_P(AdviceRule, FiresOnTheFaultAndItsWhatIfSavesAsMuch) {
  Sketch sketch;
  GetParam().build(sketch, true);
  const std::optional<Finding> finding = finding_of(sketch, GetParam());
  ASSERT_TRUE(finding);
  EXPECT_THAT(finding->objects, testing::HasSubstr(GetParam().named));
  if (!finding->what_if) return;
  const double before_ms = Priced(sketch, {}, GetParam().gpu).estimate.time_ms;
  const double after_ms =
      Priced(sketch, {to_string(*finding->what_if)}, GetParam().gpu).estimate.time_ms;
  EXPECT_NEAR(before_ms - after_ms, finding->saved_ms, 0.03 * before_ms);
}

TEST_P(AdviceRule, IsSilentOnceItIsFixed) {
  Sketch sketch;
  GetParam().build(sketch, false);
  EXPECT_FALSE(finding_of(sketch, GetParam()));
}

TEST_P(AdviceRule, TheBestFindingIsTheSameWhenOthersAreNotPriced) {
  Sketch sketch;
  GetParam().build(sketch, true);
  Priced priced(sketch, {}, GetParam().gpu);
  EXPECT_EQ(report::advise(priced.frame(), priced.cache, 1).at(0).saved_ms,
            report::advise(priced.frame(), priced.cache).at(0).saved_ms);
}

INSTANTIATE_TEST_SUITE_P(All, AdviceRule, testing::ValuesIn(all_faults()));

TEST(Advice, EveryRuleIsTested) {
  std::set<std::string_view> untested;
  for (const report::Rule* rule : report::all_rules()) untested.insert(rule->name);
  for (const Fault& fault : all_faults()) untested.erase(fault.rule);
  EXPECT_THAT(untested, testing::IsEmpty());
}

TEST(Advice, ACleanFrameGetsNone) {
  Sketch sketch;
  sketch.main_pass();
  sketch.draw({});
  Priced priced(sketch);
  EXPECT_THAT(report::advise(priced.frame(), priced.cache), testing::IsEmpty());
}

TEST(Advice, ADuplicateNeedsTheSamePlaceButNotTheSameData) {
  for (const bool same_place : {true, false}) {
    Sketch sketch;
    sketch.main_pass();
    sketch.draw({.box = {0, 0, 0.5F, 1}, .cells = 64});
    sketch.draw({.box = {same_place ? 0 : 0.5F, 0, same_place ? 0.5F : 1, 1}, .cells = 64});
    sketch.frame.passes[0].draws[1].ranges[0].first_instance = 1;
    EXPECT_EQ(finding_of(sketch, {"duplicate-draws"}).has_value(), same_place);
  }
}

TEST(Advice, ADrawIsNotHiddenByOneThatNeedsItsDepth) {
  Sketch sketch;
  sketch.main_pass();
  sketch.draw({.cells = 60});
  sketch.draw({.cells = 60, .shader = kCostly, .compare = VK_COMPARE_OP_EQUAL});
  EXPECT_FALSE(finding_of(sketch, {"hidden-draws"}));
}

TEST(Advice, AHistoryImageThatTheNextFrameReadsIsNotUnused) {
  Sketch sketch;
  const ImageId written = sketch.target("history a");
  const ImageId read = sketch.target("history b");
  sketch.pass("accumulate", {{written, kNoLoad}});
  sketch.draw({.shader = kCostly});
  show(sketch, read);
  EXPECT_FALSE(finding_of(sketch, {"unused-pass"}));
  EXPECT_FALSE(finding_of(sketch, {"unread-store"}));
}

}  // namespace
}  // namespace tilecast::report_test
