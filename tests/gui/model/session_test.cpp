#include <algorithm>
#include <stdexcept>

#include "gui/model/comparison.h"
#include "gui/model/derived.h"
#include "report/edits/removal.h"
#include "tests/gui/model/opened.h"

namespace tilecast::gui_test {
namespace {

using report::Edit;
using SessionTest = Opened;

TEST_F(SessionTest, OpensAtTheSlowestFrameAndMovesToAnother) {
  EXPECT_EQ(now().workload->frame_number, 2);
  session.select_draw(kWater);
  session.show_frame(0);
  settle();
  EXPECT_EQ(now().workload->frame_number, 1);
  EXPECT_FALSE(session.focus().pass);
}

TEST_F(SessionTest, ABadFileLeavesItsMessageAndWhatWasOpen) {
  const gui::SharedSnapshot before = session.snapshot();
  session.open(small_capture().damaged);
  settle();
  EXPECT_THAT(session.error(), testing::HasSubstr("damaged.tcap"));
  EXPECT_EQ(session.snapshot(), before);
  EXPECT_EQ(session.loading(), nullptr);
}

TEST_F(SessionTest, ACancelledLoadChangesNothing) {
  const gui::SharedSnapshot before = session.snapshot();
  session.open(small_capture().path, {.frame = 1});
  ASSERT_NE(session.loading(), nullptr);
  session.cancel_loading();
  settle();
  EXPECT_EQ(session.snapshot(), before);
  EXPECT_EQ(session.error(), "");
}

TEST_F(SessionTest, AnEditedGpuPricesAtOnceAndSurvivesSaving) {
  const double before_ms = now().estimate.time_ms;
  session.set_gpu_value(find_key("clock_mhz"), 100);
  const double slow_ms = now().estimate.time_ms;
  EXPECT_GT(slow_ms, 2 * before_ms);
  EXPECT_TRUE(session.gpu_is_edited());

  const TemporaryFolder folder;
  session.save_gpu(folder.path() / "slow.toml");
  session.reset_gpu();
  EXPECT_EQ(now().estimate.time_ms, before_ms);
  session.choose_gpu(folder.path() / "slow.toml");
  EXPECT_EQ(session.gpu().name, "slow");
  EXPECT_DOUBLE_EQ(now().estimate.time_ms, slow_ms);
}

TEST_F(SessionTest, SelectionFollowsADrawThroughWhatIfs) {
  session.select_draw(kWater);
  session.add_what_if({Edit::kDrop, "", "1"});
  session.add_what_if({Edit::kDrop, "", "2.0"});
  settle();
  EXPECT_TRUE(report::is_blank(now().workload->passes[1]));
  EXPECT_EQ(session.focus().draw(), (report::DrawRef{2, 1}));

  session.add_what_if({Edit::kDrop, "", "2.2"});
  settle();
  EXPECT_EQ(session.focus().pass, 2);
  EXPECT_FALSE(session.focus().item);
}

TEST_F(SessionTest, WhatIfsCostTheSameAsOnTheCommandLine) {
  const std::vector<report::WhatIf> edits = {{Edit::kResolution, "0.5"}, {Edit::kDrop, "", "1"}};
  for (const report::WhatIf& edit : edits) session.add_what_if(edit);
  settle();
  PricingCache cache;
  const Workload edited = report::apply_what_ifs(*now().frame, now().original(), edits);
  EXPECT_DOUBLE_EQ(now().estimate.time_ms, price(edited, now().gpu, cache).time_ms);
}

TEST_F(SessionTest, AWhatIfThatFailsIsTakenBack) {
  session.add_what_if({Edit::kFp16, "", "no such draw"});
  settle();
  EXPECT_THAT(session.error(), testing::HasSubstr("no such draw"));
  EXPECT_TRUE(session.what_ifs().empty());
}

TEST_F(SessionTest, PreviewingAdviceSelectsItsObjectAndSavesWhatItPromised) {
  const std::vector<report::Finding> findings = report::advise(now().priced(), *now().cache);
  const auto finding = std::ranges::find_if(findings, [](const report::Finding& found) {
    return found.what_if && found.selection.has_pass(1);
  });
  ASSERT_NE(finding, findings.end());
  const double before_ms = now().estimate.time_ms;
  session.preview(*finding);
  settle();
  EXPECT_TRUE(session.focus().marked.has_pass(1));
  EXPECT_NEAR(before_ms - now().estimate.time_ms, finding->saved_ms, 1e-9);
}

TEST_F(SessionTest, ComparisonsPutTheLargestDifferenceFirst) {
  session.set_gpu_value(find_key("clock_mhz"), 100);
  EXPECT_EQ(gui::compare_with_gpus(now(), std::vector{std::string(kDefaultGpu)}).draws.front(),
            kWater);

  const gui::Revision earlier = gui::revise(now().document, 0, {}, now().gpu);
  const report::FrameDiff diff = gui::compare_with_capture(now(), earlier).diff;
  EXPECT_EQ(diff.draws.at(0).after, kWater);
  EXPECT_FALSE(diff.draws.at(0).before);
}

TEST(Derived, KeepsAnOldVersionButNeverAnotherSubject) {
  gui::Jobs jobs([] {});
  gui::Derived<char, int> derived;
  EXPECT_EQ(derived.get(jobs, 'a', 1, [] { return 10; }), nullptr);
  jobs.finish_all();
  EXPECT_EQ(*derived.get(jobs, 'a', 2, [] { return 20; }), 10);
  jobs.finish_all();
  EXPECT_EQ(*derived.get(jobs, 'a', 2, [] { return 30; }), 20);
  EXPECT_EQ(derived.get(jobs, 'b', 2, []() -> int { throw std::runtime_error("no luck"); }),
            nullptr);
  jobs.finish_all();
  EXPECT_EQ(derived.excuse(), "no luck");
}

}  // namespace
}  // namespace tilecast::gui_test
