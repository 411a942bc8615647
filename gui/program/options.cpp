#include "gui/program/options.h"

#include <CLI/CLI.hpp>

#include "base/error.h"
#include "gpu/presets.h"
#include "gui/model/settings.h"

namespace tilecast::gui {

Options parse_options(int argc, char** argv) {
  Options options{.gpu = std::string(kDefaultGpu)};
  CLI::App parser;
  parser.set_help_flag();
  parser.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  const auto add_list = [&](const char* name, std::vector<std::string>& values) {
    parser.add_option(name, values)->allow_extra_args(false)->take_all();
  };
  parser.add_option("INPUT", options.input);
  parser.add_option("--gpu", options.gpu);
  add_list("--set", options.settings);
  add_list("--what-if", options.what_ifs);
  parser.add_option("--frame", options.frame);
  parser.add_option("--replayer", options.replayer);
  parser.add_option("--select", options.select);
  add_list("--show", options.show);
  parser.add_option("--size", options.size)
      ->delimiter('x')
      ->expected(2)
      ->allow_extra_args(false)
      ->multi_option_policy(CLI::MultiOptionPolicy::Throw)
      ->check(CLI::Range(kLeastWindowSide, kMostWindowSide));
  parser.add_option("--scale", options.scale)->check(CLI::Range(0.5, 4.0));
  parser.add_option("--screenshot", options.screenshot);
  parser.add_option("--text-file", options.text_file);
  try {
    parser.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    throw InputError(std::string(error.what()) + "; see `tilecast view --help`");
  }
  return options;
}

}  // namespace tilecast::gui
