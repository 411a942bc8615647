#include "gpu/presets.h"

#include <gmock/gmock.h>

#include "base/error.h"
#include "base/files.h"
#include "gpu/schema.h"

namespace tilecast {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

class GpuFile : public ::testing::Test {
 protected:
  std::string write(std::string_view text, std::string_view name = "phone.toml") {
    write_file(folder_.path() / name, text);
    return (folder_.path() / name).string();
  }

  void expect_refusal(std::string_view text, const std::string& message) {
    EXPECT_THAT([&] { load_gpu(write(text)); }, ThrowsMessage<InputError>(HasSubstr(message)));
  }

 private:
  TemporaryFolder folder_;
};

TEST_F(GpuFile, EveryPresetSurvivesBeingWrittenOut) {
  EXPECT_GE(preset_names().size(), 25);
  for (const std::string& name : preset_names()) {
    const Gpu preset = load_gpu(name);
    EXPECT_NE(preset.vendor_id, 0) << name;
    EXPECT_EQ(share_with_evidence(preset, Evidence::kUser), 0) << name;
    const Gpu copy = load_gpu(write(to_toml(preset)));
    for (KeyId key = 0; key < gpu_keys().size(); ++key) {
      if (!key_is_used(preset, key)) continue;
      EXPECT_EQ(get_value(copy, key), get_value(preset, key)) << name << gpu_keys()[key].name;
      EXPECT_EQ(copy.origins[key].note, preset.origins[key].note);
    }
  }
}

TEST(Presets, SocsSetCoresAndAreFoundHoweverTheyAreSpelt) {
  for (const std::string& name : soc_names()) EXPECT_EQ(load_gpu(name).name, name);
  EXPECT_EQ(load_gpu("RK3588").cores, 4);
  EXPECT_EQ(load_gpu("Snapdragon 8 Gen 3").device_name, "Adreno (TM) 750");
}

TEST(Presets, AnUnknownNameSuggestsTheNearest) {
  EXPECT_THAT([] { load_gpu("mali-g61O"); }, ThrowsMessage<InputError>(HasSubstr("'mali-g610'")));
  EXPECT_THROW(load_gpu("family-mali"), InputError);
  EXPECT_THROW(load_gpu(""), InputError);
}

TEST_F(GpuFile, ExtendsAPresetOrAnotherFile) {
  write(
      "\xEF\xBB\xBF"
      "extends = \"mali-g57\"\r\ncores = 3\r\n[memory]\r\nl2_kib = 256\r\n",
      "base.toml");
  const Gpu gpu = load_gpu(write("extends = 'base.toml'\nclock_mhz = 700.5\n"));
  EXPECT_EQ(gpu.name, "phone");
  EXPECT_EQ(gpu.cores, 3);
  EXPECT_EQ(gpu.memory.l2_kib, 256);
  EXPECT_EQ(gpu.clock_mhz, 700.5);
  EXPECT_EQ(gpu.dram_gb_per_s, load_gpu("mali-g57").dram_gb_per_s);
  EXPECT_EQ(gpu.origins[find_key("cores")].evidence, Evidence::kUser);
}

TEST_F(GpuFile, MistakesAreNamedWithTheirLine) {
  const std::string start = "extends = 'mali-g57'\n\n";
  expect_refusal(start + "coers = 3",
                 "phone.toml:3: unknown GPU key 'coers' (did you mean 'cores'");
  expect_refusal(start + "cores = 0", ":3: cores must be a whole number from 1");
  expect_refusal(start + "cores = [1]", ":3: cores must be");
  expect_refusal(start + "cores =", "phone.toml:3:");
  expect_refusal(start + "cores = 2\n[assumed]\ncores = 3", "set twice");
  expect_refusal(start + "[sourced]\ncores = 3", "values go under");
  expect_refusal("extends = 'phone.toml'", "loops");
  expect_refusal(start + std::string(2000, 'a') + " = 1", "in a line");
  expect_refusal("cores = 2", "does not set clock_mhz");
}

TEST(Schema, SettingsReachEveryKindOfValue) {
  Gpu gpu = load_gpu("mali-g610");
  for (const char* setting : {"cores=3", "DRAM_GB_PER_S = 9.5", "compression.enabled=false",
                              "geometry.flow=deferred", "core.texture.per_cycle=3"}) {
    apply_setting(gpu, setting);
  }
  EXPECT_EQ(gpu.cores, 3);
  EXPECT_EQ(gpu.dram_gb_per_s, 9.5);
  EXPECT_FALSE(gpu.compression.enabled);
  EXPECT_EQ(gpu.geometry.flow, GeometryFlow::kDeferred);
  EXPECT_EQ(gpu.core.texture.per_cycle, 3);
}

TEST(Schema, BadSettingsAreRefused) {
  Gpu gpu = load_gpu("mali-g610");
  for (const char* setting : {"cores", "cores=", "cores=2.5", "cores=4x", "clock_mhz=nan",
                              "clock_mhz=-1", "geometry.flow=1", "compression.enabled=maybe"}) {
    EXPECT_THROW(apply_setting(gpu, setting), InputError) << setting;
  }
  EXPECT_THAT([&] { apply_setting(gpu, "clock=500"); },
              ThrowsMessage<InputError>(HasSubstr("'clock_mhz'")));
}

}  // namespace
}  // namespace tilecast
