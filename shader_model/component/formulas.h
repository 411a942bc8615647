// Components that need no code. Each but the transfer works out what a mean warp does, and is then
// timed as any dispatch is, so a GPU description from `tilecast calibrate` calibrates them all.
#pragma once

#include "shader_model/component/operation.h"
#include "shader_model/kernel/timing/dispatch_time.h"

namespace tilecast::component {

struct TransferTime {
  double host_ms = 0;  // to copy to or from mapped memory
  double link_ms = 0;  // to move it on, where memory is discrete

  double total_ms() const { return host_ms + link_ms; }
};

TransferTime transfer_time(double bytes, const HostLink& host);
double submit_ms(const HostLink& host);

kernel::Dispatch dispatch_of(const Search& search, const CoreRules& rules);
kernel::Dispatch dispatch_of(const AtomicAdd& add, const CoreRules& rules);
kernel::Dispatch dispatch_of(const Reduction& reduction, const CoreRules& rules);

}  // namespace tilecast::component
