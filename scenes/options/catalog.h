// The bundled scenes, by name.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "scenes/options/render_options.h"

namespace tilecast::scenes {

enum class SceneKind {
  kGame,
  kVertex,
  kOverdraw,
  kAlu,
  kTexture,
  kBandwidth,
  kTinyTriangles,
  kDense,
  kFiveFaults
};

struct BundledScene {
  SceneKind kind;
  std::string_view name;
  std::string_view summary;
  RenderOptions defaults;
};

std::vector<BundledScene> bundled_scenes();

// Their names and summaries, for a help page.
std::string describe_bundled_scenes();

}  // namespace tilecast::scenes
