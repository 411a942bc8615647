// The subcommands, each defined in the file of its name.
#pragma once

#include "cli/command.h"

namespace tilecast::cli {

Command estimate_command();
Command capture_command();
Command import_command();
Command scene_command();
Command compare_command();
Command diff_command();
Command sweep_command();
Command advise_command();
Command check_command();
Command shader_command();
Command kernel_command();
Command project_command();
Command calibrate_command();
Command fit_command();
Command gpus_command();
Command view_command();

}  // namespace tilecast::cli
