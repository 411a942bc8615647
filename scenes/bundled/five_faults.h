#pragma once

#include "scenes/content/scene.h"

namespace tilecast::scenes {

// A courtyard with three mistakes in its content: statues drawn twice, paving with no mipmaps, and
// a costly, mostly hidden wall that writes depth. Its default options add the other two: stored
// MSAA samples, and a reflection that nothing shows.
Scene five_faults_scene();

}  // namespace tilecast::scenes
