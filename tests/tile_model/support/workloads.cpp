#include "tests/tile_model/support/workloads.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "shader_model/glsl/glsl.h"

namespace tilecast::test {
namespace {

constexpr uint32_t kCellQuads = kCellSidePx * kCellSidePx / 4;
constexpr float kVertexBytes = 16;

GeometryCounts triangles_over(uint32_t triangles, double pixels) {
  const double vertices = 3.0 * triangles;
  const auto count = static_cast<float>(triangles);
  const auto side_px = static_cast<float>(std::max(1.0, std::sqrt(2 * pixels / triangles)));
  GeometryCounts counts = {.vertices = 3 * uint64_t{triangles},
                           .primitives = triangles,
                           .rasterised = count,
                           .distinct_vertices = vertices,
                           .vertices_after_fifo32 = vertices,
                           .vertices_in_groups_of_4 = vertices,
                           .surviving_vertices = vertices,
                           .position_fetch_bytes = kVertexBytes,
                           .all_fetch_bytes = kVertexBytes,
                           .distinct_fetch_bytes = vertices * kVertexBytes};
  const size_t size_class = std::bit_width(static_cast<uint32_t>(side_px) / 2);
  counts.extents[std::min(size_class, counts.extents.size() - 1)] = {
      count, count * side_px, count * side_px, count * side_px * side_px};
  return counts;
}

}  // namespace

std::string multiply_adds(uint32_t count) {
  std::string body = "vec4 x = gl_FragCoord;";
  for (uint32_t i = 0; i < count; i += 4) body += "x = x * x + 0.37;";
  return body + "colour = x;";
}

ShaderId WorkloadBuilder::add_shader(const std::string& source, shader::Stage stage) {
  const auto known = std::ranges::find(workload.shaders, source, &ShaderCode::name);
  if (known != workload.shaders.end()) return known - workload.shaders.begin();
  const shader::Spirv spirv = shader::compile_glsl("#version 450\n" + source, stage);
  workload.shaders.push_back({source, 0, shader::parse_spirv(std::as_bytes(std::span(spirv)), {})});
  return workload.shaders.size() - 1;
}

uint32_t WorkloadBuilder::add_attachment(VkFormat format, uint32_t samples) {
  PassWork& pass = workload.passes.back();
  const VkExtent3D extent = {pass.area.extent.width, pass.area.extent.height, 1};
  pass.attachments.push_back({.image = static_cast<ImageId>(workload.images.size()),
                              .format = format,
                              .samples = samples,
                              .load = VK_ATTACHMENT_LOAD_OP_CLEAR,
                              .store = VK_ATTACHMENT_STORE_OP_DONT_CARE});
  workload.images.push_back({{.format = format, .extent = extent, .samples = samples}});
  return pass.attachments.size() - 1;
}

PassWork& WorkloadBuilder::add_pass(uint32_t samples, VkExtent2D size) {
  PassWork& pass = workload.passes.emplace_back();
  pass.name = "pass";
  pass.area.extent = size;
  pass.subpasses = {{.colours = {add_attachment(VK_FORMAT_R8G8B8A8_UNORM, samples)},
                     .depth_stencil = add_attachment(VK_FORMAT_D32_SFLOAT, samples)}};
  pass.attachments[0].store = VK_ATTACHMENT_STORE_OP_STORE;
  cells_of_draws_.clear();
  update_cells();
  return pass;
}

DrawWork& WorkloadBuilder::add_layer(const LayerOptions& options) {
  PassWork& pass = workload.passes.back();
  const uint32_t samples = pass.attachments[0].samples;
  const DrawState state = {
      .vertex_shader =
          add_shader("layout(location = 0) in vec4 p; void main() { gl_Position = p; }",
                     shader::Stage::kVertex),
      .fragment_shader = add_shader(
          "layout(location = 0) out vec4 colour; void main() {" + options.shader_body + "}",
          shader::Stage::kFragment),
      .raster = {.samples = samples},
      .depth_stencil = {true, true, options.depth_compare},
      .blend = {{.blendEnable = options.blends, .colorWriteMask = 0xF}}};
  const uint32_t cells = std::min(options.cells, pass.grid->columns * pass.grid->rows);
  const auto quads = static_cast<float>(cells * kCellQuads);
  const float passed = options.fails_depth ? 0 : quads;
  const bool discards = interface_of(*workload.shaders[state.fragment_shader].module).discards;
  pass.draws.push_back(
      {.name = "layer",
       .state = static_cast<StateId>(workload.states.size()),
       .occludes = !options.blends && !discards,
       .geometry = triangles_over(options.triangles, 4.0 * quads),
       .fragments = {.samples_passed = static_cast<uint64_t>(4 * passed) * samples,
                     .pixels_depth_passed = 4 * passed,
                     .quads = {quads, passed},
                     .cell_primitives = static_cast<double>(std::max(cells, options.triangles))},
       .vertex = {state.vertex_shader},
       .fragment = {state.fragment_shader}});
  workload.states.push_back(state);
  cells_of_draws_.push_back(cells);
  update_cells();
  return pass.draws.back();
}

void WorkloadBuilder::update_cells() {
  PassWork& pass = workload.passes.back();
  CellGrid grid = {pass.area.extent.width / kCellSidePx, pass.area.extent.height / kCellSidePx};
  for (DrawWork& draw : pass.draws) {
    draw.fragments.quads.visible = draw.fragments.quads.coarse_visible = 0;
    draw.fragments.occluder_delays = {};
  }
  const uint32_t cells = cells_of_draws_.empty() ? 0 : std::ranges::max(cells_of_draws_);
  for (uint32_t cell = 0; cell < cells; ++cell) {
    uint32_t occluder = kNone;
    for (auto index = static_cast<uint32_t>(pass.draws.size()); index-- > 0;) {
      if (cell >= cells_of_draws_[index]) continue;
      FragmentCounts& counts = pass.draws[index].fragments;
      const float passed = counts.quads.depth_passed > 0 ? kCellQuads : 0;
      const float visible = occluder == kNone ? passed : 0;
      grid.draws.push_back({index, 1, {kCellQuads, passed, visible, visible}});
      counts.quads.coarse_visible = counts.quads.visible += visible;
      counts.occluder_delays[std::bit_width(kCellQuads / 16)] += passed - visible;
      if (occluder != kNone) counts.first_occluder = counts.last_occluder = occluder;
      if (pass.draws[index].occludes && passed > 0) occluder = index;
    }
    std::reverse(grid.draws.begin() + grid.starts.back(), grid.draws.end());
    grid.cells.push_back(cell);
    grid.starts.push_back(grid.draws.size());
  }
  pass.grid = std::make_shared<CellGrid>(std::move(grid));
}

}  // namespace tilecast::test
