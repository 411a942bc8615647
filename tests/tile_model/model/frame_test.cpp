#include <algorithm>
#include <array>
#include <random>

#include "tests/tile_model/model/model_test.h"

namespace tilecast::test {
namespace {

constexpr VkPipelineStageFlags2 kColourOutput = VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT;
constexpr double kRounding = 1e-9;

class Frames : public ModelTest {
 protected:
  // Two equal passes, whose geometry is all in the tiler and shorter than their fragments.
  Estimate two_passes(std::string_view gpu, VkPipelineStageFlags2 waiting_stage) {
    workload.passes.clear();
    for (const uint32_t previous : {kNone, 0U}) {
      add_pass().dependencies = {{previous, kColourOutput, waiting_stage}};
      add_layer({.shader_body = multiply_adds(400)}).sub_draws = 100;
    }
    return price_on(gpu, {"bins.min_draws=0", "bins.max_unsorted=0"});
  }

  void add_random_passes(std::mt19937& random) {
    const auto below = [&](uint32_t limit) { return static_cast<uint32_t>(random() % limit); };
    constexpr std::array<VkPipelineStageFlags2, 4> kStages = {
        kColourOutput, VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT, VK_PIPELINE_STAGE_2_COPY_BIT,
        VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT};
    workload.passes.clear();
    for (uint32_t index = 0, passes = 1 + below(5); index < passes; ++index) {
      PassWork& pass = add_pass(below(2) == 0 ? 1 : 4, {16 + 16 * below(24), 16 + 16 * below(16)});
      pass.dependencies = {{below(index + 1) - 1, kStages[below(4)], kStages[below(4)]}};
      pass.attachments[0].load = static_cast<VkAttachmentLoadOp>(below(3));
      if (below(4) == 0) {
        pass.kind = PassKind::kTransfer;
        pass.transfers = {{.destination = {.size_bytes = 1U << below(22)}}};
        continue;
      }
      for (uint32_t draws = below(7); draws > 0; --draws) {
        add_layer({multiply_adds(100 * below(3)), 1U << below(15), 1U << below(9), below(3) == 0,
                   below(5) == 0});
      }
    }
  }

  // Calls check(gpu, random) with a new frame in `workload` each time.
  template <class Check>
  void for_random_frames(Check check) {
    std::vector<Gpu> gpus;
    for (const std::string& name : preset_names()) gpus.push_back(load_gpu(name));
    std::mt19937 random(1);
    for (int frame = 0; frame < 40 && !HasFailure(); ++frame) {
      add_random_passes(random);
      for (const Gpu& gpu : gpus) check(gpu, random);
    }
  }
};

TEST_F(Frames, GeometryHidesBehindFragmentsUnlessABarrierHoldsIt) {
  const Estimate free = two_passes("mali-g57", VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT);
  const double geometry_ms = free.passes[0].phase(Queue::kGeometry).work_ms;
  const double fragment_ms = free.passes[0].phase(Queue::kFragment).work_ms;
  EXPECT_NEAR(free.time_ms, 2 * fragment_ms, kRounding);
  EXPECT_NEAR(free.latency_ms, geometry_ms + 2 * fragment_ms, kRounding);
  EXPECT_EQ(free.passes[1].phase(Queue::kFragment).bubble_ms, 0);

  const Estimate held = two_passes("mali-g57", VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT);
  EXPECT_NEAR(held.time_ms, 2 * (geometry_ms + fragment_ms), kRounding);
  EXPECT_NEAR(held.passes[1].phase(Queue::kGeometry).bubble_ms, fragment_ms, kRounding);
  EXPECT_EQ(held.passes[1].phase(Queue::kGeometry).waited_for, 0);
}

TEST_F(Frames, OneQueueRunsEverythingInTurn) {
  const Estimate frame = two_passes("adreno-630", VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT);
  EXPECT_GT(frame.passes[0].phase(Queue::kGeometry).work_ms, 0);
  EXPECT_NEAR(frame.time_ms, 2 * frame.passes[0].time_ms, kRounding);
}

TEST_F(Frames, PartsAddUp) {
  for_random_frames([&](const Gpu& gpu, std::mt19937&) {
    const Estimate frame = price(workload, gpu, cache);
    double passes_ms = 0;
    for (const PassEstimate& pass : frame.passes) {
      double parts_ms = pass.overhead.time_ms;
      for (const DrawEstimate& draw : pass.draws) parts_ms += draw.geometry_ms + draw.fragment_ms;
      for (const Cost& transfer : pass.transfers) parts_ms += transfer.time_ms;
      EXPECT_NEAR(parts_ms, pass.time_ms, kRounding);
      EXPECT_NEAR(pass.limiting.sum(), pass.time_ms, kRounding);
      EXPECT_GE(pass.overhead.time_ms, 0);
      passes_ms += pass.time_ms;
    }
    EXPECT_NEAR(frame.limiting.sum(), frame.time_ms, kRounding);
    EXPECT_GE(frame.time_ms + kRounding, frame.dram.total_bytes() / dram_bytes_per_ms(gpu));
    EXPECT_LE(frame.time_ms, frame.latency_ms);
    EXPECT_LE(frame.latency_ms, passes_ms + kRounding);
  });
}

TEST_F(Frames, MoreCoresClockOrBandwidthIsNeverSlower) {
  const std::array keys = {find_key("cores"), find_key("clock_mhz"), find_key("dram_gb_per_s")};
  for_random_frames([&](Gpu gpu, std::mt19937& random) {
    gpu.dram_gb_per_s = 1 + random() % 30;
    const Estimate before = price(workload, gpu, cache);
    for (const KeyId key : keys) {
      Gpu more = gpu;
      set_value(more, key, get_value(gpu, key) + 1 + random() % 100);
      const Estimate after = price(workload, more, cache);
      EXPECT_LE(after.time_ms, before.time_ms + kRounding) << gpu.name << gpu_keys()[key].name;
      EXPECT_LE(after.latency_ms, before.latency_ms + kRounding) << gpu.name;
    }
  });
}

TEST_F(Frames, RepricingAnEditedPassEqualsPricingAfresh) {
  Estimate frame = two_passes("mali-g610", kColourOutput);
  const double before_ms = frame.time_ms;
  workload.passes[1].attachments[0].load = VK_ATTACHMENT_LOAD_OP_LOAD;
  reprice(frame, std::array{1U}, workload, load_gpu("mali-g610"), cache);
  PricingCache empty;
  EXPECT_EQ(frame.time_ms, price(workload, load_gpu("mali-g610"), empty).time_ms);
  EXPECT_GT(frame.time_ms, before_ms);
}

}  // namespace
}  // namespace tilecast::test
