#pragma once

#include <istream>
#include <optional>
#include <string>

namespace tilecast::gfxr {

// The first sign, in gfxrecon-replay's output, that it did not play all of a recording: any error,
// and anything skipped that is not known to have no effect on the frames.
std::optional<std::string> find_loss(std::istream& log);

}  // namespace tilecast::gfxr
