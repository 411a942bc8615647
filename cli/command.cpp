#include "cli/command.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "base/error.h"
#include "base/text.h"

namespace tilecast::cli {
namespace {

void declare(CLI::App& app, const Option& option) {
  std::visit(
      [&]<typename Value>(Value* value) {
        if constexpr (std::is_same_v<Value, bool>) {
          app.add_flag(option.names, *value, option.help);
        } else {
          CLI::Option* added = app.add_option(option.names, *value, option.help);
          added->required(option.required)->type_name(option.value_name);
          if (option.names.starts_with('-')) added->allow_extra_args(false);
        }
      },
      option.value);
}

}  // namespace

ExitStatus run_command_line(const std::vector<Command>& commands, int argc, char** argv) {
  CLI::App app("Estimates what a Vulkan frame costs on tile-based mobile GPUs.", "tilecast");
  app.set_version_flag("--version", "tilecast " TILECAST_VERSION);
  app.require_subcommand(1);
  const std::string first = argc > 1 ? argv[1] : "--help";
  const auto chosen = std::ranges::find(commands, first, &Command::name);
  if (chosen == commands.end() && !first.starts_with('-')) {
    std::vector<std::string> names(commands.size());
    std::ranges::transform(commands, names.begin(), &Command::name);
    throw InputError("unknown command '" + first + "'" + suggest_nearest(first, names));
  }
  for (const Command& command : commands) {
    CLI::App* subcommand = app.add_subcommand(command.name, command.summary);
    if (command.name != first) continue;
    subcommand->footer(command.examples);
    for (const Option& option : command.options) declare(*subcommand, option);
  }
  try {
    if (argc == 1) throw CLI::CallForHelp();
    app.parse(argc, argv);
  } catch (const CLI::Success& help_or_version) {
    app.exit(help_or_version);
    return ExitStatus::kDone;
  } catch (const CLI::ParseError& error) {
    throw InputError(std::string(error.what()) + " (see --help)");
  }
  if (chosen == commands.end()) throw InputError("the command must come first (see --help)");
  return chosen->run();
}

}  // namespace tilecast::cli
