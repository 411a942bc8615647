#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/files.h"
#include "gpu/presets.h"
#include "gpu/schema.h"
#include "report/compute/compute_pages.h"
#include "report/compute/measurement.h"
#include "report/compute/projection_pages.h"

namespace tilecast::report {
namespace {

using testing::HasSubstr;

class KernelStudies : public testing::Test {
 protected:
  KernelStudies() {
    write_file(request.source.file, R"(#version 450
        layout(local_size_x = THREADS) in;
        layout(constant_id = 3) const int kTrips = 1;
        layout(set = 1, binding = 2) uniform Arguments { int extra; float scale; };
        layout(binding = 0) buffer Data { float data[]; };
        void main() {
          float value = data[gl_GlobalInvocationID.x];
          for (int trip = 0; trip < kTrips + extra; ++trip) value = sin(value) * scale;
          data[gl_GlobalInvocationID.x] = value;
        })");
  }

  Gpu gpu = load_gpu("mali-g610");
  TemporaryFolder folder;
  KernelRequest request{.source = {.file = folder.path() / "a.comp", .defines = {"THREADS=64"}},
                        .groups = "4096 / size_x",
                        .buffers = {"0=uniform:0,1,count=4096", "1.2=values:1,2"}};
};

TEST_F(KernelStudies, RanksDefinesAndConstantsAndKeepsRefusals) {
  request.varied = {"THREADS=1,oops,64", "3=400,100"};
  const KernelStudy study = study_kernel(request, gpu);
  const auto json = nlohmann::json::parse(kernel_json(study));
  ASSERT_EQ(json["variants"].size(), 6);
  EXPECT_EQ(json["variants"][0]["values"], (nlohmann::json{{"THREADS", "64"}, {"3", "100"}}));
  EXPECT_EQ(json["variants"][3]["values"], (nlohmann::json{{"THREADS", "1"}, {"3", "400"}}));
  EXPECT_EQ(json["variants"][3]["groups"][0], 4096);
  EXPECT_THAT(json["variants"][5]["refused"].get<std::string>(), HasSubstr("oops"));
  EXPECT_EQ(json["time_ms"], json["variants"][0]["time_ms"]);
  EXPECT_EQ(json["bottleneck"], "arithmetic");
  EXPECT_THAT(kernel_text(study, {}), HasSubstr("a.comp THREADS=64 3=100 on mali-g610"));

  request.varied = {"THREADS=oops"};
  EXPECT_THROW(study_kernel(request, gpu), InputError);
}

TEST_F(KernelStudies, MeasuresKernelsAndOperationsOnLavapipe) {
  const auto meter = device::open_meter("llvmpipe");
  const KernelStudy study = study_kernel(request, gpu, meter.get());
  EXPECT_GE(study.variants[0].measured->repeats, 3);
  EXPECT_THAT(kernel_text(study, {}), HasSubstr("Measured on llvmpipe"));
  EXPECT_THAT(kernel_text(study, {}), HasSubstr("is another GPU"));

  KernelRequest operation{.source = {.file = "examples/operations/histogram.toml",
                                     .defines = {"values=8192", "bulk=4096", "memory=discrete",
                                                 "schedule=overlapped"}}};
  const auto json = nlohmann::json::parse(kernel_json(study_kernel(operation, gpu, meter.get())));
  EXPECT_GT(json["measured_ms"], 0);
  EXPECT_EQ(json["steps"][1]["runs"], 2);
  operation.source = {.file = "examples/operations/histogram_formulas.toml"};
  EXPECT_THROW(study_kernel(operation, gpu, meter.get()), InputError);
  EXPECT_THROW(device::open_meter("no such device"), InputError);
}

TEST_F(KernelStudies, ACalibrationIsADescriptionThatPricesKernels) {
  const auto meter = device::open_meter("llvmpipe");
  std::vector<std::string> stages;
  const device::Calibration calibration = calibrate(
      *meter, load_gpu(nearest_preset(*meter)), "mine",
      {.repeat_ms = 0,
       .progress = [&](size_t, size_t, std::string_view name) { stages.emplace_back(name); }});
  EXPECT_THAT(stages, testing::Contains("atomics"));
  EXPECT_THAT(calibration_text(calibration, {}), HasSubstr("core.texture.per_cycle"));

  write_file(folder.path() / "mine.toml", to_toml(calibration.gpu));
  const Gpu mine = load_gpu((folder.path() / "mine.toml").string());
  EXPECT_EQ(mine.device_name, meter->device_name());
  for (const device::Reading& reading : calibration.readings) {
    const KeyId key = find_key(reading.name);
    EXPECT_NEAR(get_value(mine, key), reading.value, 1e-4 * reading.value) << reading.name;
    EXPECT_THAT(mine.origins[key].note, HasSubstr("llvmpipe")) << reading.name;
  }
  EXPECT_GT(study_kernel(request, mine).variants[0].time_ms, 0);
}

TEST_F(KernelStudies, AProjectionWritesAKernelThatTakesItsTime) {
  const skeleton::Skeleton skeleton = skeleton::parse_skeleton(
      "float a[65536] float b[65536] parallel for i in 0..65536 { b[i] = sqrt(a[i]) }", "s");
  const skeleton::Projection projection = project(skeleton, gpu, {.layouts = 8});
  const ProjectionReport report{skeleton, projection, gpu.name, 2 * projection.total_ms()};
  const auto json = nlohmann::json::parse(projection_json(report));
  EXPECT_EQ(json["speed_up"], 2);
  EXPECT_THAT(projection_text(report, {}), HasSubstr("is 2.00x"));

  const KernelRequest emitted{
      .source = {.file = write_kernels(report, folder.path() / "b.comp").at(0)},
      .groups = json["nests"][0]["layouts"][0]["groups"][0].dump()};
  EXPECT_NEAR(study_kernel(emitted, gpu).variants[0].time_ms / projection.kernel_ms, 1, 0.01);
}

}  // namespace
}  // namespace tilecast::report
