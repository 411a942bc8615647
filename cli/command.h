// How a subcommand declares its arguments. CLI11 does the work behind this header, because it
// takes seconds to compile.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace tilecast::cli {

enum class ExitStatus { kDone = 0, kOverBudget = 1, kBadInput = 2 };

using OptionValue = std::variant<bool*, std::string*, std::vector<std::string>*, uint32_t*, double*,
                                 std::optional<uint32_t>*, std::optional<double>*>;

struct Option {
  std::string names;  // "-o,--output" for an option, "INPUT" for a positional argument
  OptionValue value;  // a bool is a flag; a list may be repeated, one value each time
  std::string help;
  std::string value_name;  // shown in the help, such as "NAME|FILE"
  bool required = false;
  bool is_written = false;  // so it must not name the same file as any other argument
};

Option written_file(Option option);

struct Command {
  std::string name;
  std::string summary;
  std::vector<Option> options;
  std::function<ExitStatus()> run;  // owns the values that the options point to
  std::string examples;
};

// Parses the arguments and runs the command that they name.
ExitStatus run_command_line(const std::vector<Command>& commands, int argc, char** argv);

}  // namespace tilecast::cli
