// What a Machine tells a ProfileRecorder.
#pragma once

#include <array>
#include <vector>

#include "shader_model/exec/recording/memory_tally.h"
#include "shader_model/exec/run/lanes.h"
#include "shader_model/ir/module.h"
#include "shader_model/texture/footprint_recorder.h"

namespace tilecast::shader {

class Recording {
 public:
  explicit Recording(const Module& module) : warps_(module.blocks.size()) {}

  // A sample's place in the whole may weigh its cache misses differently from its other counts.
  void begin_sample(double weight, double miss_weight);
  void begin_batch(LaneSet lanes);
  void run_block(uint32_t block, LaneSet lanes);
  void access_memory(const MemoryRunRecord& run) { memory_.record(run); }

  MemoryTally& memory() { return memory_; }
  FootprintRecorder& textures() { return textures_; }

  ShaderProfile finish(double threads) const;

 private:
  double weight_ = 1;
  std::vector<WarpSums> warps_;  // by block; block 0 counts those launched
  MemoryTally memory_;
  FootprintRecorder textures_;
};

}  // namespace tilecast::shader
