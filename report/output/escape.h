// Text from other people's programs, made safe to put in each kind of document.
#pragma once

#include <string>
#include <string_view>

namespace tilecast::report {

// With its quotes. Bytes that are not UTF-8 become U+FFFD.
void append_json_string(std::string& out, std::string_view text);

// Valid UTF-8 with no control characters. The rest all start from this.
std::string displayable(std::string_view text);

// For HTML and XML, in an element or a quoted attribute.
std::string escape_markup(std::string_view text);

// For a table cell, where it starts no link, mention, tag or emphasis.
std::string escape_markdown(std::string_view text);

// Quoted where needed. What a spreadsheet would run as a formula gets a leading apostrophe.
std::string csv_field(std::string_view text);

}  // namespace tilecast::report
