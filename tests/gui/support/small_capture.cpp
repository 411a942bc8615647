#include "tests/gui/support/small_capture.h"

#include <array>
#include <string>

#include "tests/report/support/sketch.h"

namespace tilecast::gui_test {
namespace {

// So that the order of the draws does not hang on a preset's figures.
constexpr const char* kCostliest =
    "vec4 x = uv.xyyx; for (int i = 0; i < 200; ++i) x = sin(x * x.yzwx + 0.1); colour = x;";

}  // namespace

SmallCapture::SmallCapture() {
  report_test::Sketch sketch;
  const ImageId map = sketch.target("shadow map");
  sketch.pass("shadows", {{map}});
  sketch.draw({.name = "caster"});
  sketch.pass("unused", {{sketch.target("leftover")}});
  sketch.draw({.name = "waste"});
  sketch.main_pass().name = "main";
  sketch.draw({.name = "sky", .depth = 0.9F});
  sketch.draw(
      {.name = "rock", .box = {0, 0, 0.5F, 1}, .shader = report_test::kTextured, .texture = map});
  sketch.draw({.name = "water", .box = {0.5F, 0, 1, 1}, .shader = kCostliest});

  Frame& frame = sketch.frame;
  for (const uint32_t draw : {1, 2}) {
    LabelId& label = frame.passes[2].draws[draw].label;
    frame.labels.push_back(std::string("world/") + (draw == 1 ? "rock" : "water"));
    label = frame.labels.size() - 1;
  }
  std::array frames = {frame, frame};
  frames[0].number = 1;
  frames[0].passes[2].draws.pop_back();
  frames[1].number = 2;
  sketch.save(path, frames);
  const std::string bytes = read_file(path);
  write_file(damaged, bytes.substr(0, bytes.size() / 2));
}

}  // namespace tilecast::gui_test
