#pragma once

#include "capture/layer/dispatch/hook_table.h"

namespace tilecast::layer {

// Submits, presents, and the host's waits and signals.
void add_queue_hooks(HookTable& hooks);

}  // namespace tilecast::layer
