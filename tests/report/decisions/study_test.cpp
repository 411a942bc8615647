#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <random>

#include "base/error.h"
#include "report/study/comparison.h"
#include "report/study/desktop_path.h"
#include "report/study/frame_diff.h"
#include "report/study/groups.h"
#include "report/study/headroom.h"
#include "report/study/sweep_summary.h"
#include "tests/report/decisions/priced.h"

namespace tilecast::report_test {
namespace {

using report::DrawRef;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::vector<Patch> five_hundred_patches(bool named) {
  std::vector<Patch> patches;
  for (int row = 0; row < 20; ++row) {
    for (int column = 0; column < 25; ++column) {
      patches.push_back(
          {.name = named ? fmt::format("prop {}", patches.size()) : "prop",
           .box = {column / 32.0F, row / 32.0F, (column + 1) / 32.0F, (row + 1) / 32.0F}});
    }
  }
  return patches;
}

Sketch sketch_of(const std::vector<Patch>& patches) {
  Sketch sketch(512, 512);
  sketch.main_pass();
  for (const Patch& patch : patches) sketch.draw(patch);
  return sketch;
}

TEST(Diff, NamesTheOneChangedDrawAmong500) {
  for (const bool named : {true, false}) {
    std::vector<Patch> patches = five_hundred_patches(named);
    const Priced before(sketch_of(patches));
    patches[317].shader = kCostly;
    const report::FrameDiff diff = diff_frames(before.frame(), Priced(sketch_of(patches)).frame());
    ASSERT_EQ(diff.draws.size(), 1);
    EXPECT_EQ(diff.draws[0].before, (DrawRef{0, 317}));
    EXPECT_EQ(diff.draws[0].after, (DrawRef{0, 317}));
    EXPECT_THAT(diff.draws[0].causes, ElementsAre("fragment shader changed"));
    EXPECT_EQ(diff.unchanged_draws, 499);
  }
}

TEST(Diff, SeesThroughReorderingAdditionsAndRemovals) {
  std::vector<Patch> patches = five_hundred_patches(true);
  const Priced before(sketch_of(patches));
  patches[40].cells = 30;
  patches[7].name = "lamp";
  patches[7].cells = 3;
  patches[7].shader = kCostly;
  std::ranges::shuffle(patches, std::mt19937(1));
  Sketch sketch(512, 512);
  sketch.pass("mirror", {{sketch.target("reflection")}});
  sketch.main_pass();
  for (const Patch& patch : patches) sketch.draw(patch);
  const report::FrameDiff diff = diff_frames(before.frame(), Priced(sketch).frame());
  std::vector<std::string> changes;
  changes.reserve(diff.draws.size());
  for (const auto& change : diff.draws) changes.push_back(change.name + ": " + change.causes.at(0));
  EXPECT_THAT(changes, testing::UnorderedElementsAre("prop 40: primitives 2 -> 1.80k",
                                                     "lamp: added", "prop 7: removed"));
  const auto mirror = std::ranges::find(diff.passes, "mirror", &report::Change<uint32_t>::name);
  ASSERT_NE(mirror, diff.passes.end());
  EXPECT_THAT(mirror->causes, ElementsAre("added"));
}

Sketch mixed_scene() {
  Sketch s;
  const ImageId lit = s.target("lit", VK_FORMAT_R16G16B16A16_SFLOAT);
  s.pass("scene", {{lit}, {s.depth}});
  s.draw({.name = "world/sky", .depth = 0.9F, .shader = kCostly});
  s.draw({.name = "world/ground",
          .box = {0, 0.3F, 1, 1},
          .cells = 60,
          .shader = kTextured,
          .texture = s.texture("grass", 1024, false)});
  s.draw({.name = "smoke", .depth = 0.1F, .shader = kCostly, .blend = true, .depth_write = false});
  s.dispatch(64, 100, s.target("noise"));
  s.pass("post", {{s.screen, kNoLoad}}).dependencies = {
      {1, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT}};
  s.draw({.name = "tone", .shader = kTextured, .texture = lit});
  return s;
}

report::Sweep swept(const Workload& workload, std::vector<Gpu> gpus,
                    const std::vector<std::string>& axes, report::Shard shard = {}) {
  std::vector<report::Axis> parsed(axes.size());
  std::ranges::transform(axes, parsed.begin(), report::parse_axis);
  report::Sweep sweep({"scene"}, std::move(gpus), std::move(parsed), shard);
  sweep.add_frame(0, workload);
  return sweep;
}

TEST(Sweep, MoreCoresClockOrBandwidthNeverMakeAFrameSlower) {
  const Workload workload = Priced(mixed_scene()).workload;
  std::mt19937 random(7);
  const auto values = [&](const char* key, int most) {
    std::uniform_int_distribution pick(most / 20 + 1, most);
    return fmt::format("{}={},{},{},{}", key, pick(random), pick(random), pick(random),
                       pick(random));
  };
  for (const std::string& name : preset_names()) {
    const report::Sweep sweep =
        swept(workload, {load_gpu(name)},
              {values("cores", 19), values("clock_mhz", 2000), values("dram_gb_per_s", 80)});
    for (const report::SweepRow& row : sweep.rows()) {
      for (size_t axis = 0; axis < sweep.axes().size(); ++axis) {
        if (sweep.position(row.point, axis) == 0) continue;
        ASSERT_LE(row.time_ms, sweep.rows()[row.point - sweep.stride(axis)].time_ms * (1 + 1e-9))
            << name << ", axis " << axis << ", point " << row.point;
      }
    }
  }
}

TEST(Sweep, ReadsListsAndRanges) {
  EXPECT_THAT(report::parse_axis("cores=8,2..4").values, ElementsAre(2, 3, 4, 8));
  EXPECT_THAT(report::parse_axis("cores=1..10:x2").values, ElementsAre(1, 2, 4, 8));
  EXPECT_THAT(report::parse_axis("dram_gb_per_s=1.1..1.3:0.1").values, ElementsAre(1.1, 1.2, 1.3));
  for (const char* bad : {"cores", "cores=", "coers=1", "cores=4..2", "cores=1..4:0",
                          "cores=1..4:x1", "cores=0", "cores=1.5", "clock_mhz=100..900:1e-9"}) {
    EXPECT_THROW(report::parse_axis(bad), InputError) << bad;
  }
  for (const char* bad : {"0/2", "3/2", "1", "a/b", "1.5/2"})
    EXPECT_THROW(report::parse_shard(bad), InputError) << bad;
}

TEST(Sweep, FindsKneesAndTheSmallestConfigurations) {
  Sketch sketch;
  sketch.main_pass();
  sketch.draw({.shader = kCostly});
  const Priced priced(sketch);
  const report::Sweep sweep =
      swept(priced.workload, {priced.gpu},
            {"cores=1..4", "clock_mhz=100..400:100", "dram_gb_per_s=1,30,60"});
  const std::vector<report::SweepRow>& rows = sweep.rows();
  const double target_ms = rows[rows.size() / 2].time_ms;
  const report::SweepSummary summary = summarise_sweep(sweep, 0, target_ms);
  EXPECT_FALSE(summary.knees[0].flattens);
  EXPECT_TRUE(summary.knees[2].flattens);
  EXPECT_EQ(sweep.value_text(summary.knees[2].point, 2), "30");

  std::vector<size_t> undominated;
  for (const report::SweepRow& row : rows) {
    const auto is_smaller_and_enough = [&](const report::SweepRow& other) {
      const auto no_more = [&](size_t axis) {
        return sweep.position(other.point, axis) <= sweep.position(row.point, axis);
      };
      return other.point != row.point && other.time_ms <= target_ms && no_more(0) && no_more(1) &&
             no_more(2);
    };
    if (row.time_ms <= target_ms && std::ranges::none_of(rows, is_smaller_and_enough))
      undominated.push_back(row.point);
  }
  EXPECT_GT(undominated.size(), 1);
  EXPECT_EQ(summary.smallest, undominated);
}

TEST(Headroom, TheLowestClockJustMeetsTheRate) {
  Priced priced(mixed_scene());
  const double fps = 500 / priced.estimate.time_ms;
  const report::Headroom headroom = report::headroom(priced.frame(), priced.cache, fps);
  EXPECT_DOUBLE_EQ(headroom.dram_gb_per_s, priced.estimate.dram.total_bytes() * fps / 1e9);
  Gpu gpu = priced.gpu;
  gpu.clock_mhz = headroom.lowest_clock_mhz.value();
  EXPECT_LE(price(priced.workload, gpu, priced.cache).time_ms, 1000 / fps);
  gpu.clock_mhz *= 0.99;
  EXPECT_GT(price(priced.workload, gpu, priced.cache).time_ms, 1000 / fps);
  EXPECT_FALSE(report::headroom(priced.frame(), priced.cache, 1e6).lowest_clock_mhz);
}

TEST(Groups, SumDrawsByEnclosingLabelShaderAndTexture) {
  const Priced priced(mixed_scene());
  const std::vector<DrawEstimate>& draws = priced.estimate.passes[0].draws;
  const auto time_of = [&](report::GroupBy by, std::string_view name) {
    const std::vector<report::Group> groups = group_work(priced.frame(), by);
    const auto group = std::ranges::find(groups, name, &report::Group::name);
    return group == groups.end() ? -1 : group->cost.time_ms;
  };
  EXPECT_DOUBLE_EQ(time_of(report::GroupBy::kLabel, "world"), draws[0].time_ms + draws[1].time_ms);
  EXPECT_DOUBLE_EQ(time_of(report::GroupBy::kShader, "shader1"),
                   draws[0].time_ms + draws[2].time_ms);
  EXPECT_DOUBLE_EQ(time_of(report::GroupBy::kTexture, "grass"), draws[1].time_ms);
  EXPECT_DOUBLE_EQ(time_of(report::GroupBy::kPass, "post"), priced.estimate.passes[2].time_ms);
}

TEST(Compare, BlamesTheUnitThatDiffers) {
  Priced priced(mixed_scene());
  std::vector gpus(3, priced.gpu);
  gpus[1].dram_gb_per_s /= 20;
  gpus[2].core.fma.per_cycle /= 20;
  const auto compared = report::compare_gpus(priced.workload, gpus, priced.cache);
  EXPECT_THAT(compared[1].reason, HasSubstr(unit_name(Unit::kDram)));
  EXPECT_THAT(compared[2].reason, HasSubstr(unit_name(Unit::kArithmetic)));
  EXPECT_EQ(compared[2].differences.at(0).draw, 2);
}

TEST(DesktopPath, BcTexturesAreASignUnlessTheCaptureWasMadeAsAPhone) {
  Sketch sketch;
  sketch.main_pass();
  sketch.draw({.shader = kTextured,
               .texture = sketch.texture("bricks", 64, true, VK_FORMAT_BC1_RGB_UNORM_BLOCK)});
  Priced priced(sketch);
  EXPECT_THAT(report::desktop_path_signs(priced.workload, priced.gpu),
              Contains(HasSubstr("1 texture in BC")));
  priced.workload.origin.presented_as = "mali-g610";
  EXPECT_THAT(report::desktop_path_signs(priced.workload, priced.gpu), IsEmpty());
}

}  // namespace
}  // namespace tilecast::report_test
