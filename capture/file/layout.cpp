#include "capture/file/layout.h"

#include <string>

#include "base/error.h"

namespace tilecast::tcap {

void throw_damaged(std::string_view sign) {
  throw InputError("the capture is damaged: " + std::string(sign));
}

}  // namespace tilecast::tcap
