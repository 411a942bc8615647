// A glTF file as tinygltf parses it, checked first and with meshopt compression undone.
#pragma once

#include <tiny_gltf.h>

#include <filesystem>
#include <span>
#include <string>

namespace tilecast::scenes {

// Images are left encoded. Throws InputError.
tinygltf::Model read_gltf_document(const std::filesystem::path& path);

// Throws InputError if the view does not lie inside its buffer.
std::span<const uint8_t> view_bytes(const tinygltf::Model& model, int view);

// A null value for what is absent.
const tinygltf::Value& extension(const tinygltf::ExtensionMap& extensions, const std::string& name);
const tinygltf::Value& member(const tinygltf::Value& object, const std::string& name);
double number_or(const tinygltf::Value& value, double fallback);

}  // namespace tilecast::scenes
