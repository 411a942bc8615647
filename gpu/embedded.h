// The .toml files below gpu/, which gpu/embed.cmake builds into the program.
#pragma once

#include <span>
#include <string_view>

namespace tilecast {

struct EmbeddedDescription {
  std::string_view folder;  // the one that holds the file
  std::string_view name;    // without ".toml"
  std::string_view text;
};

std::span<const EmbeddedDescription> embedded_descriptions();

}  // namespace tilecast
