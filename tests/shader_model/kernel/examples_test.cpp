// The shipped kernels compute what they claim to, on lavapipe.

#include <gmock/gmock.h>

#include "base/words.h"
#include "device/vulkan/compute.h"
#include "shader_model/kernel/launch/launch.h"
#include "tests/support/lavapipe.h"

namespace tilecast::kernel {
namespace {

// Returns the third of three buffers.
template <class Result>
std::vector<Result> run_example(const std::string& name, std::string_view defines,
                                device::ComputeJob job, const std::vector<float>& first,
                                const std::vector<float>& second,
                                const std::vector<Result>& third) {
  const std::vector<std::string_view> words = split(defines, ' ');
  const shader::Spirv spirv =
      shader::load_shader("examples/kernels/" + name, {.defines = {words.begin(), words.end()}});
  const auto buffer_of = [](const auto& values) {
    return device::Buffer(lavapipe(), {.usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT,
                                       .contents = device::bytes_of(values)});
  };
  const std::array buffers = {buffer_of(first), buffer_of(second), buffer_of(third)};
  job.shader.spirv = spirv;
  for (const device::Buffer& buffer : buffers)
    job.descriptors.push_back(storage_buffer(job.descriptors.size(), buffer));
  run_compute(lavapipe(), job);
  return device::values_of<Result>(buffers.back().bytes());
}

TEST(ExampleKernels, GemmMultiplies) {
  constexpr uint32_t kSize = 64;
  std::vector<float> a(kSize * kSize);
  std::vector<float> b(a.size());
  for (size_t at = 0; at < a.size(); ++at) {
    a[at] = static_cast<float>(at * at % 11);
    b[at] = static_cast<float>(at * 7 % 13);
  }
  const struct {
    uint32_t size = kSize;
    float alpha = 2;
    float beta = 3;
  } arguments;
  for (const std::string defines :
       {"MDIMC=8 VWM=2 STRM=1", "MDIMC=4 SA=1 SB=1 KWG=16 MDIMA=2 NDIMB=8 VWM=8 VWN=2 STRN=1",
        "MDIMC=8 GEMMK=1 KREG=4 VWM=4 VWN=2"}) {
    const bool transposed = defines.find("GEMMK") != std::string::npos;
    std::vector<float> expected = b;
    for (size_t at = 0; at < a.size(); ++at) {
      const size_t n = at / kSize;
      expected[at] *= arguments.beta;
      for (size_t k = 0; k < kSize; ++k) {
        expected[at] += arguments.alpha * a[k * kSize + at % kSize] *
                        b[transposed ? n * kSize + k : k * kSize + n];
      }
    }
    const device::ComputeJob job{.groups = {2, 2, 1},
                                 .push_constants = device::bytes_of_value(arguments)};
    EXPECT_TRUE(run_example("gemm.comp", defines + " MWG=32 NWG=32", job, a, b, b) == expected)
        << defines;
  }
}

TEST(ExampleKernels, HistogramCounts) {
  constexpr uint32_t kValues = 3000;
  constexpr std::array<uint32_t, 2> kArguments = {kValues, 5};
  std::vector<float> values(kValues);
  for (size_t at = 0; at < kValues; ++at) values[at] = static_cast<float>(at % 100);
  const device::ComputeJob job{.groups = {3, 1, 1}, .push_constants = device::bytes_of(kArguments)};
  for (const char* defines : {"SHARED_BINS=0", "SHARED_BINS=5"}) {
    EXPECT_THAT(run_example("histogram.comp", defines, job, values, {0, 1, 10, 50, 98},
                            std::vector<uint32_t>(5)),
                testing::ElementsAre(30, 270, 1200, 1440, 60));
  }
}

}  // namespace
}  // namespace tilecast::kernel
