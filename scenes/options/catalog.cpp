#include "scenes/options/catalog.h"

#include <fmt/core.h>

namespace tilecast::scenes {

std::vector<BundledScene> bundled_scenes() {
  return {
      {SceneKind::kGame,
       "game",
       "a lakeside village, as a mobile game would draw it",
       {.shadows = true, .reflection = true, .bloom = true, .fp16 = true}},
      {SceneKind::kVertex, "vertex", "153 finely divided knots", {}},
      {SceneKind::kOverdraw, "overdraw", "48 layers of blended smoke", {}},
      {SceneKind::kAlu, "alu", "a wall of procedural noise", {.noise_octaves = 12}},
      {SceneKind::kTexture,
       "texture",
       "a wall that reads its texture 24 more times",
       {.texture_taps = 24}},
      {SceneKind::kBandwidth,
       "bandwidth",
       "a rough wall through a wide, stored G-buffer",
       {.lighting = Lighting::kDeferredPasses, .store_depth = true, .wide_gbuffer = true}},
      {SceneKind::kTinyTriangles,
       "tiny-triangles",
       "a lit relief of triangles of about one pixel",
       {}},
      {SceneKind::kDense, "dense", "10,976 overlapping spheres: 4.7 million triangles", {}},
      {SceneKind::kFiveFaults,
       "five-faults",
       "a courtyard with five planted mistakes",
       {.reflection = true, .msaa = 4, .fp16 = true, .store_depth = true, .store_samples = true}},
  };
}

std::string describe_bundled_scenes() {
  std::string text = "Bundled scenes:";
  for (const BundledScene& scene : bundled_scenes()) {
    text += fmt::format("\n  {:16}{}", scene.name, scene.summary);
  }
  return text;
}

}  // namespace tilecast::scenes
