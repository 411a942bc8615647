// Runs the built programs as a user does.
#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <string_view>

#include "base/files.h"

namespace tilecast {

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

// In the folder, with the built programs on the PATH.
inline Outcome run_shell(const std::filesystem::path& folder, std::string_view line) {
  const std::filesystem::path programs =
      std::filesystem::absolute(testing::internal::GetArgvs()[0]).parent_path();
  const int status =
      std::system(fmt::format("cd '{}' && PATH='{}':$PATH && ({}) >out 2>err </dev/null",
                              folder.string(), programs.string(), line)
                      .c_str());
  return {WEXITSTATUS(status), read_file(folder / "out"), read_file(folder / "err")};
}

inline void expect_refusal(const Outcome& outcome, const std::string& cause) {
  EXPECT_EQ(outcome.status, 2) << cause;
  EXPECT_EQ(outcome.out, "") << cause;
  EXPECT_THAT(outcome.err, testing::HasSubstr(cause));
  EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1) << outcome.err;
}

}  // namespace tilecast
