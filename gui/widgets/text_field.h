// Dear ImGui's text fields for a std::string, whose header needs the main one first.
#pragma once

#include <imgui.h>
#include <imgui_stdlib.h>
