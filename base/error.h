#pragma once

#include <stdexcept>

namespace tilecast {

// Something that the user gave cannot be used. The message is one line that names the cause; the
// command line prints it and exits with status 2, and the viewer shows it.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace tilecast
