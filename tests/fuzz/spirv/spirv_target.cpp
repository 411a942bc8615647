// SPIR-V into the IR, through the interpreter, and on to its cost on a core.

#include <algorithm>
#include <numeric>

#include "shader_model/cost/breakdown.h"
#include "shader_model/exec/executor.h"
#include "shader_model/exec/profile_recorder.h"
#include "shader_model/exec/workgroup.h"
#include "shader_model/ir/module.h"
#include "shader_model/texture/sampler.h"
#include "tests/fuzz/common/pricing.h"
#include "tests/fuzz/common/target.h"
#include "tests/fuzz/spirv/spirv_mutation.h"
#include "tests/fuzz/spirv/spirv_seeds.h"

namespace tilecast::fuzz {
namespace {

using shader::Module;
using shader::ShaderProfile;
using shader::VariantKind;

constexpr uint32_t kLanes = 20;  // more than one vector, and not a whole number of them
constexpr size_t kGeneratorOffsetBytes = 8;

// Every descriptor exists. A binding's number is its view type, whatever the shader declares, and
// all hold the same small integers, so that loops which read their bounds end soon.
class EverythingBound final : public shader::Bindings {
 public:
  EverythingBound() {
    for (uint32_t i = 0; i < words_.size(); ++i) words_[i] = (i + 2) % 5;
    for (uint32_t type = 0; type <= VK_IMAGE_VIEW_TYPE_CUBE_ARRAY; ++type) {
      textures_.emplace_back(shader::TextureView{
          .id = type,
          .type = static_cast<VkImageViewType>(type),
          .format = VK_FORMAT_R8G8B8A8_UNORM,
          .extent = {4, 4, 2},
          .levels = 2,
          .layers = 6,
          .read = [this](uint32_t /*level*/, uint64_t offset_bytes, uint64_t size_bytes) {
            return read(offset_bytes, size_bytes);
          }});
    }
  }

  ByteSpan push_constants() const override { return read(0, 64); }
  shader::BufferBinding buffer(shader::BindingPoint point) const override {
    return {point.binding, 0, sizeof words_, [this](uint64_t offset_bytes, uint64_t size_bytes) {
              return read(offset_bytes, size_bytes);
            }};
  }
  shader::BufferBinding buffer_at(uint64_t /*device_address*/) const override { return buffer({}); }
  const shader::Texture* texture(shader::BindingPoint point) const override {
    return &textures_[point.binding % textures_.size()];
  }
  Sampler sampler(shader::BindingPoint /*point*/) const override {
    return {VK_FILTER_LINEAR, VK_FILTER_LINEAR, VK_SAMPLER_MIPMAP_MODE_LINEAR};
  }

 private:
  ByteSpan read(uint64_t offset_bytes, uint64_t size_bytes) const {
    const ByteSpan rest =
        std::as_bytes(std::span(words_)).subspan(std::min<uint64_t>(offset_bytes, sizeof words_));
    return rest.first(std::min<uint64_t>(size_bytes, rest.size()));
  }

  std::vector<shader::Texture> textures_;
  std::array<uint32_t, 256> words_;
};

void run_batch(const std::shared_ptr<const Module>& module, const shader::Demand& demand,
               const shader::Bindings& bindings, shader::ProfileRecorder* recorder) {
  const auto program = shader::compile(module, demand);
  shader::Executor executor;
  executor.load(*shader::bind(program, bindings));
  for (const uint32_t input : shader::needed_inputs(*program)) {
    std::iota(executor.input(input), executor.input(input) + kLanes, -static_cast<float>(input));
  }
  executor.run({.lanes = kLanes, .recorder = recorder});
}

// Runs the slice that gives the shader's results, and then the one that profiles it.
ShaderProfile run_and_profile(const std::shared_ptr<const Module>& module) {
  const EverythingBound bindings;
  if (module->interface.stage == shader::Stage::kCompute) {
    shader::run_dispatch(module, bindings, {1, 1, 1});
    return shader::profile_dispatch(module, bindings, {2, 1, 1});
  }
  shader::Demand results{.discards = true, .stores = true};
  results.outputs.resize(module->interface.outputs.size());
  std::iota(results.outputs.begin(), results.outputs.end(), 0);
  run_batch(module, results, bindings, nullptr);
  shader::ProfileRecorder recorder(*module);
  recorder.begin_sample(1);
  run_batch(module, {.profile = true}, bindings, &recorder);
  return recorder.finish(kLanes);
}

void price_variant(const Module& module, VariantKind kind, const ShaderProfile& profile,
                   const ShaderCore& core) {
  const shader::Variant variant = shader::lower(module, kind, core.rules);
  shader::static_cycles(variant, core);
  shader::cost_by_line(variant, core);
  const shader::WarpSummary summary = shader::summarise(variant, core.rules, {&profile});
  expect_amount(shader::core_time(summary, core).cycles_per_warp, "a warp's time");
}

void run_spirv(ByteSpan spirv) {
  const auto module = shader::parse_spirv(spirv, {});
  const ShaderProfile profile = run_and_profile(module);
  const ShaderCore& core = gpu_for(std::to_integer<uint32_t>(spirv[kGeneratorOffsetBytes])).core;
  price_variant(*module, VariantKind::kMain, profile, core);
  if (module->interface.stage != shader::Stage::kVertex) return;
  price_variant(*module, VariantKind::kPosition, profile, core);
  price_variant(*module, VariantKind::kVarying, profile, core);
}

}  // namespace

const Target kSpirvTarget{spirv_seeds, mutate_spirv, run_spirv};

}  // namespace tilecast::fuzz
