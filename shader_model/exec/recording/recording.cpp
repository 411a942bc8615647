#include "shader_model/exec/recording/recording.h"

#include "shader_model/exec/profile_recorder.h"

namespace tilecast::shader {

void Recording::begin_sample(double weight, double miss_weight) {
  weight_ = weight;
  memory_.begin_sample(weight, miss_weight);
  textures_.begin_sample(weight);
}

void Recording::begin_batch(LaneSet lanes) {
  run_block(0, lanes);
  textures_.begin_batch();
}

void Recording::run_block(uint32_t block, LaneSet lanes) {
  const WarpCounts warps = count_warps(lanes);
  for (size_t level = 0; level < warps.size(); ++level)
    warps_[block][level] += weight_ * warps[level];
}

ShaderProfile Recording::finish(double threads) const {
  const WarpSums& launched = warps_.front();
  if (launched[0] == 0) return {};
  ShaderProfile profile{.textures = textures_.finish(),
                        .memory = memory_.finish(threads / launched[0])};
  for (const WarpSums& warps : warps_) {
    BlockProfile& block = profile.blocks.emplace_back();
    for (size_t level = 0; level < warps.size(); ++level) {
      block.runs_per_warp[level] = static_cast<float>(warps[level] / launched[level]);
    }
    block.runs_per_thread = block.runs_per_warp[0];
  }
  return profile;
}

ProfileRecorder::ProfileRecorder(const Module& module)
    : recording_(std::make_unique<Recording>(module)) {}
ProfileRecorder::~ProfileRecorder() = default;

void ProfileRecorder::begin_sample(double weight) { recording_->begin_sample(weight, weight); }

ShaderProfile ProfileRecorder::finish(double threads) const { return recording_->finish(threads); }

}  // namespace tilecast::shader
