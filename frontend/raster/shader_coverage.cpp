#include "frontend/raster/shader_coverage.h"

#include <algorithm>

namespace tilecast::frontend {
namespace {

// Fewer would leave batches half empty; more would shade what the draw itself goes on to hide.
constexpr size_t kTrianglesPerProbe = 32;

// Vulkan leaves the pattern to the driver; this is lavapipe's.
uint32_t samples_for_alpha(float alpha, uint32_t samples) {
  if (samples == 1) return alpha > 0.5F ? 1 : 0;
  uint32_t mask = 0;
  for (uint32_t i = 0; i < samples; ++i) {
    if (alpha * static_cast<float>(samples) > static_cast<float>(i)) mask |= 1U << i;
  }
  return mask;
}

}  // namespace

void ShaderCoverage::rasterise(const Job& job, const BinDraw& bin, HitLog& log) {
  BinDraw part = bin;
  for (size_t first = 0; first < bin.order.size(); first += kTrianglesPerProbe) {
    part.order = bin.order.subspan(first, std::min(kTrianglesPerProbe, bin.order.size() - first));
    const size_t logged = log.size();
    probe(part, log);
    judge(job, part, log.hits().subspan(logged));
    if (fragments_.empty()) continue;  // all is hidden, as the probe has logged
    log.truncate(logged);
    rasterise_shaded(part, verdicts_, log);
  }
}

void ShaderCoverage::judge(const Job& job, const BinDraw& bin, std::span<const BlockHit> hits) {
  fragments_.clear();
  hit_of_fragments_.clear();
  for (uint32_t i = 0; i < hits.size(); ++i) {
    if (hits[i].passed == 0) continue;
    fragments_.push_back(fragments_of(hits[i], bin.left_px, bin.top_px));
    hit_of_fragments_.push_back(i);
  }
  if (fragments_.empty()) return;
  const Linkage& linkage = *bin.draw.linkage;
  const RasterState& raster = bin.draw.state.raster;
  const std::span positions = sample_pattern(raster.samples).positions;
  const auto samples = static_cast<uint32_t>(positions.size());
  verdicts_.alive.assign(hits.size() * samples, kWholeBlock);
  verdicts_.depth.assign(
      linkage.coverage_outputs.depth == kNone ? 0 : verdicts_.alive.size() * kBlockPixels, 0);
  const bool per_sample = raster.min_sample_shading * static_cast<float>(samples) > 1 ||
                          shader::interface_of(*linkage.fragment_module).runs_per_sample;
  for (uint32_t sample = 0; sample < (per_sample ? samples : 1); ++sample) {
    const SampleRange judged{sample, per_sample ? sample + 1 : samples, samples};
    const SubpixelPoint position = per_sample ? positions[sample] : kPixelCentre;
    stage_.shade(
        {job,
         bin.draw.coverage,
         fragments_,
         nullptr,
         [&](const ShadedBatch& batch) { record(batch, linkage.coverage_outputs, judged); },
         {sample, {position.x / kSubpixelsPerPx, position.y / kSubpixelsPerPx}}});
  }
}

void ShaderCoverage::record(const ShadedBatch& batch, const CoverageOutputs& outputs,
                            SampleRange judged) {
  const auto lanes_of = [&](uint32_t output) {
    return output == kNone ? nullptr : batch.executor.output(output);
  };
  const float* depths = lanes_of(outputs.depth);
  const float* sample_masks = lanes_of(outputs.sample_mask);
  const float* alphas = lanes_of(outputs.alpha);
  const bool only_discards = depths == nullptr && sample_masks == nullptr && alphas == nullptr;
  for (uint32_t sample = judged.begin; sample < judged.end; ++sample) {
    for (uint32_t quad = 0; quad < batch.quads.size(); ++quad) {
      const auto [block, corner] = batch.quads[quad];
      const size_t verdict = size_t{hit_of_fragments_[block]} * judged.of + sample;
      uint64_t dead = batch.discarded[quad / 16] >> quad % 16 * 4;
      for (uint32_t lane = quad * 4; !only_discards && lane < quad * 4 + 4; ++lane) {
        // Adding zero takes the sign off a negative one, since depths are compared by their bits.
        if (depths != nullptr)
          verdicts_.depth[verdict * kBlockPixels + lane_pixel(corner, lane)] = depths[lane] + 0.0F;
        uint32_t kept = sample_masks == nullptr ? ~0U : std::bit_cast<uint32_t>(sample_masks[lane]);
        if (alphas != nullptr) kept &= samples_for_alpha(alphas[lane], judged.of);
        dead |= (~kept >> sample & 1) << lane % 4;
      }
      verdicts_.alive[verdict] &= ~(((dead & 3) | (dead & 12) << 6) << corner);
    }
  }
}

}  // namespace tilecast::frontend
