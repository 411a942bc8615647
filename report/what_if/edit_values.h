// The values that what-ifs take. Each throws InputError, saying what it expected.
#pragma once

#include <string_view>

#include "report/edits/texture_edits.h"
#include "report/what_if/frame_edits.h"

namespace tilecast::report {

// A factor, or a size for a screen of that extent.
Scale resolution_value(std::string_view text, VkExtent2D screen);
uint32_t samples_value(std::string_view text);
uint32_t threads_value(std::string_view text);
double pixels_value(std::string_view text);
bool switch_value(std::string_view text);
TextureFilter filter_value(std::string_view text);
// A VkFormat's name, or a short one such as "astc6x6".
VkFormat format_value(std::string_view text);

}  // namespace tilecast::report
