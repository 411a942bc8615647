#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "shader_model/profile/shader_profile.h"
#include "shader_model/texture/sampler.h"

namespace tilecast::shader {

// Gathers the TextureProfiles of one shader in one draw or dispatch. It needs only coordinates,
// and reads no texel.
class FootprintRecorder {
 public:
  FootprintRecorder();
  ~FootprintRecorder();

  // The runs that follow are neighbours (one screen cell, run of vertices or workgroup), and each
  // of their lanes stands for `weight` lanes of the whole.
  void begin_sample(double weight);

  // The runs that follow are by other lanes of the sample. A new sample starts a new batch.
  void begin_batch();

  // One run of an image instruction by its active lanes. An image write counts as a kFetch.
  void record(uint32_t instruction, const Texture& texture, const Sampler& sampler,
              const ImageOp& op);

  // One profile for each instruction that ran, ascending.
  std::vector<TextureProfile> finish() const;

 private:
  class Tally;
  std::unique_ptr<Tally> tally_;
};

}  // namespace tilecast::shader
