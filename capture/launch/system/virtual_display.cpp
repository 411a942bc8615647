#include "capture/launch/system/virtual_display.h"

#include <algorithm>
#include <cctype>
#include <fstream>
#include <random>
#include <string>

#include "base/error.h"

namespace tilecast::launch {
namespace {

// Large enough for a 4K window, upright or on its side.
constexpr const char* kScreen = "4096x4096x24";
constexpr std::chrono::seconds kTimeToStart{30};
constexpr std::chrono::milliseconds kStartStep{5};

// One entry of an Xauthority file: a random cookie for any address and display number.
std::string authority_entry() {
  constexpr size_t kCookieBytes = 16;
  std::random_device random;
  std::string cookie(kCookieBytes, '\0');
  std::ranges::generate(cookie, [&] { return static_cast<char>(random()); });
  std::string entry = "\xff\xff";
  for (const std::string& field : {std::string(), std::string(), {"MIT-MAGIC-COOKIE-1"}, cookie}) {
    entry += {'\0', static_cast<char>(field.size())};
    entry += field;
  }
  return entry;
}

// The server prints a free display's number, among its messages, once it is ready.
std::string announced_number(const std::filesystem::path& log) {
  std::ifstream lines(log);
  for (std::string line; std::getline(lines, line) && !lines.eof();) {
    const auto is_digit = [](unsigned char letter) { return std::isdigit(letter) != 0; };
    if (!line.empty() && std::ranges::all_of(line, is_digit)) return line;
  }
  return "";
}

}  // namespace

VirtualDisplay::VirtualDisplay() {
  const std::filesystem::path authority = folder_.path() / "authority";
  const std::filesystem::path log = folder_.path() / "log";
  write_file(authority, authority_entry());
  server_.emplace(ProcessOptions{.command = {kServer, "-displayfd", "1", "-screen", "0", kScreen,
                                             "-auth", authority, "-nolisten", "tcp", "-noreset"},
                                 .log = log});
  const auto deadline = std::chrono::steady_clock::now() + kTimeToStart;
  while (announced_number(log).empty()) {
    if (server_->wait_for(kStartStep) || std::chrono::steady_clock::now() > deadline) {
      throw InputError("there is no display, and Xvfb did not start one");
    }
  }
  environment_ = {{"DISPLAY", ":" + announced_number(log)}, {"XAUTHORITY", authority}};
}

}  // namespace tilecast::launch
