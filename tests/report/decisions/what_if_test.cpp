#include "report/what_if/what_if.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "base/error.h"
#include "base/files.h"
#include "tests/report/decisions/priced.h"

namespace tilecast::report_test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

void expect_same_cost(const Priced& predicted, const Priced& real, double share) {
  EXPECT_NEAR(predicted.estimate.time_ms, real.estimate.time_ms, share * real.estimate.time_ms);
  const double bytes = real.estimate.dram.total_bytes();
  EXPECT_NEAR(predicted.estimate.dram.total_bytes(), bytes, share * bytes);
}

Sketch shadowed_scene(uint32_t width, uint32_t height) {
  Sketch s(width, height);
  const ImageId shadow = s.texture("shadow map", 128, false, VK_FORMAT_D16_UNORM);
  const ImageId lit = s.target("lit");
  s.pass("shadow", {{shadow}});
  s.draw({.name = "caster", .cells = 10, .depth_only = true});
  s.pass("scene", {{lit}, {s.depth, kClear, kNoStore}});
  s.draw({.name = "ground", .cells = 30, .shader = kTextured, .texture = shadow});
  s.draw({.name = "tower", .box = {0.25F, 0, 0.5F, 1}, .depth = 0.2F, .shader = kCostly});
  s.pass("post", {{s.screen, kNoLoad}});
  s.draw({.name = "tone", .shader = kTextured, .texture = lit});
  return s;
}

TEST(WhatIf, ResolutionMatchesDrawingAtThatSizeAndLeavesShadowMaps) {
  const Sketch large = shadowed_scene(512, 256);
  const Priced half(large, {"resolution=0.5"});
  expect_same_cost(half, Priced(shadowed_scene(256, 128)), 1e-6);
  EXPECT_EQ(half.workload.passes[0].area.extent.width, 128);
  expect_same_cost(Priced(large, {"resolution=600x400"}), Priced(shadowed_scene(600, 400)), 1e-6);
  EXPECT_EQ(Priced(large, {"resolution=2@shadow"}).workload.passes[0].area.extent.width, 256);
}

Sketch multisampled_scene(uint32_t samples) {
  Sketch s;
  s.frame.images[s.depth].samples = samples;
  if (samples == 1) {
    s.main_pass();
  } else {
    s.pass("main", {{s.target("samples", VK_FORMAT_R8G8B8A8_UNORM, samples), kClear, kNoStore},
                    {s.depth, kClear, kNoStore},
                    {s.screen, kNoLoad}});
  }
  s.draw({.cells = 37, .shader = kCostly});
  return s;
}

TEST(WhatIf, MsaaMatchesDrawingWithThatManySamples) {
  for (const auto& [from, to] : {std::pair(1, 4), std::pair(4, 1), std::pair(2, 8)}) {
    const Priced predicted(multisampled_scene(from), {fmt::format("msaa={}", to)});
    expect_same_cost(predicted, Priced(multisampled_scene(to)), 1e-6);
    EXPECT_EQ(predicted.workload.passes[0].draws[0].fragments.samples_passed, 512 * 256 * to);
  }
}

Sketch one_draw(const std::string& shader) {
  Sketch s;
  s.main_pass();
  s.draw({.shader = shader});
  return s;
}

TEST(WhatIf, Fp16MatchesAMediumpShader) {
  expect_same_cost(Priced(one_draw(kCostly), {"fp16"}),
                   Priced(one_draw(std::string("mediump ") + kCostly)), 0.05);
}

TEST(WhatIf, AnEditedShaderReplacesOnlyTheTargets) {
  const TemporaryFolder folder;
  const std::string path = folder.path() / "cheap.frag";
  write_file(
      path,
      "#version 450\nlayout(location = 0) out vec4 colour; void main() { colour = vec4(1); }");
  expect_same_cost(Priced(one_draw(kCostly), {"shader=" + path}), Priced(one_draw(kFlat)), 1e-6);
  const Sketch scene = shadowed_scene(64, 32);
  const Workload edited = Priced(scene, {"shader=" + path + "@tower"}).workload;
  EXPECT_EQ(edited.shaders[edited.passes[1].draws[1].fragment.shader].name, "cheap.frag");
  EXPECT_EQ(edited.shaders[edited.passes[1].draws[0].fragment.shader].name, "shader1");
  EXPECT_THAT([&] { Priced(scene, {"shader=" + path}); },
              ThrowsMessage<InputError>(HasSubstr("@TARGET")));
}

Sketch gravel(bool mipmapped, VkFormat format = VK_FORMAT_R8G8B8A8_UNORM) {
  Sketch s(256, 256);
  s.main_pass();
  s.draw({.shader = kTextured, .texture = s.texture("gravel", 1024, mipmapped, format)});
  return s;
}

TEST(WhatIf, TextureEditsComeCloseToTheRealTexture) {
  expect_same_cost(Priced(gravel(false), {"mipmaps"}), Priced(gravel(true)), 0.3);
  expect_same_cost(Priced(gravel(true), {"mipmaps=off"}), Priced(gravel(false)), 0.3);
  expect_same_cost(Priced(gravel(true), {"texture-format=etc2@gravel"}),
                   Priced(gravel(true, VK_FORMAT_ETC2_R8G8B8_UNORM_BLOCK)), 0.05);
}

TEST(WhatIf, FrontToBackMatchesReordering) {
  const auto layers = [](std::initializer_list<int> order) {
    Sketch s;
    s.main_pass();
    for (const int i : order)
      s.draw({.box = {0, 0, 0.25F * i, 1}, .depth = 0.2F * i, .shader = kCostly});
    return s;
  };
  const Priced sorted(layers({1, 2, 3, 4}), {}, "videocore-vii");
  EXPECT_GT(Priced(layers({4, 3, 2, 1}), {}, "videocore-vii").estimate.time_ms,
            2 * sorted.estimate.time_ms);
  expect_same_cost(Priced(layers({4, 3, 2, 1}), {"front-to-back"}, "videocore-vii"), sorted, 0.02);
}

TEST(WhatIf, DroppingADrawUncoversWhatItHid) {
  Sketch s;
  s.main_pass();
  s.draw({.name = "wall", .depth = 0.1F});
  s.draw({.name = "door", .depth = 0.2F});
  s.draw({.name = "garden"});
  const Priced dropped(s, {"drop@0.0", "drop@0.1"});
  ASSERT_EQ(dropped.workload.passes[0].draws.size(), 1);
  EXPECT_EQ(dropped.workload.passes[0].draws[0].name, "garden");
  EXPECT_EQ(dropped.workload.passes[0].draws[0].fragments.samples_passed, 512 * 256);
}

TEST(WhatIf, OnlyUnreadStoresAreDiscardedInARepeatingFrame) {
  Sketch s;
  const ImageId history = s.target("history");
  const ImageId overwritten = s.target("overwritten");
  s.pass("read last frame's", {{s.screen}, {s.depth}});
  s.draw({.shader = kTextured, .texture = history});
  s.pass("write for the next", {{history}, {overwritten}});
  s.draw({});
  s.pass("overwrite", {{overwritten}});
  s.draw({});
  s.pass("read", {{s.screen, kLoad}});
  s.draw({.shader = kTextured, .texture = overwritten});
  std::vector<VkAttachmentStoreOp> stores;
  const Priced edited(s, {"discard-unread-stores"});
  for (const PassWork& pass : edited.workload.passes) {
    for (const AttachmentWork& attachment : pass.attachments) stores.push_back(attachment.store);
  }
  EXPECT_THAT(stores, ElementsAre(kStore, kNoStore, kStore, kNoStore, kStore, kStore));
}

TEST(WhatIf, AClearOnlyPassBecomesALoadOperation) {
  Sketch s;
  s.pass("clear", {{s.screen}, {s.depth}});
  s.pass("main", {{s.screen, kLoad}, {s.depth, kLoad}}).dependencies = {{.after_pass = 0}};
  s.draw({.shader = kCostly});
  const Priced folded(s, {"discard-unread-stores", "fold-clears"});
  ASSERT_EQ(folded.workload.passes.size(), 1);
  EXPECT_EQ(folded.workload.passes[0].dependencies.at(0).after_pass, kNone);
  expect_same_cost(folded, Priced(one_draw(kCostly)), 1e-6);
}

TEST(WhatIf, AClearThatIsSampledStays) {
  Sketch s;
  const ImageId black = s.target("black");
  s.pass("clear", {{black}});
  s.main_pass();
  s.draw({.shader = kTextured, .texture = black});
  EXPECT_EQ(Priced(s, {"fold-clears"}).workload.passes.size(), 2);
}

TEST(WhatIf, MergedPassesCostWhatOnePassDoes) {
  const auto strips = [](bool split) {
    Sketch s;
    if (!split) s.upload();
    s.pass("main", {{s.screen}});
    for (int i = 0; i < 4; ++i) {
      if (split && i == 2) s.upload();
      if (split && i > 0) s.pass("more", {{s.screen, kLoad}});
      s.draw({.box = {0, i / 4.0F, 1, (i + 1) / 4.0F}, .shader = kCostly});
    }
    return s;
  };
  const Priced merged(strips(true), {"merge-passes"});
  ASSERT_EQ(merged.workload.passes.size(), 2);
  EXPECT_EQ(merged.workload.passes[1].subpasses.size(), 1);
  expect_same_cost(merged, Priced(strips(false)), 0.05);
}

TEST(WhatIf, ADepthTestWithoutADepthAttachmentIsNoPrepass) {
  Sketch sketch(64, 64);
  for (const bool depth_only : {true, false}) {
    sketch.pass("no depth", {{sketch.screen}});
    sketch.draw({.depth_only = depth_only});
    sketch.frame.states.back().depth_stencil = {.depth_test = true, .depth_write = true};
  }
  EXPECT_EQ(Priced(sketch, {"drop-prepass"}).workload.passes.size(), 2);
}

TEST(WhatIf, PassesForDifferentViewsAreNotMerged) {
  Sketch sketch(64, 64);
  for (const uint32_t view_mask : {0b01, 0b10}) {
    sketch.pass("eye", {{sketch.screen, kLoad}}).subpasses[0].view_mask = view_mask;
    sketch.draw({});
  }
  EXPECT_EQ(Priced(sketch, {"merge-passes"}).workload.passes.size(), 2);
}

TEST(WhatIf, APassThatReadsItsOwnPixelBecomesASubpass) {
  const Workload merged = Priced(shadowed_scene(512, 256), {"merge-passes"}).workload;
  ASSERT_EQ(merged.passes.size(), 2);
  const PassWork& pass = merged.passes[1];
  EXPECT_THAT(pass.subpasses.at(1).inputs, ElementsAre(0));
  EXPECT_EQ(pass.attachments[0].store, kNoStore);
  EXPECT_EQ(pass.attachments[pass.subpasses[1].colours.at(0)].store, kStore);
}

TEST(WhatIf, TargetsSelectByNumberAndName) {
  const Workload workload = Priced(shadowed_scene(64, 32)).workload;
  const auto target = [&](std::string_view text) {
    return target_of(report::select(workload, text));
  };
  EXPECT_EQ(target(""), "0-2");
  EXPECT_EQ(target("2,1.1,1.0"), "2,1.0-1");
  EXPECT_EQ(target("TOW"), "1.1");
  EXPECT_EQ(target("shadow"), "0");
  EXPECT_EQ(target("shader:1"), "1.0,2.0");
  EXPECT_EQ(target("lit"), "image:3");
  EXPECT_THAT([&] { target("1.2"); }, ThrowsMessage<InputError>(HasSubstr("no draw '2'")));
  EXPECT_THAT([&] { target("towir"); }, ThrowsMessage<InputError>(HasSubstr("'tower'")));
}

TEST(WhatIf, BadTextNamesItsCause) {
  for (const auto& [text, cause] : {std::pair("fp61", "'fp16'"),
                                    {"msaa=3", "1, 2, 4"},
                                    {"msaa", "needs a value"},
                                    {"fp16=1", "no value"},
                                    {"resolution=nan", "a scale"},
                                    {"resolution=0", "a scale"},
                                    {"drop", "needs a target"},
                                    {"texture-format=astc6", "'astc6x6'"}}) {
    EXPECT_THAT([text = text] { report::parse_what_if(text); },
                ThrowsMessage<InputError>(HasSubstr(cause)))
        << text;
  }
  EXPECT_THAT([] { Priced(one_draw(kFlat), {"resolution=99999x10"}); },
              ThrowsMessage<InputError>(HasSubstr("limit")));
}

TEST(WhatIf, AllEditsCombine) {
  const Priced priced(shadowed_scene(128, 64), {"relax-barriers",
                                                "discard-unread-stores",
                                                "trim-attachments",
                                                "batch-draws",
                                                "merge-passes",
                                                "fold-clears",
                                                "fold-copies",
                                                "drop-prepass",
                                                "drop@tower",
                                                "drop@shadow",
                                                "front-to-back",
                                                "simplify=20",
                                                "optimise-indices",
                                                "compress-targets",
                                                "texture-format=astc8x8",
                                                "texture-filter=nearest",
                                                "mipmaps",
                                                "workgroup=32",
                                                "early-depth",
                                                "fp16",
                                                "resolution=2",
                                                "msaa=4"});
  EXPECT_EQ(priced.workload.passes.back().area.extent.width, 256);
  EXPECT_GT(priced.estimate.time_ms, 0);
}

}  // namespace
}  // namespace tilecast::report_test
