#include "tests/tile_model/model/model_test.h"

namespace tilecast::test {
namespace {

using Tiles = ModelTest;

constexpr double kTargetBytes = 4 * kScreenPixels;

std::pair<uint32_t, uint32_t> tile_size(const PassEstimate& pass) {
  return {pass.layout.width_px, pass.layout.height_px};
}

TEST_F(Tiles, AFullScreenQuadIsShadedAndStoredOnceOnEveryGpu) {
  add_pass();
  add_layer();
  for (const std::string& name : preset_names()) {
    const PassEstimate pass = pass_on(name, {"compression.enabled=false", "bins.min_draws=0"});
    EXPECT_EQ(pass.draws[0].quads_shaded, kScreenPixels / 4) << name;
    EXPECT_EQ(pass.attachments[0].loaded_bytes, 0) << name;
    EXPECT_EQ(pass.attachments[0].stored_bytes, kTargetBytes) << name;
    EXPECT_EQ(pass.attachments[1].stored_bytes, 0) << name;
  }
}

TEST_F(Tiles, ALoadCostsOnlyTheTilesThatAreDrawnIn) {
  add_pass().attachments[0].load = VK_ATTACHMENT_LOAD_OP_LOAD;
  add_layer({.cells = 100});
  const AttachmentEstimate target = pass_on("mali-g52").attachments[0];
  EXPECT_EQ(target.loaded_bytes, 100 * 16 * 16 * 4);
  EXPECT_EQ(target.stored_bytes, target.loaded_bytes);
  EXPECT_EQ(pass_on("videocore-vii").attachments[0].loaded_bytes, kTargetBytes);
}

TEST_F(Tiles, CompressionAndUnchangedTilesSaveWrites) {
  AttachmentWork& target = add_pass().attachments[0];
  target.compressed_share = 0.5;
  target.unchanged_share = 0.25;
  add_layer();
  EXPECT_EQ(pass_on("mali-g610").attachments[0].stored_bytes, kTargetBytes * 0.5 * 0.75);
  EXPECT_EQ(pass_on("apple-m1").attachments[0].stored_bytes, kTargetBytes * 0.5);
  workload.images[0].image.usage = VK_IMAGE_USAGE_STORAGE_BIT;
  EXPECT_EQ(pass_on("apple-m1").attachments[0].stored_bytes, kTargetBytes);
  EXPECT_EQ(pass_on("adreno-660").attachments[0].uncompressed, CompressionLoss::kStorageUsage);
  EXPECT_EQ(pass_on("adreno-750").attachments[0].uncompressed, CompressionLoss::kNone);
}

TEST_F(Tiles, AResolveInThePassStoresOneSample) {
  PassWork& pass = add_pass(4);
  add_layer();
  EXPECT_EQ(pass_on("mali-g76").attachments[0].stored_bytes, 4 * kTargetBytes);
  pass.attachments[0].store = VK_ATTACHMENT_STORE_OP_DONT_CARE;
  pass.subpasses[0].resolves = {add_attachment(VK_FORMAT_R8G8B8A8_UNORM)};
  pass.attachments[2].store = VK_ATTACHMENT_STORE_OP_STORE;
  EXPECT_NEAR(pass_on("mali-g76").dram.write_bytes, kTargetBytes, 0.001 * kTargetBytes);
}

// The sizes are those of Mesa's pan_desc.c, agx_tilebuffer.c and v3d_util.c.
TEST_F(Tiles, ShrinkWithBytesPerPixel) {
  using Size = std::pair<uint32_t, uint32_t>;
  add_pass();
  EXPECT_EQ(tile_size(pass_on("mali-g610")), Size(32, 32));
  EXPECT_EQ(tile_size(pass_on("videocore-vii")), Size(64, 64));
  PassWork& pass = add_pass(4);
  EXPECT_EQ(tile_size(pass_on("mali-g57")), Size(16, 16));
  EXPECT_EQ(tile_size(pass_on("videocore-vii")), Size(32, 32));
  pass.subpasses[0].colours.push_back(add_attachment(VK_FORMAT_R16G16B16A16_SFLOAT, 4));
  EXPECT_EQ(tile_size(pass_on("mali-g57")), Size(16, 8));
  EXPECT_EQ(tile_size(pass_on("apple-m1")), Size(32, 16));
  EXPECT_EQ(pass_on("powervr-ge8320").layout.spilled_bytes_per_pixel, 48 - 16);
}

TEST_F(Tiles, AdrenoBinsOnlyWhereThatPays) {
  add_pass(1, {1920, 1088});
  add_layer();
  EXPECT_EQ(pass_on("adreno-630").layout.mode, RenderMode::kDirect);
  EXPECT_GT(pass_on("adreno-630").attachments[1].stored_bytes, 0);
  for (int i = 0; i < 4; ++i) add_layer();
  const TileLayout bins = pass_on("adreno-630").layout;
  EXPECT_EQ(bins.mode, RenderMode::kBins);
  EXPECT_LE(bins.width_px * bins.height_px * 8, 1024 * 1024);
  EXPECT_GE(bins.width_px * bins.columns, 1920);
  EXPECT_GE(bins.height_px * bins.rows, 1088);
  EXPECT_LE(bins.columns * bins.rows, 18);  // 15.94 would hold the pixels

  add_pass().attachments[0].load = VK_ATTACHMENT_LOAD_OP_LOAD;
  workload.passes.back().attachments[1].load = VK_ATTACHMENT_LOAD_OP_LOAD;
  for (int i = 0; i < 5; ++i) add_layer({.cells = 4});
  EXPECT_EQ(pass_on("adreno-630").layout.mode, RenderMode::kDirect);
}

TEST_F(Tiles, SubpassesThatCannotMergeGoThroughMemory) {
  PassWork& pass = add_pass();
  const uint32_t albedo = add_attachment(VK_FORMAT_R8G8B8A8_UNORM);
  pass.subpasses = {{.colours = {albedo}, .depth_stencil = 1},
                    {.colours = {0}, .inputs = {albedo}}};
  add_layer();
  add_layer().subpass = 1;
  EXPECT_EQ(pass_on("mali-g76").attachments[albedo].stored_bytes, 0);
  const PassEstimate split = pass_on("mali-g76", {"tiles.max_merged_attachments=1"});
  EXPECT_EQ(split.layout.rounds, 2);
  EXPECT_EQ(split.attachments[albedo].stored_bytes, kTargetBytes);
  EXPECT_EQ(split.attachments[albedo].loaded_bytes, kTargetBytes);
}

TEST_F(Tiles, OneBusyTileLeavesTheOtherCoresIdle) {
  add_pass(1, {64, 64});
  add_layer({.shader_body = multiply_adds(2000), .cells = 1});
  const PassEstimate one = pass_on("mali-g78", {"cores=1", "schedule.pass_us=0"});
  const PassEstimate many = pass_on("mali-g78", {"cores=16", "schedule.pass_us=0"});
  EXPECT_EQ(many.bottleneck, Unit::kImbalance);
  EXPECT_GE(many.time_ms, one.draws[0].fragment_shading_ms);
}

}  // namespace
}  // namespace tilecast::test
