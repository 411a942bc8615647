#include "frontend/shading/fragment_stage.h"

#include <algorithm>
#include <utility>

#include "frontend/shading/vertex_stage.h"

namespace tilecast::frontend {
namespace {

// A quad's lanes, as the compiler's portable vector type: four wide is the same on every target.
using QuadLanes = float __attribute__((vector_size(16), may_alias));

QuadLanes& quad_at(float* lanes, uint32_t quad) {
  return reinterpret_cast<QuadLanes*>(lanes)[quad];
}

}  // namespace

void FragmentStage::shade(const FragmentRun& run) {
  vertex_executor_.load(*run.program.vertex);
  fragment_executor_.load(*run.program.fragment);
  viewport_ = viewport_transform(run.job.draw->state);
  quad_count_ = 0;
  helpers_ = {};
  const uint32_t corners = run.job.draw->assemblies[run.job.range].corners();
  for (size_t block = 0; block < run.fragments.size();) {
    const size_t end = shade_corners(run, block);
    for (uint32_t first_lane = 0; block < end; first_lane += corners) {
      const Setup setup = set_up(run, run.fragments[block], first_lane);
      const uint16_t primitive = run.fragments[block].primitive;
      uint32_t first_quad = quad_count_;
      for (; block < end && run.fragments[block].primitive == primitive; ++block) {
        const BlockMask pixels = run.fragments[block].pixels;
        for (BlockMask left = quad_corners(pixels); left != 0; left &= left - 1) {
          const int corner = std::countr_zero(left);
          const uint64_t absent = ~pixels >> corner;
          helpers_[quad_count_ / 16] |= ((absent & 3) | (absent >> 6 & 12)) << quad_count_ % 16 * 4;
          quads_[quad_count_++] = {static_cast<uint32_t>(block), corner};
          if (quad_count_ < kBatchQuads) continue;
          interpolate(run, setup, std::exchange(first_quad, 0));
          run_batch(run);
        }
      }
      interpolate(run, setup, first_quad);
    }
  }
  if (quad_count_ != 0) run_batch(run);
}

// Shades the vertices of as many primitives as fit a batch, and returns the end of their blocks.
size_t FragmentStage::shade_corners(const FragmentRun& run, size_t first_block) {
  const Job& job = run.job;
  const Assembly& assembly = job.draw->assemblies[job.range];
  const uint32_t corners = assembly.corners();
  std::array<uint32_t, shader::kBatchLanes> indices;
  std::array<uint32_t, shader::kBatchLanes> instances;
  uint32_t lanes = 0;
  size_t block = first_block;
  for (; block < run.fragments.size(); ++block) {
    const uint32_t ordinal = run.fragments[block].primitive;
    if (block != first_block && ordinal == run.fragments[block - 1].primitive) continue;
    if (lanes + corners > shader::kBatchLanes) break;
    assembly.gather(job.first_primitive + ordinal % job.primitives, {&indices[lanes], corners});
    std::fill_n(&instances[lanes], corners, job.first_instance + ordinal / job.primitives);
    lanes += corners;
  }
  shade_vertices(vertex_executor_, run.program.slice->vertex, job,
                 {{indices.data(), lanes}, {instances.data(), lanes}});
  return block;
}

FragmentStage::Setup FragmentStage::set_up(const FragmentRun& run, const BlockFragments& block,
                                           uint32_t first_lane) const {
  const PreparedDraw& draw = *run.job.draw;
  Setup setup{first_lane, block.x_px, block.y_px, {draw.assemblies[run.job.range].corners()}};
  const auto& [x, y, z, w] = draw.linkage->placement_outputs.position;
  const std::array lanes = {
      output_or_zeros(vertex_executor_, x), output_or_zeros(vertex_executor_, y),
      output_or_zeros(vertex_executor_, z), output_or_zeros(vertex_executor_, w)};
  for (uint32_t i = 0; i < 3; ++i) {
    const uint32_t lane = first_lane + std::min(i, setup.corners.count - 1);
    setup.corners.positions[i] = {lanes[0][lane], lanes[1][lane], lanes[2][lane], lanes[3][lane]};
  }
  setup.weights = corner_weights(setup.corners, viewport_, block.x_px + run.point.position_px[0],
                                 block.y_px + run.point.position_px[1]);
  return setup;
}

// Fills the inputs of the batch's quads from `first_quad` on, which all belong to one primitive.
void FragmentStage::interpolate(const FragmentRun& run, const Setup& setup, uint32_t first_quad) {
  const uint32_t end_quad = quad_count_;
  for (uint32_t quad = first_quad; quad < end_quad; ++quad) {
    const BlockFragments& block = run.fragments[quads_[quad].block];
    const int corner = quads_[quad].corner;
    const QuadLanes x =
        QuadLanes{0, 1, 0, 1} + float(block.x_px + (corner & 7) - setup.origin_x_px);
    const QuadLanes y =
        QuadLanes{0, 0, 1, 1} + float(block.y_px + (corner >> 3) - setup.origin_y_px);
    const auto weight = [&](const ScreenPlane& plane) {
      return x * plane.per_x + y * plane.per_y + plane.at_origin;
    };
    const QuadLanes first = weight(setup.weights[1]);
    const QuadLanes second = weight(setup.weights[2]);
    const QuadLanes inverse_w = weight(setup.weights[0]) + first + second;
    const QuadLanes w = 1.0F / inverse_w;
    quad_at(lane_weights_[0].data(), quad) = first * w;
    quad_at(lane_weights_[1].data(), quad) = second * w;
    quad_at(lane_weights_[2].data(), quad) = inverse_w;
  }
  const uint32_t last = setup.corners.count - 1;
  const uint32_t provoking = run.job.draw->state.raster.provoking_vertex_last ? last : 0;
  for (const Varying& varying : run.program.slice->varyings) {
    const float* values =
        output_or_zeros(vertex_executor_, varying.vertex_output) + setup.first_vertex_lane;
    float* lanes = fragment_executor_.input(varying.fragment_input);
    if (varying.interpolation == shader::Interpolation::kFlat) {
      std::fill(lanes + first_quad * 4, lanes + end_quad * 4, values[provoking]);
      continue;
    }
    const float base = values[0];
    const float to_first = values[std::min(1U, last)] - base;
    const float to_second = values[last] - base;
    const bool on_screen = varying.interpolation == shader::Interpolation::kNoPerspective;
    for (uint32_t quad = first_quad; quad < end_quad; ++quad) {
      QuadLanes first = quad_at(lane_weights_[0].data(), quad) * to_first;
      QuadLanes second = quad_at(lane_weights_[1].data(), quad) * to_second;
      if (on_screen) {
        first *= quad_at(lane_weights_[2].data(), quad) * setup.corners.positions[1].w;
        second *= quad_at(lane_weights_[2].data(), quad) * setup.corners.positions[2].w;
      }
      quad_at(lanes, quad) = first + second + base;
    }
  }
  fill_built_ins(run, setup, first_quad);
}

void FragmentStage::fill_built_ins(const FragmentRun& run, const Setup& setup,
                                   uint32_t first_quad) {
  for (const BuiltInInput& wanted : run.program.slice->built_ins) {
    float* lanes = fragment_executor_.input(wanted.input);
    for (uint32_t lane = first_quad * 4; lane < quad_count_ * 4; ++lane) {
      lanes[lane] = built_in_value(run, setup, wanted, lane);
    }
  }
}

float FragmentStage::built_in_value(const FragmentRun& run, const Setup& setup,
                                    const BuiltInInput& wanted, uint32_t lane) const {
  const BlockFragments& block = run.fragments[quads_[lane / 4].block];
  const int pixel = lane_pixel(quads_[lane / 4].corner, lane);
  const uint32_t axis = wanted.component % 2;
  const float centre_px = run.point.position_px[axis] +
                          float(axis == 0 ? block.x_px + pixel % 8 : block.y_px + pixel / 8);
  const auto& [a, b, c] = setup.corners.positions;
  switch (wanted.built_in) {
    case shader::BuiltIn::kFragCoord: {
      if (wanted.component < 2) return centre_px;
      const float inverse_w = lane_weights_[2][lane];
      if (wanted.component == 3) return inverse_w;
      const float z =
          a.z + lane_weights_[0][lane] * (b.z - a.z) + lane_weights_[1][lane] * (c.z - a.z);
      return z * inverse_w * viewport_.scale[2] + viewport_.offset[2];
    }
    case shader::BuiltIn::kPointCoord: {
      const uint32_t size_output = run.job.draw->linkage->placement_outputs.point_size;
      const float size_px = output_or_zeros(vertex_executor_, size_output)[setup.first_vertex_lane];
      const float point_px =
          (axis == 0 ? a.x : a.y) / a.w * viewport_.scale[axis] + viewport_.offset[axis];
      return 0.5F + (centre_px - point_px) / std::max(size_px, 1.0F);
    }
    case shader::BuiltIn::kFrontFacing:
      return as_lane(block.front_facing ? ~0U : 0);
    case shader::BuiltIn::kHelperInvocation:
      return as_lane((block.pixels >> pixel & 1) == 0 ? ~0U : 0);
    case shader::BuiltIn::kPrimitiveId:
      return as_lane(run.job.first_primitive + block.primitive % run.job.primitives);
    case shader::BuiltIn::kViewIndex:
      return as_lane(run.job.view);
    case shader::BuiltIn::kSampleMask:
      return as_lane(~0U >> (32 - std::clamp(run.job.draw->state.raster.samples, 1U, 32U)));
    case shader::BuiltIn::kSamplePosition:
      return run.point.position_px[axis];
    case shader::BuiltIn::kSampleId:
      return as_lane(run.point.sample);
    default:
      return 0;
  }
}

void FragmentStage::run_batch(const FragmentRun& run) {
  const shader::LaneMask discarded = fragment_executor_.run(
      {.lanes = quad_count_ * 4, .helpers = helpers_, .recorder = run.recorder});
  if (run.on_batch) run.on_batch({{quads_.data(), quad_count_}, discarded, fragment_executor_});
  quad_count_ = 0;
  helpers_ = {};
}

}  // namespace tilecast::frontend
