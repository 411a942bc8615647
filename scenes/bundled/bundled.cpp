#include "scenes/bundled/bundled.h"

#include "scenes/bundled/bottlenecks.h"
#include "scenes/bundled/five_faults.h"
#include "scenes/bundled/game/game.h"

namespace tilecast::scenes {

Scene generate_scene(SceneKind kind, const RenderOptions& options) {
  switch (kind) {
    case SceneKind::kGame:
      return game_scene(options.detail);
    case SceneKind::kVertex:
      return knots_scene();
    case SceneKind::kOverdraw:
      return smoke_scene();
    case SceneKind::kAlu:
      return plain_wall_scene();
    case SceneKind::kTexture:
    case SceneKind::kBandwidth:
      return stone_wall_scene();
    case SceneKind::kTinyTriangles:
      return relief_scene();
    case SceneKind::kDense:
      return spheres_scene(options.texture_taps > 0);
    case SceneKind::kFiveFaults:
      return five_faults_scene();
  }
  return {};
}

}  // namespace tilecast::scenes
