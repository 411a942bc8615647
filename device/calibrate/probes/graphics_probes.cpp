// Fill rate, triangle rate, texture rate, and the cost of a render pass.

#include <algorithm>

#include "device/calibrate/probes/probes.h"

namespace tilecast::device {
namespace {

constexpr uint32_t kTargetSide = 512;
constexpr uint32_t kTinySide = 16;
constexpr double kTargetPixels = kTargetSide * kTargetSide;
constexpr uint32_t kMostUnits = 1024;

// The push constants of shaders/triangles.vert.
struct Triangles {
  uint32_t columns = 1;
  float side = 4;  // this covers the target
  uint32_t samples = 0;
};

// Draws with blending, so that no GPU can skip hidden layers.
class Canvas {
 public:
  Canvas(const Device& device, uint32_t side, bool samples)
      : target_(device,
                {.width = side, .height = side, .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT}),
        picture_(device, {.width = kTinySide, .height = kTinySide}),
        sampler_(make_sampler(device)),
        set_(device, {sampled_image(0, picture_, sampler_.get())}),
        pass_(device, {.attachments = {{&target_}}}),
        pipeline_(device,
                  GraphicsDescription{.vertex = {Workbench::spirv("triangles.vert")},
                                      .fragment = {Workbench::spirv("samples.frag"), {samples}},
                                      .set_layouts = {set_.layout()},
                                      .pass = &pass_,
                                      .blend = Blend::kAdditive}) {
    picture_.upload(std::vector(kTinySide * kTinySide * sizeof(uint32_t), std::byte{1}));
  }

  void draw(const Commands& commands, const Triangles& triangles, uint32_t count) const {
    commands.begin_pass(pass_);
    commands.bind(pipeline_, {set_.handle()});
    commands.push(pipeline_, bytes_of_value(triangles));
    vkCmdDraw(commands.handle(), 3 * count, 1, 0, 0);
    commands.end_pass();
  }

  // Of one layer of the grid.
  double cycles(Workbench& bench, const Triangles& triangles) const {
    const uint32_t grid = triangles.columns * triangles.columns;
    const auto record = [&](Commands& commands, uint32_t layers) {
      draw(commands, triangles, layers * grid);
    };
    return bench.ms_per_unit(kMostUnits, record) / cycle_ms(bench.gpu());
  }

 private:
  Image target_;
  Image picture_;
  Owned<VkSampler> sampler_;
  DescriptorSet set_;
  RenderPass pass_;
  Pipeline pipeline_;
};

void probe_triangles(Workbench& bench, const Canvas& canvas) {
  constexpr uint32_t kColumns = 64;
  constexpr double kTriangles = kColumns * kColumns;
  constexpr float kTwoPixels = 4.0F / kTargetSide;
  const double culled = canvas.cycles(bench, {.columns = kColumns, .side = 0}) / kTriangles;
  bench.measured("geometry.primitive_cycles", culled);
  const double drawn = canvas.cycles(bench, {.columns = kColumns, .side = kTwoPixels}) / kTriangles;
  const double rasterisers = bench.gpu().fragment.shared_rasteriser ? 1 : bench.gpu().cores;
  bench.measured("fragment.primitive_cycles", (drawn - culled) * rasterisers);
}

}  // namespace

void probe_graphics(Workbench& bench) {
  constexpr uint32_t kSamples = 16;
  constexpr uint32_t kChainedSamples = 8192;
  const Gpu& gpu = bench.gpu();
  const Canvas plain(bench.device(), kTargetSide, false);
  const double pixels_per_cycle = kTargetPixels / plain.cycles(bench, {}) / gpu.cores;
  bench.measured("fragment.pixels_per_cycle", pixels_per_cycle * gpu.fragment.blend_cost);
  bench.set("fragment.raster_quads_per_cycle",
            std::max(gpu.fragment.raster_quads_per_cycle, gpu.fragment.pixels_per_cycle / 4));
  probe_triangles(bench, plain);

  const Canvas textured(bench.device(), kTargetSide, true);
  bench.measured(
      "core.texture.per_cycle",
      kSamples * kTargetPixels / textured.cycles(bench, {.samples = kSamples}) / gpu.cores);
  const Canvas one_pixel(bench.device(), 1, true);
  const auto chain = [&](Commands& commands, uint32_t) {
    one_pixel.draw(commands, {.samples = kChainedSamples}, 1);
  };
  bench.measured("core.texture.latency_cycles",
                 bench.ms_per_unit(1, chain) / cycle_ms(gpu) / kChainedSamples);

  const Canvas tiny(bench.device(), kTinySide, false);
  const auto passes = [&](Commands& commands, uint32_t count) {
    for (uint32_t index = 0; index < count; ++index) tiny.draw(commands, {}, 1);
  };
  bench.measured("schedule.pass_us", bench.ms_per_unit(kMostUnits, passes) * 1e3);
}

}  // namespace tilecast::device
