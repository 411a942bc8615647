#pragma once

#include <optional>

#include "base/files.h"
#include "capture/launch/system/process.h"

namespace tilecast::launch {

// An X server with no screen, which only programs that are given environment() can reach.
class VirtualDisplay {
 public:
  static constexpr const char* kServer = "Xvfb";

  // Throws InputError if the server does not start.
  VirtualDisplay();

  const Environment& environment() const { return environment_; }

 private:
  TemporaryFolder folder_;
  std::optional<Process> server_;
  Environment environment_;
};

}  // namespace tilecast::launch
