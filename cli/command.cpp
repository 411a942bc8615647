#include "cli/command.h"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <filesystem>
#include <span>

#include "base/error.h"
#include "base/text.h"
#include "base/words.h"

namespace tilecast::cli {
namespace {

// CLI11 would take the next option for a value that was left out.
std::string not_an_option(const std::string& value) {
  return value.starts_with("--") ? "its value is missing before " + value : "";
}

void declare(CLI::App& app, const Option& option) {
  std::visit(
      [&]<typename Value>(Value* value) {
        if constexpr (std::is_same_v<Value, bool>) {
          app.add_flag(option.names, *value, option.help);
        } else {
          CLI::Option* added = app.add_option(option.names, *value, option.help);
          added->required(option.required)->type_name(option.value_name);
          if (option.names.starts_with('-')) added->allow_extra_args(false)->check(not_an_option);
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

const Command& find_command(const std::vector<Command>& commands, const std::string& name) {
  const auto found = std::ranges::find(commands, name, &Command::name);
  if (found != commands.end()) return *found;
  if (name.starts_with('-')) throw InputError("the command must come first (see --help)");
  std::vector<std::string> names(commands.size());
  std::ranges::transform(commands, names.begin(), &Command::name);
  throw InputError(
      fmt::format("unknown command '{}'{} (see --help)", name, suggest_nearest(name, names)));
}

std::string describe_stray(const Command& command, const std::string& word) {
  std::vector<std::string> names;
  for (const Option& option : command.options) {
    for (const std::string_view name : split(option.names, ',')) {
      if (name.starts_with("--")) names.emplace_back(name);
    }
  }
  const std::string name = word.substr(0, word.find('='));
  if (!name.starts_with('-') || std::ranges::count(names, name) > 0) {
    return fmt::format("unexpected argument '{}'", word);
  }
  const std::string guess = name.starts_with("--") ? suggest_nearest(name, names) : "";
  const bool may_be_argument = guess.empty() || trailing_list(command) != nullptr;
  return fmt::format("{} has no option '{}'{}{}", command.name, name, guess,
                     may_be_argument ? "; an argument that starts with a dash goes after --" : "");
}

// Returns false if the help was asked for and printed.
bool parse_options(const Command& command, std::span<const std::string> words) {
  CLI::App app(command.summary, "tilecast " + command.name);
  app.footer(command.examples);
  // CLI11 would split a word such as [a,b], so a program's own arguments never pass through it.
  std::vector<std::string>* const list = trailing_list(command);
  const auto dashes = list == nullptr ? words.end() : std::ranges::find(words, "--");
  const bool ends_in_list = words.end() - dashes > 1;
  for (Option option : command.options) {
    if (ends_in_list && option.value == OptionValue(list)) option.required = false;
    declare(app, option);
  }
  try {
    app.parse(std::vector(std::make_reverse_iterator(dashes), words.rend()));
  } catch (const CLI::Success& help) {
    app.exit(help);
    return false;
  } catch (const CLI::ParseError& error) {
    std::vector<std::string> strays = app.remaining();
    std::erase(strays, "--");
    throw InputError(fmt::format("{} (see `tilecast {} --help`)",
                                 strays.empty() ? error.what() : describe_stray(command, strays[0]),
                                 command.name));
  }
  if (ends_in_list) list->insert(list->end(), dashes + 1, words.end());
  return true;
}

std::span<const std::string> texts_of(const Option& option) {
  if (const auto* text = std::get_if<std::string*>(&option.value)) return {*text, 1};
  if (const auto* list = std::get_if<std::vector<std::string>*>(&option.value)) return **list;
  return {};
}

void refuse_overwritten_file(const Option& output, const Option& other) {
  namespace fs = std::filesystem;
  const fs::path written = texts_of(output)[0];
  const std::string_view name = split(output.names, ',').back();
  std::error_code missing;
  if (written.empty() || is_other(written, missing)) return;
  for (const std::string& path : texts_of(other)) {
    if (other.is_written && !path.empty() &&
        weakly_canonical(absolute(written), missing) ==
            fs::weakly_canonical(fs::absolute(path), missing) &&
        !missing) {
      throw InputError(
          fmt::format("{} and {} name the same file", name, split(other.names, ',').back()));
    }
    if (equivalent(written, path, missing)) {
      throw InputError(fmt::format("{} would overwrite the input {}", name, path));
    }
  }
}

void refuse_overwritten_files(const Command& command) {
  for (const Option& output : command.options) {
    for (const Option& other : command.options) {
      if (output.is_written && &other != &output) refuse_overwritten_file(output, other);
    }
  }
}

std::string overview(const std::vector<Command>& commands) {
  std::string text =
      "Estimates what a Vulkan frame costs on tile-based mobile GPUs.\n"
      "Usage: tilecast COMMAND [OPTIONS]\n\nCommands:\n";
  for (const Command& command : commands) {
    text += fmt::format("  {:<11}{}\n", command.name, command.summary);
  }
  return text +
         "\n`tilecast COMMAND --help` lists its options, and `tilecast --version` gives the "
         "version.\nTo start, try `tilecast estimate game` or `tilecast view game`.\n";
}

}  // namespace

Option written_file(Option option) {
  option.is_written = true;
  return option;
}

ExitStatus run_command_line(const std::vector<Command>& commands, int argc, char** argv) {
  std::vector<std::string> words(argv + 1, argv + argc);
  if (words.empty() || words[0] == "help" || words[0] == "--help" || words[0] == "-h") {
    if (words.size() <= 1) {
      fmt::print("{}", overview(commands));
      return ExitStatus::kDone;
    }
    words = {words[1], "--help"};
  }
  if (words[0] == "--version") {
    fmt::print("tilecast {}\n", TILECAST_VERSION);
    return ExitStatus::kDone;
  }
  const Command& command = find_command(commands, words[0]);
  if (!parse_options(command, std::span(words).subspan(1))) return ExitStatus::kDone;
  refuse_overwritten_files(command);
  return command.run();
}

}  // namespace tilecast::cli
