#include "cli/manual.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <string_view>

#include "cli/shared_options.h"
#include "gpu/presets.h"
#include "report/what_if/what_if.h"

namespace tilecast::cli {
namespace {

std::string as_roff(std::string_view text) {
  std::string roff = "\\&";
  for (const char letter : text) {
    if (letter == '\\') {
      roff += "\\e";
    } else if (letter == '-') {
      roff += "\\-";
    } else {
      roff += letter;
    }
    if (letter == '\n') roff += "\\&";
  }
  return roff;
}

std::string man_page(const std::vector<Command>& commands) {
  std::string page =
      ".TH TILECAST 1 \"\" \"tilecast " TILECAST_VERSION
      "\"\n"
      ".SH NAME\ntilecast \\- estimate what a Vulkan frame costs on tile-based mobile GPUs\n"
      ".SH SYNOPSIS\n.B tilecast\n.I COMMAND\n.RI [ OPTIONS ]\n"
      ".SH DESCRIPTION\n"
      "tilecast captures a frame of an unmodified Vulkan program, works out what each draw does, "
      "and prices that on a model of a mobile GPU. Reports go to standard output, and all else to "
      "standard error.\n"
      ".SH COMMANDS\n";
  for (const Command& command : commands) {
    page += fmt::format(".SS {}\n{}\n", command.name, as_roff(command.summary));
    for (const Option& option : command.options) {
      page += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", as_roff(option.names),
                          as_roff(option.value_name), as_roff(option.help));
    }
    if (!command.examples.empty())
      page += fmt::format(".PP\n.EX\n{}\n.EE\n", as_roff(command.examples));
  }
  return page +
         ".SH EXIT STATUS\n0 if done, 1 if over budget, 2 for bad input or usage.\n"
         ".SH ENVIRONMENT\n.TP\n.B NO_COLOR\nTurns colour off.\n"
         ".TP\n.B XDG_CONFIG_HOME\nHolds the viewer's settings, in tilecast/viewer.json.\n"
         ".SH SEE ALSO\nThe manual and the examples, in share/doc/tilecast under the "
         "installation's prefix.\n";
}

std::string bash_completion(const std::vector<Command>& commands) {
  std::string names;
  std::string cases;
  for (const Command& command : commands) {
    std::string options = "--help";
    for (const Option& option : command.options) {
      if (option.names.starts_with('-')) options += " " + option.names;
    }
    std::ranges::replace(options, ',', ' ');
    names += " " + command.name;
    cases += fmt::format("      {}) words='{}' ;;\n", command.name, options);
  }
  std::string edits;
  for (const report::EditInfo& edit : report::all_edits()) edits += fmt::format(" {}", edit.name);
  return fmt::format(R"sh(_tilecast() {{
  local words='' word=${{COMP_WORDS[COMP_CWORD]}} before=${{COMP_WORDS[COMP_CWORD - 1]}}
  if ((COMP_CWORD == 1)); then
    words='--help --version{}'
  elif [[ $before == --gpu || $before == --as ]]; then
    words='{} {}'
  elif [[ $before == --what-if ]]; then
    words='{}'
  elif [[ $word == -* ]]; then
    case ${{COMP_WORDS[1]}} in
{}    esac
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}}
complete -o default -F _tilecast tilecast
)sh",
                     names, fmt::join(preset_names(), " "), fmt::join(soc_names(), " "), edits,
                     cases);
}

}  // namespace

Command manual_command(const std::vector<Command>& commands) {
  const auto completion = std::make_shared<bool>(false);
  return {.name = "manual",
          .summary = "Print the man page, or the completion script for bash",
          .options = {{"--completion", completion.get(), "Print the completion script"}},
          .run = [completion, &commands] {
            print(*completion ? bash_completion(commands) : man_page(commands));
            return ExitStatus::kDone;
          }};
}

}  // namespace tilecast::cli
