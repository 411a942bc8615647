#include <fmt/core.h>

#include <cstdio>
#include <exception>

#include "base/error.h"
#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/manual.h"

int main(int argc, char** argv) {
  using namespace tilecast::cli;
  try {
    // clang-format off
    std::vector<Command> commands = {
        estimate_command(),
        advise_command(),
        compare_command(),
        diff_command(),
        sweep_command(),
        check_command(),
        capture_command(),
        import_command(),
        scene_command(),
        fit_command(),
        gpus_command(),
        shader_command(),
        kernel_command(),
        project_command(),
        calibrate_command(),
        view_command(),
    };
    // clang-format on
    commands.push_back(manual_command(commands));
    const ExitStatus status = run_command_line(commands, argc, argv);
    if (std::fflush(stdout) != 0) throw tilecast::InputError("cannot write to standard output");
    return static_cast<int>(status);
  } catch (const std::exception& error) {
    fmt::print(stderr, "tilecast: {}\n", tilecast::printable(error.what()));
    return static_cast<int>(ExitStatus::kBadInput);
  }
}
