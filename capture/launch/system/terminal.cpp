#include "capture/launch/system/terminal.h"

#include <poll.h>
#include <unistd.h>

#include <atomic>

#include "base/error.h"

namespace tilecast::launch {
namespace {

// A signal handler can reach nothing but a global.
std::atomic<unsigned> signal_count;

}  // namespace

Interruption::Interruption() : earlier_count_(signal_count) {
  struct sigaction action {};
  action.sa_handler = [](int /*signal*/) { ++signal_count; };
  action.sa_flags = SA_RESTART;
  for (size_t i = 0; i < kSignals.size(); ++i) {
    sigaction(kSignals[i], nullptr, &earlier_[i]);
    // What nohup or a shell has chosen to ignore stays ignored.
    if (earlier_[i].sa_handler != SIG_IGN) sigaction(kSignals[i], &action, nullptr);
  }
}

Interruption::~Interruption() {
  for (size_t i = 0; i < kSignals.size(); ++i) sigaction(kSignals[i], &earlier_[i], nullptr);
}

bool Interruption::happened() const { return signal_count != earlier_count_; }

Keyboard::Keyboard() {
  termios settings{};
  if (tcgetattr(STDIN_FILENO, &settings) != 0) return;
  earlier_ = settings;
  settings.c_lflag &= ~tcflag_t{ICANON | ECHO};
  tcsetattr(STDIN_FILENO, TCSAFLUSH, &settings);
}

Keyboard::~Keyboard() {
  if (earlier_) tcsetattr(STDIN_FILENO, TCSAFLUSH, &*earlier_);
}

bool Keyboard::key_pressed() const {
  pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
  if (poll(&input, 1, 0) <= 0) return false;
  char key = 0;
  if (read(STDIN_FILENO, &key, 1) != 1) throw InputError("standard input ended before a key came");
  return true;
}

}  // namespace tilecast::launch
