// How a scene is drawn, and the command-line options that say so.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace tilecast::scenes {

enum class Lighting { kForward, kDeferredSubpasses, kDeferredPasses };
enum class Resolve { kInPass, kSeparate };
enum class DrawOrder { kFrontToBack, kBackToFront, kAsGiven };
enum class DepthTest { kEarly, kDiscard, kLate, kOff };
enum class ColorLoad { kClear, kLoad, kDontCare, kClearCommand };
enum class PassBarrier { kFragment, kVertex, kAll };
enum class PreviousFrame { kBlank, kMoved, kStill };

struct RenderOptions {
  uint32_t width = 1920;
  uint32_t height = 1080;
  Lighting lighting = Lighting::kForward;
  bool shadows = false;
  uint32_t shadow_size = 2048;
  bool reflection = false;
  uint32_t msaa = 1;
  bool depth_prepass = false;
  bool bloom = false;
  bool outline = false;
  bool gpu_culling = false;
  bool fp16 = false;
  DrawOrder order = DrawOrder::kFrontToBack;

  DepthTest depth_test = DepthTest::kEarly;
  ColorLoad color_load = ColorLoad::kClear;
  Resolve resolve = Resolve::kInPass;
  bool store_depth = false;
  bool store_samples = false;
  bool transient = true;
  bool wide_gbuffer = false;
  bool storage_target = false;
  bool undefined_layouts = false;
  PassBarrier barrier = PassBarrier::kFragment;
  PreviousFrame previous_frame = PreviousFrame::kBlank;

  uint32_t detail = 1;
  uint32_t noise_octaves = 0;
  uint32_t texture_taps = 0;
};

struct RenderOption {
  std::string name;        // with its dashes
  std::string value_name;  // empty for a flag
  std::string help;
  // Throws InputError for a value that the option does not take.
  std::function<void(RenderOptions&, std::string_view value)> apply;
};

// Each flag is followed by its opposite, --no-NAME.
std::vector<RenderOption> render_option_table();

// Throws InputError for options that cannot be combined.
void check_combination(const RenderOptions& options);

}  // namespace tilecast::scenes
