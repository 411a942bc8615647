#include <gmock/gmock.h>

#include "base/error.h"
#include "base/files.h"
#include "gpu/presets.h"
#include "shader_model/component/operation_time.h"

namespace tilecast::component {
namespace {

using testing::HasSubstr;

class Operations : public testing::Test {
 protected:
  Operation written(const std::string& text,
                    const std::vector<std::string>& parameters = {}) const {
    write_file(folder.path() / "a.toml", text);
    return load_operation(folder.path() / "a.toml", parameters);
  }
  std::string error_of(const std::string& text,
                       const std::vector<std::string>& parameters = {}) const {
    try {
      written(text, parameters);
    } catch (const InputError& error) {
      return error.what();
    }
    return "no error";
  }
  OperationTime example(const std::string& name, const std::vector<std::string>& parameters) const {
    return operation_time(load_operation("examples/operations/" + name + ".toml", parameters), gpu);
  }

  Gpu gpu = load_gpu("mali-g610");
  TemporaryFolder folder;
};

TEST_F(Operations, BulksAddUpOrOverlap) {
  gpu.host = {.copy_gb_per_s = 1, .link_gb_per_s = 0.5, .submit_us = 250};
  const std::string text = R"(
      bulks = "total / 1e6"
      schedule = "{schedule}"
      memory = "{memory}"
      parameters = { total = 9.5e6, schedule = "serial", memory = "auto" }
      step = [{ kind = "read-back", when = "after", bytes = 3e6 },
              { kind = "upload", bytes = 1e6 }, { kind = "launch" }])";
  const auto time_ms = [&](const std::vector<std::string>& parameters) {
    return operation_time(written(text, parameters), gpu).time_ms;
  };
  EXPECT_NEAR(time_ms({}), 10 * 1.25 + 3, 1e-9);
  EXPECT_NEAR(time_ms({"schedule=overlapped"}), 1.25 + 9 * 1 + 3, 1e-9);
  EXPECT_NEAR(time_ms({"memory=discrete"}), 10 * 3.5 + 9.25, 1e-9);
  EXPECT_NEAR(time_ms({"memory=discrete", "schedule=overlapped"}), 3.5 + 9 * 2.25 + 9.25, 1e-9);
}

TEST_F(Operations, NeighbouringKernelsShareALaunch) {
  const Operation operation = written(R"(step = [{ kind = "reduction", count = 9 },
      { kind = "reduction", count = 9 }, { kind = "read-back", bytes = 4 }, { kind = "reduction", count = 9 }])");
  std::vector<std::string> names;
  names.reserve(operation.steps.size());
  for (const Step& step : operation.steps) names.push_back(step.name);
  EXPECT_THAT(names, testing::ElementsAre("reduction", "reduction", "launch", "read-back",
                                          "reduction", "launch"));
}

TEST_F(Operations, ErrorsNameTheirLine) {
  const std::string head = "[[step]]\nkind = 'upload'\n";
  EXPECT_THAT(error_of(head), HasSubstr("a.toml:1: this step needs 'bytes'"));
  EXPECT_THAT(error_of(head + "bytes = 'n'"), HasSubstr("a.toml:3: in 'n': 'n' is not a known"));
  EXPECT_THAT(error_of(head + "bytes = -1"), HasSubstr("a.toml:3: bytes is -1"));
  EXPECT_THAT(error_of(head + "bytes = 1\nwhne = 'after'"),
              HasSubstr("a.toml:4: unknown key 'whne' (did you mean 'when'"));
  EXPECT_THAT(error_of(head + "bytes = 1", {"n=1"}), HasSubstr("has no parameter 'n'"));
  EXPECT_THAT(error_of("[[step]]\nkind = 'sort'"), HasSubstr("a.toml:2: kind is one of"));
  EXPECT_THAT(error_of("name = "), HasSubstr("a.toml:1:"));
}

TEST_F(Operations, TheHistogramFollowsBinsBulksAndInput) {
  const auto time_ms = [&](const std::vector<std::string>& parameters) {
    return example("histogram", parameters).time_ms;
  };
  EXPECT_GT(time_ms({"bins=65536"}), 1.5 * time_ms({"bins=256"}));
  EXPECT_GT(time_ms({"bulk=16384"}), 2 * time_ms({"bulk=1048576"}));
  EXPECT_EQ(example("histogram", {"input=constant:0.5"}).bottleneck, "atomic contention");
  EXPECT_LT(time_ms({"input=constant:0.5", "shared=1"}), time_ms({"input=constant:0.5"}) / 2);
}

TEST_F(Operations, FormulasAgreeWithTheRealKernel) {
  for (const std::string bins : {"bins=4", "bins=256", "bins=16384"}) {
    const OperationTime formulas = example("histogram_formulas", {bins, "statistics=0"});
    EXPECT_NEAR(formulas.time_ms / example("histogram", {bins}).time_ms, 1, 0.25) << bins;
  }
}

}  // namespace
}  // namespace tilecast::component
