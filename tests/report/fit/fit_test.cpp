#include <fmt/core.h>
#include <gmock/gmock.h>

#include "base/error.h"
#include "base/files.h"
#include "gpu/presets.h"
#include "report/fit/fit_report.h"
#include "tests/tile_model/support/workloads.h"

namespace tilecast::report {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

constexpr int kScenes = 8;

// Scene N, in the file "N", has more triangles the higher N is, and a long shader if N is even.
std::vector<Workload> load_scene(const std::filesystem::path& capture) {
  const int number = std::stoi(capture.filename().string());
  test::WorkloadBuilder builder;
  builder.add_pass(1, {256, 256});
  builder.add_layer(
      {test::multiply_adds(number % 2 == 0 ? 2000 >> number / 2 : 0), 1000U << number});
  return {builder.workload};
}

class Fitting : public ::testing::Test {
 protected:
  Measurements read(std::string_view csv) {
    write_file(folder_.path() / "times.csv", csv);
    return read_measurements(folder_.path() / "times.csv", preset, load_scene);
  }

  Measurements measure_on(const Gpu& device, double floor_ms = 0) {
    PricingCache cache;
    std::string csv = "capture,time_ms\n";
    for (int scene = 0; scene < kScenes; ++scene) {
      const double time_ms = price(load_scene(std::to_string(scene))[0], device, cache).time_ms;
      csv += fmt::format("{},{}\n", scene, time_ms + floor_ms);
    }
    return read(csv);
  }

  void expect_refusal(std::string_view csv, const std::string& message) {
    EXPECT_THAT([&] { read(csv); }, ThrowsMessage<InputError>(HasSubstr(message)));
  }

  Gpu preset = load_gpu("mali-g57");

 private:
  TemporaryFolder folder_;
};

TEST_F(Fitting, RecoversPlantedValuesAndLeavesOthersAlone) {
  preset.geometry.vertex_cycles = 4;
  Gpu device = preset;
  device.core.fma.per_cycle *= 0.6;
  device.geometry.vertex_cycles *= 2;
  const std::vector<std::string> names = {"core.fma.per_cycle", "geometry.vertex_cycles",
                                          "fragment.float_blend_cost"};
  const FitReport report =
      fit_and_check(preset, measure_on(device, 0.2), {fit_keys(preset, names), true}, "times.csv");
  EXPECT_NEAR(report.after.core.fma.per_cycle / device.core.fma.per_cycle, 1, 0.05);
  EXPECT_NEAR(report.after.geometry.vertex_cycles / device.geometry.vertex_cycles, 1, 0.1);
  EXPECT_EQ(report.after.fragment.float_blend_cost, preset.fragment.float_blend_cost);
  EXPECT_NEAR(report.runs[0].floor_ms, 0.2, 0.03);
  EXPECT_LT(mean_error(report.measurements.rows, report.left_out_ms),
            mean_error(report.measurements.rows, report.before_ms) / 2);
  EXPECT_EQ(report.after.origins[find_key(names[0])].evidence, Evidence::kFitted);
  EXPECT_THAT(describe_error(report.after), HasSubstr("8 scenes of times.csv"));
}

TEST_F(Fitting, StaysWithinPhysicalBounds) {
  Gpu device = preset;
  device.dram_gb_per_s = device.memory.bus_bytes_per_cycle = 1000;
  Gpu slow = preset;
  slow.dram_gb_per_s = 0.5;
  Measurements measurements = measure_on(device);
  measurements.runs[0].gpu = slow;
  const FitReport report =
      fit_and_check(slow, measurements, {{find_key("memory.dram_efficiency")}}, "");
  EXPECT_EQ(report.after.memory.dram_efficiency, 1);
}

TEST_F(Fitting, AScenesOwnTimeDoesNotReachItsPrediction) {
  Measurements measurements = measure_on(preset);
  const FitOptions options = {fit_keys(preset, {}), true, true};
  PricingCache cache;
  const double before_ms = cross_validate(measurements, options, cache)[2];
  measurements.rows[2].time_ms *= 3;
  EXPECT_EQ(cross_validate(measurements, options, cache)[2], before_ms);
}

TEST_F(Fitting, ReadsFilesAsPeopleSaveThem) {
  for (const char* csv :
       {"capture,time_ms\n1,2.5\n2,4",
        "\xEF\xBB\xBFMy phone\r\n\r\nCapture;Time ms;\r\n\"1\"; 2,5 ;\r\n;;\r\n2;4\r\n",
        "time_ms\tnote\tcapture\n2.5\t\"a \"\"b\"\"\nc\"\t1\n4\t\t2\n"}) {
    const Measurements measurements = read(csv);
    ASSERT_EQ(measurements.rows.size(), 2) << csv;
    EXPECT_EQ(measurements.rows[0].scene, "1");
    EXPECT_EQ(measurements.rows[0].time_ms, 2.5);
    EXPECT_EQ(measurements.rows[1].time_ms, 4);
  }
}

TEST_F(Fitting, OneDecimalCommaSettlesItsColumn) {
  EXPECT_EQ(read("capture;time_ms\n1;6,125\n2;2,5").rows[0].time_ms, 6.125);
}

TEST_F(Fitting, OtherColumnsAreIgnoredWithAWarning) {
  const Measurements measurements = read("capture,tester,time_ms,gpus\n1,Ana,2,x");
  EXPECT_EQ(measurements.rows[0].time_ms, 2);
  EXPECT_THAT(measurements.warnings,
              testing::ElementsAre(testing::EndsWith("ignoring the column 'tester'"),
                                   testing::EndsWith("'gpus' (did you mean 'gpu'?)")));
}

TEST_F(Fitting, RowsMayNameTheirOwnDevice) {
  const Measurements measurements =
      read("capture,time_ms,gpu,set,measure\n1,1\n1,2,rk3588,cores=3 clock_mhz=594,latency");
  ASSERT_EQ(measurements.runs.size(), 2);
  EXPECT_EQ(measurements.runs[1].gpu.cores, 3);
  EXPECT_EQ(measurements.runs[1].gpu.clock_mhz, 594);
  EXPECT_TRUE(measurements.runs[1].waits);
  EXPECT_EQ(measurements.rows[0].frames, measurements.rows[1].frames);
}

TEST_F(Fitting, RefusesWhatItCannotRead) {
  expect_refusal("capture,ms\n1,2", "no header row");
  expect_refusal("capture,time_ms\n1,2\n\n2,fast", "times.csv:4: time_ms must be a number");
  expect_refusal("capture;time_ms\n1;1,234", ":2: the comma in '1,234' may part thousands");
  expect_refusal("capture,time_ms\n1,2,5", ":2: more cells");
  expect_refusal("capture,time_ms\n1,0", "above zero");
  expect_refusal("capture,time_ms,set\n1,1,core=2", ":2: unknown GPU key");
  EXPECT_THROW(fit_and_check(preset, read("capture,time_ms\n1,1\n2,2"), {}, ""), InputError);
  EXPECT_THROW(fit_keys(preset, std::vector<std::string>{"cores"}), InputError);
}

}  // namespace
}  // namespace tilecast::report
