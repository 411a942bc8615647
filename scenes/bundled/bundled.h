#pragma once

#include "scenes/content/scene.h"
#include "scenes/options/catalog.h"

namespace tilecast::scenes {

// The same kind and options always give the same scene.
Scene generate_scene(SceneKind kind, const RenderOptions& options);

}  // namespace tilecast::scenes
