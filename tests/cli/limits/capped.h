#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/files.h"
#include "tests/cli/support/shell.h"
#include "tests/report/support/sketch.h"

namespace tilecast::report_test {

// Runs tilecast under caps on memory and processor time that only a missing refusal would reach.
class Capped : public testing::Test {
 protected:
#ifdef TILECAST_ADDRESS_SANITIZER
  // The sanitizer reserves terabytes, and is many times slower.
  static constexpr std::string_view kCaps = "prlimit --cpu=200";
#else
  static constexpr std::string_view kCaps = "prlimit --cpu=30 --data=1073741824";
#endif

  // Each thread has memory of its own, so the cap is for a known number of them.
  Outcome tilecast(std::string_view arguments) const {
    return run_shell(folder.path(), fmt::format("{} tilecast {} --threads 2", kCaps, arguments));
  }

  void write(const char* name, std::string_view bytes) const {
    write_file(folder.path() / name, bytes);
  }

  void save(const Sketch& sketch) const {
    sketch.save(folder.path() / "frame.tcap", std::span(&sketch.frame, 1));
  }

  void save_plain_frame() const {
    Sketch sketch(64, 64);
    sketch.main_pass();
    sketch.draw({});
    save(sketch);
  }

  TemporaryFolder folder;
};

}  // namespace tilecast::report_test
