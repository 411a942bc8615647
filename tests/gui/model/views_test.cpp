#include <cstdlib>

#include "gui/model/folder.h"
#include "gui/model/pass_graph.h"
#include "gui/model/screen_map.h"
#include "gui/model/settings.h"
#include "gui/model/timeline.h"
#include "tests/gui/model/opened.h"

namespace tilecast::gui_test {
namespace {

using ViewsTest = Opened;

TEST_F(ViewsTest, TrafficOverTimeAddsUpToTheFramesBytes) {
  double bytes = 0;
  for (const gui::TrafficStep& step : gui::build_timeline(now().estimate).traffic) {
    bytes += (step.read_gb_per_s + step.write_gb_per_s) * 1e6 * step.length_ms();
  }
  EXPECT_NEAR(bytes, now().estimate.dram.total_bytes(), 1);
}

TEST(Timeline, FoldingKeepsWhatIsInViewAndBoundsTheCount) {
  std::vector<gui::Slice> slices(10'000);
  for (uint32_t i = 0; i < slices.size(); ++i) slices[i] = {{double(i), i + 1.0}, 0, i};
  slices.push_back({{10'000, 20'000}});
  const auto all = gui::fold(slices, {0, 20'000}, 100);
  ASSERT_EQ(all.size(), 101);
  EXPECT_EQ(all.front().count, 100);
  EXPECT_EQ(all.back().count, 1);

  const auto close = gui::fold(slices, {41.5, 43.5}, 0.1);
  ASSERT_EQ(close.size(), 3);
  EXPECT_EQ(close[0].longest->item, 41);
}

TEST(Timeline, ZoomHoldsItsPivotAndStaysInTheFrame) {
  const gui::TimeRange view = gui::zoomed({0, 8}, 4, 2, 8);
  EXPECT_DOUBLE_EQ(view.start_ms, 1.5);
  EXPECT_DOUBLE_EQ(view.end_ms, 3.5);
  EXPECT_DOUBLE_EQ(gui::panned(view, 100, 8).start_ms, 6);
  EXPECT_DOUBLE_EQ(gui::zoomed(view, 0.01, 2, 8).length_ms(), 8);
}

TEST_F(ViewsTest, TheGraphJoinsAWriterToItsReader) {
  const gui::PassGraph graph = gui::build_pass_graph(*now().workload);
  ASSERT_EQ(graph.edges.size(), 1);
  EXPECT_EQ(graph.nodes[graph.edges[0].node].pass, 0);
  EXPECT_THAT(graph.edges[0].readers, testing::ElementsAre(2));
}

TEST_F(ViewsTest, AnOutlineGoesOnceAroundADraw) {
  int length = 0;
  for (const auto& [from, to] :
       gui::outline(*now().workload->passes[2].grid, std::array{kWater.index})) {
    EXPECT_GE(from.x, 256);
    length += std::abs(to.x - from.x) + std::abs(to.y - from.y);
  }
  EXPECT_EQ(length, 4 * 256);
}

TEST(Settings, AreRememberedAndSurviveDamage) {
  const TemporaryFolder folder;
  const std::filesystem::path path = folder.path() / "new" / "viewer.json";
  gui::Settings settings{.tree_share = 0.5F, .side_share = 7};
  for (const char* input : {"game", "alu", "game"}) remember_input(settings, input);
  save_settings(path, settings);
  const gui::Settings loaded = gui::load_settings(path);
  EXPECT_EQ(loaded.tree_share, 0.5F);
  EXPECT_EQ(loaded.side_share, gui::kMostPanelShare);
  EXPECT_THAT(loaded.recent, testing::ElementsAre("game", "alu"));

  write_file(path, R"({"tree_share": "wide"})");
  EXPECT_EQ(gui::load_settings(path).tree_share, gui::Settings().tree_share);
}

TEST(Folder, ListsFoldersAndThenMatchingFiles) {
  const TemporaryFolder folder;
  create_directory(folder.path() / "zoo");
  for (const char* name : {"B.TCAP", "a.tcap", ".hidden.tcap", "notes.txt"})
    write_file(folder.path() / name, "");
  std::vector<std::string> names;
  for (const gui::FolderEntry& entry :
       gui::list_folder(folder.path(), std::array<std::string_view, 1>{".tcap"}))
    names.push_back(entry.name);
  EXPECT_THAT(names, testing::ElementsAre("zoo", "a.tcap", "B.TCAP"));
}

}  // namespace
}  // namespace tilecast::gui_test
