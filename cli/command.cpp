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

// The command's positional list, if its last option is one.
std::vector<std::string>* trailing_list(const Command& command) {
  if (command.options.empty() || command.options.back().names.starts_with('-')) return nullptr;
  const auto* list = std::get_if<std::vector<std::string>*>(&command.options.back().value);
  return list == nullptr ? nullptr : *list;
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
  // CLI11 would split a word such as [a,b], so a program's own arguments never pass through it.
  char** const dashes = std::find(argv, argv + argc, std::string_view("--"));
  auto* words =
      chosen == commands.end() || dashes + 1 >= argv + argc ? nullptr : trailing_list(*chosen);
  for (const Command& command : commands) {
    CLI::App* subcommand = app.add_subcommand(command.name, command.summary);
    if (command.name != first) continue;
    subcommand->footer(command.examples);
    for (Option option : command.options) {
      if (words != nullptr && option.value == OptionValue(words)) option.required = false;
      declare(*subcommand, option);
    }
  }
  try {
    if (argc == 1) throw CLI::CallForHelp();
    app.parse(words == nullptr ? argc : static_cast<int>(dashes - argv), argv);
    if (words != nullptr) words->insert(words->end(), dashes + 1, argv + argc);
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
