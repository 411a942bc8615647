#include "base/text_file.h"

#include <gmock/gmock.h>

#include "base/error.h"

namespace tilecast {
namespace {

TEST(TextFile, IsTheSameFromAnyEditor) {
  for (const char* saved : {"a\n\nb\n", "a\r\n\r\nb\r\n", "a\r\rb\r", "\uFEFFa\r\n\nb\n"}) {
    EXPECT_EQ(text_of_file(saved, "name"), "a\n\nb\n");
  }
}

TEST(TextFile, Utf16IsRefusedByName) {
  EXPECT_THAT([] { text_of_file(std::string_view("\xFF\xFEx\0", 4), "wide.csv"); },
              testing::ThrowsMessage<InputError>(testing::StrEq("wide.csv is not UTF-8 text")));
}

}  // namespace
}  // namespace tilecast
