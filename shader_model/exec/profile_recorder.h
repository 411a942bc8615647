#pragma once

#include <memory>

#include "shader_model/ir/interface.h"
#include "shader_model/profile/shader_profile.h"

namespace tilecast::shader {

class Recording;

// Gathers a ShaderProfile from the batches that an Executor runs.
class ProfileRecorder {
 public:
  explicit ProfileRecorder(const Module& module);
  ~ProfileRecorder();

  // The batches that follow are neighbours (one screen cell, run of vertices or workgroup), and
  // each of their lanes stands for `weight` lanes of the whole.
  void begin_sample(double weight);

  // `threads` is the size of the whole, helpers included, which bounds reuse and cold misses.
  ShaderProfile finish(double threads) const;

  Recording& recording() { return *recording_; }

 private:
  std::unique_ptr<Recording> recording_;
};

}  // namespace tilecast::shader
