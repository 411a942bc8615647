#include "base/text.h"

#include <gtest/gtest.h>

#include <vector>

namespace tilecast {
namespace {

TEST(Text, SuggestsTheNearestName) {
  const std::vector<std::string> keys = {"cores", "clock_mhz", "dram_gb_per_s"};
  EXPECT_EQ(suggest_nearest("corse", keys), " (did you mean 'cores'?)");
  EXPECT_EQ(suggest_nearest("DRAM", keys), " (did you mean 'dram_gb_per_s'?)");
  EXPECT_EQ(suggest_nearest("cores", {}), "");
  EXPECT_EQ(suggest_nearest("voltage", keys), "");
}

TEST(Text, ControlCharactersCannotReachATerminal) {
  EXPECT_EQ(printable("a\x1b[2J\n\xc2\x9bz\xc2\xb5"), "a?[2J??z\xc2\xb5");
}

TEST(Text, FiguresHaveThreeDigits) {
  EXPECT_EQ(format_ms(4.214), "4.21 ms");
  EXPECT_EQ(format_ms(0.035), "35.0 us");
  EXPECT_EQ(format_bytes(999'900), "1.00 MB");
  EXPECT_EQ(format_count(12), "12");
}

}  // namespace
}  // namespace tilecast
