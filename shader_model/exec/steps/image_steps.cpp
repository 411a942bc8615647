// Image instructions, which shader_model/texture carries out. A missing image reads as zeros.

#include <algorithm>

#include "shader_model/exec/recording/recording.h"
#include "shader_model/exec/run/machine.h"
#include "shader_model/exec/steps/kernels.h"
#include "shader_model/texture/sampler.h"

namespace tilecast::shader {
namespace {

using LaneArray = std::array<float, kBatchLanes>;

// One run of an image instruction.
class ImageRun {
 public:
  ImageRun(Machine& machine, const Step& step)
      : machine_(machine),
        step_(step),
        op_(machine.instruction(step).op),
        access_(machine.module->image_accesses[machine.instruction(step).immediate]),
        around_(*machine.surroundings),
        request_(describe()) {}

  void run() {
    const LaneSet lanes = writes_memory(op_) ? machine_.writers() : machine_.active;
    const LaneValues images = machine_.operand(step_, 0);
    const LaneValues samplers = machine_.operand(step_, 1);
    if (lanes != 0 && images.is_uniform() && samplers.is_uniform()) {
      return run_on(lanes, images[0], samplers[0], true);
    }
    machine_.fill_results(step_, {});
    for_each_value(images, lanes, [&](LaneSet on_image, uint32_t image) {
      for_each_value(samplers, on_image, [&](LaneSet on_both, uint32_t sampler) {
        run_on(on_both, image, sampler, on_both == lanes);
      });
    });
  }

 private:
  // The sampler wants every operand as a whole array.
  const float* array_of(OperandRange range, uint32_t index = 0) {
    if (index >= range.count) return nullptr;
    const LaneValues values = machine_.operand(step_, range.first + index);
    if (!values.is_uniform()) return values.data();
    LaneArray& repeated = repeated_[repeated_count_++];
    std::fill_n(repeated.begin(), machine_.lanes, values.data()[0]);
    return repeated.data();
  }

  ImageOp describe() {
    ImageOp request{.lanes = machine_.lanes, .gather_component = access_.gather_component};
    if (op_ != Op::kSample && op_ != Op::kQueryLod) {
      request.kind = op_ == Op::kGather ? ImageOpKind::kGather : ImageOpKind::kFetch;
    }
    if (access_.gradient_x.count > 0) {
      request.lod_source = LodSource::kGradients;
    } else if (access_.lod.count > 0 || machine_.module->interface.stage == Stage::kVertex) {
      request.lod_source = LodSource::kExplicit;
    }
    for (uint32_t axis = 0; axis < request.coords.size(); ++axis) {
      request.coords[axis] = array_of(access_.coordinates, axis);
    }
    for (uint32_t axis = 0; axis < request.offsets.size(); ++axis) {
      request.ddx[axis] = array_of(access_.gradient_x, axis);
      request.ddy[axis] = array_of(access_.gradient_y, axis);
      request.offsets[axis] = array_of(access_.offset, axis);
    }
    request.lod = array_of(access_.lod.count > 0 ? access_.lod : access_.bias);
    request.min_lod = array_of(access_.min_lod);
    request.depth_reference = array_of(access_.reference);
    return request;
  }

  // If these are the only lanes, the results may go straight to the registers.
  void run_on(LaneSet lanes, uint32_t image, uint32_t sampler, bool only_lanes) {
    const Texture* texture = around_.resources.texture(access_.image, image);
    if (texture == nullptr) {
      if (only_lanes) machine_.fill_results(step_, {});
      return;
    }
    const Sampler state =
        access_.sampler != kNone ? around_.resources.sampler(access_.sampler, sampler) : Sampler{};
    request_.active = to_mask(lanes);
    around_.work += machine_.lanes / 2;
    if (around_.recording != nullptr && op_ != Op::kQueryLod) {
      around_.recording->textures().record(step_.instruction, *texture, state, request_);
    }
    if (step_.address_only) return;
    if (op_ != Op::kImageWrite) read(*texture, state, lanes, only_lanes);
    if (writes_memory(op_) || (op_ == Op::kImageRead && !around_.overlay.empty())) {
      around_.work += machine_.lanes;
      for_each_lane(lanes, [&](uint32_t lane) { visit_overlay(texture->view().id, lane); });
    }
  }

  void read(const Texture& texture, const Sampler& state, LaneSet lanes, bool only_lanes) {
    // Discarded lanes still feed their quad's derivatives.
    if (machine_.module->interface.stage == Stage::kFragment) {
      request_.active = to_mask(whole_quads(lanes));
    }
    std::array<LaneArray, 4> spare;
    TexelArrays results{};
    for (uint32_t index = 0; index < results.size(); ++index) {
      float* result = machine_.result(step_, index);
      results[index] = only_lanes || result == nullptr ? result : spare[index].data();
    }
    if (op_ == Op::kImageAtomic && results[0] == nullptr) results[0] = spare[0].data();
    (op_ == Op::kQueryLod ? query_lod : read_texels)(texture, state, request_, results);
    if (op_ == Op::kImageAtomic) std::copy_n(results[0], machine_.lanes, old_.begin());
    for (uint32_t index = 0; !only_lanes && index < results.size(); ++index) {
      if (float* result = machine_.result(step_, index)) {
        for_each_lane(lanes, [&](uint32_t lane) { result[lane] = spare[index][lane]; });
      }
    }
  }

  Scalars lane_operands(OperandRange range, uint32_t lane) const {
    Scalars scalars{};
    for (uint32_t index = 0; index < range.count; ++index) {
      scalars[index] = machine_.operand(step_, range.first + index)[lane];
    }
    return scalars;
  }

  void visit_overlay(uint32_t image, uint32_t lane) {
    const Scalars coordinates = lane_operands(access_.coordinates, lane);
    const Overlay::TexelPosition position{coordinates[0], coordinates[1], coordinates[2]};
    const Scalars data = lane_operands(access_.data, lane);
    if (op_ == Op::kImageWrite) return around_.overlay.write_texel(image, position, data);
    Scalars texel{};
    for (uint32_t index = 0; index < texel.size(); ++index) {
      const float* result =
          op_ == Op::kImageAtomic && index == 0 ? old_.data() : machine_.result(step_, index);
      if (result != nullptr) texel[index] = std::bit_cast<uint32_t>(result[lane]);
    }
    around_.overlay.patch_texel(image, position, texel);
    machine_.set_results(step_, lane, texel);
    if (op_ != Op::kImageAtomic) return;
    texel[0] = apply_atomic(access_.atomic, texel[0], data[0], data[1]);
    around_.overlay.write_texel(image, position, texel);
  }

  static constexpr size_t kMaxArrays = 16;  // as many as an ImageOp has

  Machine& machine_;
  const Step& step_;
  const Op op_;
  const ImageAccess& access_;
  Surroundings& around_;
  alignas(kChunkLanes * sizeof(float)) std::array<LaneArray, kMaxArrays> repeated_;
  LaneArray old_;  // what an atomic found in the image
  size_t repeated_count_ = 0;
  ImageOp request_;
};

}  // namespace

void image_step(Machine& machine, const Step& step) { ImageRun(machine, step).run(); }

void image_query_step(Machine& machine, const Step& step) {
  const Instruction& instruction = machine.instruction(step);
  const ImageAccess& access = machine.module->image_accesses[instruction.immediate];
  machine.fill_results(step, {});
  for_each_lane(machine.active, [&](uint32_t lane) {
    const Texture* texture =
        machine.surroundings->resources.texture(access.image, machine.operand(step, 0)[lane]);
    const uint32_t level = access.lod.count > 0 ? machine.operand(step, access.lod.first)[lane] : 0;
    machine.set_results(step, lane, query_image(instruction.op, texture, level));
  });
}

}  // namespace tilecast::shader
