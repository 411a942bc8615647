// The passes that draw the scene's geometry.
#pragma once

#include "scenes/render/surfaces.h"

namespace tilecast::scenes {

const device::Image& record_shadow_pass(Recording& recording);
const device::Image& record_reflection_pass(Recording& recording);

struct CameraPasses {
  const DrawList* list = nullptr;
  ViewBindings bindings;
  const device::Image* color = nullptr;  // single-sampled; receives the lit scene
  bool with_sprites = false;             // for when no pass follows
};

// These return the depth, which can be sampled if the options ask for outlines.
const device::Image& record_forward_pass(Recording& recording, const CameraPasses& camera);
const device::Image& record_deferred_passes(Recording& recording, const CameraPasses& camera);

}  // namespace tilecast::scenes
