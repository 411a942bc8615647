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

TEST(Files, WritingKeepsLinksAndPermissions) {
  using std::filesystem::perms;
  const TemporaryFolder folder;
  const std::filesystem::path file = folder.path() / "file";
  const std::filesystem::path link = folder.path() / "link";
  write_file(file, "first");
  permissions(file, perms::owner_all);
  create_symlink(file, link);
  write_file(link, "second");
  EXPECT_EQ(read_file(file), "second");
  EXPECT_EQ(status(file).permissions(), perms::owner_all);
}

TEST(Files, OnlyAbandonedTemporaryFoldersAreRemoved) {
  const TemporaryFolder parent;
  const TemporaryFolder in_use(parent.path() / "a");
  const std::filesystem::path abandoned = parent.path() / "a.0123456789abcdef.partial";
  const std::filesystem::path users = parent.path() / "a.my-own-long-name.partial";
  create_directory(abandoned);
  create_directory(users);
  const TemporaryFolder next(parent.path() / "a");
  EXPECT_FALSE(exists(abandoned));
  EXPECT_TRUE(exists(in_use.path()));
  EXPECT_TRUE(exists(users));
}

TEST(Files, FailuresAreInputErrors) {
  const TemporaryFolder folder;
  EXPECT_THROW(read_file(folder.path() / "missing"), InputError);
  EXPECT_THROW(read_file(folder.path()), InputError);
  EXPECT_THROW(write_file(folder.path() / "missing" / "a", ""), InputError);
  create_symlink("missing", folder.path() / "link");
  EXPECT_THROW(write_file(folder.path() / "link", ""), InputError);
  EXPECT_THROW(write_file("/dev/full", "a"), InputError);
}

}  // namespace
}  // namespace tilecast
