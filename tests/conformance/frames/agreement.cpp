#include "tests/conformance/frames/agreement.h"

#include <cstdio>
#include <cstdlib>

#include "base/files.h"
#include "capture/file/capture_file.h"
#include "frontend/analysis/analyse.h"

namespace tilecast::conformance {
namespace {

// Set only in the process that draws.
constexpr const char* kCountsVariable = "TILECAST_TEST_COUNTS";

constexpr double kSampleAllowance = 2;

[[noreturn]] void draw_and_exit(const std::function<void(TestFrame&)>& record,
                                const std::string& counts_path) {
  {
    TestFrame frame;
    record(frame);
    frame.finish();
    const std::vector<DrawCounts> counts = frame.driver_counts();
    write_file(counts_path,
               {reinterpret_cast<const char*>(counts.data()), bytes_of(counts).size()});
  }
  std::exit(::testing::Test::HasFailure() ? EXIT_FAILURE : EXIT_SUCCESS);
}

}  // namespace

CapturedFrame capture_frame(const std::function<void(TestFrame&)>& record,
                            const Conditions& conditions) {
  if (const std::string path = launch::environment_value(kCountsVariable); !path.empty()) {
    draw_and_exit(record, path);
  }
  const TemporaryFolder folder;
  const std::filesystem::path counts = folder.path() / "counts";
  const ::testing::TestInfo& test = *::testing::UnitTest::GetInstance()->current_test_info();
  CaptureRequest request{.command = {"env", kCountsVariable + ("=" + counts.string())},
                         .output = folder.path() / "frame.tcap",
                         .frames = {2, 2},
                         .presented_gpu = conditions.presented_gpu,
                         .display = DisplayNeed::kNone,
                         .log = folder.path() / "log"};
  if (conditions.driver) {
    request.command.push_back("VK_ICD_FILENAMES=" + conditions.driver->string());
  }
  request.command.push_back(installed_file("bin/conformance_test"));
  request.command.push_back(std::string("--gtest_filter=") + test.test_suite_name() + "." +
                            test.name());
  try {
    const CaptureResult result = capture_program(request);
    if (!result.end.succeeded()) throw std::runtime_error("it " + result.end.describe());
  } catch (const std::exception& error) {
    throw std::runtime_error(error.what() + ("\n" + read_file(request.log)));
  }
  // The validation layer speaks up here if it is enabled.
  EXPECT_THAT(read_file(request.log), ::testing::Not(::testing::HasSubstr("VUID")));
  return {analyse(CaptureFile(request.output).frame(0)),
          device::values_of<DrawCounts>(bytes_of(read_file(counts)))};
}

Workload expect_agreement(const std::function<void(TestFrame&)>& record,
                          const Conditions& conditions) {
  CapturedFrame captured = capture_frame(record, conditions);
  EXPECT_THAT(captured.workload.unmodelled, ::testing::IsEmpty());
  size_t index = 0;
  uint64_t all_samples = 0;
  for (const PassWork& pass : captured.workload.passes) {
    for (const DispatchWork& dispatch : pass.dispatches) EXPECT_EQ(dispatch.unmodelled, "");
    for (const DrawWork& draw : pass.draws) {
      SCOPED_TRACE("draw " + std::to_string(index));
      const DrawCounts& driver = captured.driver.at(index++);
      EXPECT_EQ(draw.unmodelled, "");
      EXPECT_EQ(draw.geometry.vertices, driver.vertices);
      EXPECT_EQ(draw.geometry.primitives, driver.primitives);
      EXPECT_NEAR(draw.fragments.samples_passed, driver.samples_passed,
                  kSampleAllowance + conditions.sample_share * driver.samples_passed);
      all_samples += driver.samples_passed;
    }
  }
  EXPECT_EQ(index, captured.driver.size());
  EXPECT_GT(all_samples, 0U) << "the frame draws nothing, so it shows nothing";
  return std::move(captured.workload);
}

std::optional<std::filesystem::path> recent_lavapipe() {
  const std::filesystem::path build =
      installed_file("bin/conformance_test").parent_path().parent_path();
  std::error_code absent;
  for (const auto& entry :
       std::filesystem::directory_iterator(build / "lavapipe/share/vulkan/icd.d", absent)) {
    if (entry.path().filename().string().starts_with("lvp_icd")) return entry.path();
  }
  return std::nullopt;
}

void RecentDriver::SetUp() {
  if (!recent_lavapipe()) GTEST_SKIP() << "needs scripts/install-recent-lavapipe";
}

}  // namespace tilecast::conformance
