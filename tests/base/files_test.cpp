#include "base/files.h"

#include <gtest/gtest.h>

#include "base/error.h"

namespace tilecast {
namespace {

TEST(Files, WritingReplacesAFileAndLeavesNothingBeside) {
  const TemporaryFolder folder;
  write_file(folder.path() / "a", "first");
  write_file(folder.path() / "a", "second");
  EXPECT_EQ(read_file(folder.path() / "a"), "second");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(Files, FailuresAreInputErrors) {
  const TemporaryFolder folder;
  EXPECT_THROW(read_file(folder.path() / "missing"), InputError);
  EXPECT_THROW(read_file(folder.path()), InputError);
  EXPECT_THROW(write_file(folder.path() / "missing" / "a", ""), InputError);
}

}  // namespace
}  // namespace tilecast
