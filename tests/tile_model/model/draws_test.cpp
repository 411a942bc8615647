#include "tests/tile_model/model/model_test.h"
#include "tile_model/heatmap.h"
#include "tile_model/sensitivity.h"

namespace tilecast::test {
namespace {

using Draws = ModelTest;

TEST_F(Draws, MultiplyAddsRunAtThePublishedPeak) {
  constexpr uint32_t kCount = 2000;
  add_pass();
  add_layer({.shader_body = multiply_adds(kCount)});
  // Lanes in the whole GPU, from Arm's datasheet and Adreno's published peaks, and clocks in MHz.
  for (const auto& [gpu, lanes, clock_mhz] : {std::tuple("mali-g610", 6 * 64, 950),
                                              {"mali-g52", 2 * 16, 1000},
                                              {"adreno-750", 1536, 1000}}) {
    const DrawEstimate draw = pass_on(gpu).draws[0];
    const double peak_ms = kScreenPixels * kCount / lanes / clock_mhz / 1000;
    EXPECT_GE(draw.time_ms, peak_ms) << gpu;
    EXPECT_LE(draw.time_ms, 1.05 * peak_ms) << gpu;
    EXPECT_EQ(draw.bottleneck, Unit::kArithmetic) << gpu;
  }
}

TEST_F(Draws, EachGeometryFlowShadesAndStoresItsOwnShare) {
  constexpr uint32_t kTriangles = 100'000;
  constexpr double kVertices = 3 * kTriangles;
  add_pass();
  GeometryCounts& counts = add_layer({.triangles = kTriangles}).geometry;
  counts.surviving_vertices /= 2;
  counts.varying_bytes = 32;
  const auto draw_with = [&](std::string_view flow) {
    return pass_on("mali-g720", {flow, "geometry.list_entry_bytes=0"}).draws[0];
  };
  const DrawEstimate whole = draw_with("geometry.flow=whole-shader");
  EXPECT_EQ(whole.vertices_shaded, kVertices);
  EXPECT_EQ(whole.dram.write_bytes, kVertices / 2 * (16 + 32));
  const DrawEstimate position_first = draw_with("geometry.flow=position-first");
  EXPECT_EQ(position_first.vertices_shaded, 1.5 * kVertices);
  EXPECT_EQ(position_first.dram.write_bytes, kVertices * 16 + kVertices / 2 * 32);
  const DrawEstimate deferred = draw_with("geometry.flow=deferred");
  EXPECT_GT(deferred.vertices_shaded, position_first.vertices_shaded);
  EXPECT_EQ(deferred.dram.write_bytes, 0);
}

TEST_F(Draws, HeatmapsAddUpToTheFragmentPhase) {
  add_pass();
  add_layer();
  add_layer({.shader_body = multiply_adds(400), .cells = 64, .blends = true});
  const PassEstimate pass = pass_on("mali-g610");
  const Heatmap map = heatmap(workload.passes[0], pass);
  double sum_ms = 0;
  for (const CellCost& cell : map.cells) sum_ms += cell.time_ms;
  EXPECT_NEAR(sum_ms, pass.phase(Queue::kFragment).work_ms, 1e-5);
  EXPECT_EQ(map.cells[0].overdraw, 2);
  EXPECT_EQ(map.cells[0].bottleneck, Unit::kArithmetic);
  EXPECT_EQ(map.cells[64].overdraw, 1);
  EXPECT_EQ(draws_in(workload.passes[0], pass, {{0, 0}, {32, 32}})[0].draw, 1);
  EXPECT_EQ(draws_in(workload.passes[0], pass, {{0, 16}, {32, 32}}).size(), 1);
}

TEST_F(Draws, SensitivityNamesWhatLimitsEachScope) {
  add_pass();
  add_layer({.shader_body = multiply_adds(400), .cells = 16});
  const Gpu gpu = load_gpu("mali-g57");
  const Lever for_draw = sensitivity(workload, gpu, cache, {0, 0})[0];
  EXPECT_EQ(for_draw.name, "fma throughput");
  EXPECT_FALSE(for_draw.latency);
  Gpu starved = gpu;
  starved.dram_gb_per_s = 0.1;
  const Lever for_frame = sensitivity(workload, starved, cache)[0];
  EXPECT_EQ(for_frame.name, "DRAM bandwidth");
  EXPECT_NEAR(for_frame.saved_ms / price(workload, starved, cache).time_ms, 1 - 1 / 1.1, 0.002);
}

TEST_F(Draws, WhatIsLeftOutIsListedOnce) {
  add_pass();
  add_layer().unmodelled = "tessellation";
  add_layer().unmodelled = "tessellation";
  add_layer();
  EXPECT_EQ(list_unmodelled(workload), std::vector<std::string>{"tessellation (layer and 1 more)"});
}

}  // namespace
}  // namespace tilecast::test
