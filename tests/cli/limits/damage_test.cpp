// Damaged captures, and outputs that do not fit on the disk.
#include <random>

#include "tests/cli/limits/capped.h"

namespace tilecast::report_test {
namespace {

using Damage = Capped;

// The tests of the capture file try every byte. These follow some through a whole estimate.
TEST_F(Damage, ACutOrChangedCaptureIsRefusedOrGivesTheSameAnswer) {
  Sketch sketch(64, 64);
  sketch.main_pass();
  sketch.draw({.cells = 8, .shader = kTextured, .texture = sketch.texture("grass", 16, true)});
  save(sketch);
  const std::string whole = read_file(folder.path() / "frame.tcap");
  const Outcome answer = tilecast("estimate frame.tcap");
  ASSERT_EQ(answer.status, 0);

  std::mt19937 random(1);
  for (int trial = 0; trial < 24; ++trial) {
    const size_t place = random() % whole.size();
    SCOPED_TRACE(place);
    std::string damaged = whole;
    damaged[place] ^= 1;
    write("frame.tcap", trial % 4 == 0 ? whole.substr(0, place) : damaged);
    const Outcome outcome = tilecast("estimate frame.tcap");
    if (outcome.status == 0) {
      EXPECT_EQ(outcome.out, answer.out);
    } else {
      expect_refusal(outcome, "frame.tcap");
    }
  }
}

TEST_F(Damage, AFullDiskLeavesTheEarlierFileAndNothingElse) {
  save_plain_frame();
  write("budget.toml", "[[limit]]\ntime_ms = 1\ndram_mb = 1\n");
  for (const char* copy : {"b.tcap", "c.tcap"})
    write(copy, read_file(folder.path() / "frame.tcap"));
  write("times.csv", "capture,time_ms\nframe.tcap,0.1\nb.tcap,0.1\nc.tcap,0.1\n");
  write("copy.skel", "float A[64]\nparallel for i in 0..64 {\nA[i] = 1\n}");
  const std::filesystem::path outputs = folder.path() / "outputs";
  create_directory(outputs);
  write_file(outputs / "file", "earlier");
  for (const char* command :
       {"estimate frame.tcap --html", "estimate frame.tcap --trace",
        "check frame.tcap --budget budget.toml --markdown",
        "check frame.tcap --budget budget.toml --junit", "fit times.csv -o",
        "project copy.skel --layouts 1 --emit", "scene alu --size 16x16 -o"}) {
    SCOPED_TRACE(command);
    // The driver's own cache would be the first file to pass the limit.
    expect_refusal(
        run_shell(folder.path(), fmt::format("MESA_SHADER_CACHE_DISABLE=true prlimit --fsize=160 "
                                             "tilecast {} outputs/file >/dev/null",
                                             command)),
        "outputs/file: File too large");
    EXPECT_EQ(read_file(outputs / "file"), "earlier");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(outputs), {}), 1);
  }
}

TEST_F(Damage, AnExportToRedirectedOutputKeepsAllThatIsWrittenThere) {
  save_plain_frame();
  const std::string page = tilecast("estimate frame.tcap --trace trace.json").out;
  const std::string trace = read_file(folder.path() / "trace.json");
  EXPECT_EQ(tilecast("estimate frame.tcap --trace /dev/stdout").out, trace + page);
  write("log", "earlier");
  tilecast("estimate frame.tcap --trace /dev/fd/1 >>log");
  EXPECT_EQ(read_file(folder.path() / "log"), "earlier" + trace + page);
}

TEST_F(Damage, AFullStandardOutputIsReported) {
  save_plain_frame();
  expect_refusal(tilecast("estimate frame.tcap --csv >/dev/full"), "cannot write");
}

}  // namespace
}  // namespace tilecast::report_test
