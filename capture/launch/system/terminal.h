// What the user can do to a running capture: interrupt it, or press a key.
#pragma once

#include <termios.h>

#include <array>
#include <csignal>
#include <optional>

namespace tilecast::launch {

// While it exists, Ctrl-C and requests to end are noted instead of ending this process, so that
// the program can be stopped and nothing is left behind.
class Interruption {
 public:
  Interruption();
  ~Interruption();
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;

  bool happened() const;

 private:
  static constexpr std::array kSignals = {SIGINT, SIGTERM, SIGHUP};
  std::array<struct sigaction, kSignals.size()> earlier_{};
  unsigned earlier_count_;
};

// While it exists, a terminal on standard input gives keys at once and does not show them.
class Keyboard {
 public:
  Keyboard();
  ~Keyboard();
  Keyboard(const Keyboard&) = delete;
  Keyboard& operator=(const Keyboard&) = delete;

  // Does not wait. Throws InputError if standard input has ended, so that no key can come.
  bool key_pressed() const;

 private:
  std::optional<termios> earlier_;
};

}  // namespace tilecast::launch
