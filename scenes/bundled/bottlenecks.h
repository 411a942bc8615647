// Small scenes that each load one part of a GPU.
#pragma once

#include "scenes/content/scene.h"

namespace tilecast::scenes {

Scene knots_scene();
Scene smoke_scene();
// The render options decide whether these two load arithmetic, texturing or memory.
Scene plain_wall_scene();
Scene stone_wall_scene();
Scene relief_scene();
Scene spheres_scene(bool textured);

}  // namespace tilecast::scenes
