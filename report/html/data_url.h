#pragma once

#include <string>

#include "report/study/pictures.h"

namespace tilecast::report {

enum class Encoding : uint8_t { kPng, kJpeg };

// For the src of an <img>.
std::string data_url(const Picture& picture, Encoding encoding);

}  // namespace tilecast::report
