#include <gmock/gmock.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "report/output/escape.h"
#include "report/output/json_writer.h"
#include "report/output/page.h"

namespace tilecast::report {
namespace {

TEST(JsonWriter, WritesWhatAParserReadsBack) {
  JsonWriter json;
  json.object([&] {
    json.field("text", "a\"b\\\n\xff é");
    json.field("third", 1.0 / 3);
    json.field("large", UINT64_MAX);
    json.field("nan", NAN);
    json.values("none", std::vector<int>());
    json.objects("two", std::vector{true, false}, [&](bool flag) { json.field("flag", flag); });
  });
  const nlohmann::json expected = {{"text", "a\"b\\\n\uFFFD é"},
                                   {"third", 1.0 / 3},
                                   {"large", UINT64_MAX},
                                   {"nan", nullptr},
                                   {"none", nlohmann::json::array()},
                                   {"two", {{{"flag", true}}, {{"flag", false}}}}};
  EXPECT_EQ(nlohmann::json::parse(json.take()), expected);
}

TEST(Escape, NamesStayText) {
  EXPECT_EQ(csv_field("plain name"), "plain name");
  EXPECT_EQ(csv_field("=SUM(A1,\"x\")"), "\"'=SUM(A1,\"\"x\"\")\"");
  EXPECT_EQ(csv_field(" -1\n"), "' -1?");
  EXPECT_EQ(escape_markup("<b a='\"'>&\x01\xff"), "&lt;b a=&#39;&quot;&#39;&gt;&amp;?\uFFFD");
  EXPECT_EQ(escape_markdown("a|`b` @c"), "`a\\|'b' @c`");
}

TEST(Page, AlignsShortensAndWraps) {
  Page page({.columns = 34});
  page.heading("Title", "remark");
  page.table({{{"name", Fit::kShorten}, {"time"}, {"", Fit::kLeft}},
              {{"world/terrain/chunk 12/grass", "1 ms", page.bar({{0.5}, {0.25}}, 8)},
               {"草\x1b", "12 ms"}}});
  page.paragraph("one two three four five six seven eight");
  EXPECT_EQ(page.text(),
            "Title (remark)\n"
            "  name              time\n"
            "  world/..2/grass   1 ms  ######..\n"
            "  草?              12 ms\n"
            "  one two three four five six\n"
            "  seven eight\n");
}

TEST(Page, UsesColourOnlyWhenAsked) {
  Page page({.colour = true});
  page.paragraph({"over", kBadInk});
  EXPECT_EQ(page.text(), "  \x1b[1;31mover\x1b[0m\n");
}

}  // namespace
}  // namespace tilecast::report
