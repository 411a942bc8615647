#include "capture/file/capture_limits.h"

#include <fmt/core.h>

#include "base/error.h"

namespace tilecast {

void CaptureLimit::check(double count) const {
  if (count <= static_cast<double>(most)) return;
  throw InputError(fmt::format("{:.0f} {} are past the limit of {}", count, what, most));
}

}  // namespace tilecast
