// Help for people's other tools, made from the commands' own descriptions.
#pragma once

#include <vector>

#include "cli/command.h"

namespace tilecast::cli {

// `tilecast manual` prints the man page or the bash completion for these commands, which must
// outlive it.
Command manual_command(const std::vector<Command>& commands);

}  // namespace tilecast::cli
