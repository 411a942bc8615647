#include "gui/model/work_tree.h"

#include "tests/gui/model/opened.h"

namespace tilecast::gui_test {
namespace {

using gui::SortKey;
using testing::ElementsAre;

class WorkTreeTest : public Opened {
 protected:
  // The last part of each name, behind a dot for each level.
  std::vector<std::string> rows(const gui::TreeQuery& query, const gui::OpenKeys& open = {}) const {
    const gui::WorkTree tree(now().priced(), query);
    std::vector<std::string> names;
    for (const gui::TreeRow& row : tree.rows(open)) {
      const std::string_view name = tree.node(row.node).name;
      names.push_back(std::string(row.depth, '.').append(name.substr(name.rfind('/') + 1)));
    }
    return names;
  }
};

TEST_F(WorkTreeTest, NestsDrawsByLabelAndOpensOnlyWhatIsAsked) {
  const gui::TreeQuery in_order{.sort_key = SortKey::kOrder, .descending = false};
  EXPECT_THAT(rows(in_order), ElementsAre("shadows", "unused", "main"));
  EXPECT_THAT(rows(in_order, {"2"}), ElementsAre("shadows", "unused", "main", ".sky", ".world"));
  EXPECT_THAT(rows(in_order, {"2", "2/world"}),
              ElementsAre("shadows", "unused", "main", ".sky", ".world", "..rock", "..water"));
}

TEST_F(WorkTreeTest, SortsEachLevel) {
  EXPECT_THAT(rows({}, {"2", "2/world"}),
              ElementsAre("main", ".world", "..water", "..rock", ".sky", testing::_, testing::_));
  EXPECT_THAT(rows({.sort_key = SortKey::kName, .descending = false}),
              ElementsAre("main", "shadows", "unused"));
  EXPECT_THAT(rows({.sort_key = SortKey::kOrder}), ElementsAre("main", "unused", "shadows"));
}

TEST_F(WorkTreeTest, AFilterNeedsEveryWordAndSumsOnlyWhatMatches) {
  EXPECT_THAT(rows({.filter = " WORLD "}), ElementsAre("main", ".water", ".rock"));
  EXPECT_THAT(rows({.filter = "rock main"}), ElementsAre("main", ".rock"));
  EXPECT_THAT(rows({.filter = "rock shadows"}), ElementsAre());
  EXPECT_EQ(gui::WorkTree(now().priced(), {.filter = "rock"}).largest_ms(),
            report::cost_of(now().estimate, kRock).time_ms);
}

TEST_F(WorkTreeTest, GroupsByTexture) {
  EXPECT_THAT(rows({.group_by = report::GroupBy::kTexture, .filter = "map"}),
              ElementsAre("shadow map", ".rock"));
}

TEST_F(WorkTreeTest, FindsTheWayToTheSelection) {
  const gui::WorkTree tree(now().priced(), {});
  session.select_draw(kRock);
  const std::vector<uint32_t> path = tree.path_to(session.focus());
  ASSERT_EQ(path.size(), 3);
  EXPECT_EQ(tree.node(path[2]).ref, kRock);
  EXPECT_THAT(tree.items_under(path[1]), ElementsAre(kRock, kWater));

  session.mark(report::select_draws(tree.items_under(path[1])));
  EXPECT_EQ(session.focus().draw(), kWater);
  EXPECT_TRUE(session.focus().marked.has_draw(kRock));
  EXPECT_FALSE(session.focus().marked.has_draw(kSky));
}

}  // namespace
}  // namespace tilecast::gui_test
