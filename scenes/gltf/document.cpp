#include "scenes/gltf/document.h"

#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "scenes/gltf/compression.h"
#include "scenes/gltf/schema.h"

namespace tilecast::scenes {
namespace {

constexpr int kDeepestJson = 64;
constexpr std::string_view kGlbMagic = "glTF";
constexpr uint32_t kGlbVersion = 2;
constexpr size_t kGlbHeaderBytes = 12;
constexpr size_t kChunkHeaderBytes = 8;
constexpr std::string_view kJsonChunk = "JSON";
constexpr std::string_view kBinaryChunk("BIN\0", 4);

struct GlbChunks {
  std::string_view text;
  std::string_view binary;
};

GlbChunks split_glb(std::string_view file) {
  const auto word_at = [&](size_t offset) {
    uint32_t word = 0;
    if (offset + sizeof word > file.size()) throw InputError("the file is cut short");
    std::memcpy(&word, file.data() + offset, sizeof word);
    return word;
  };
  if (word_at(4) != kGlbVersion)
    throw InputError("it is not glTF 2: the header has another version");
  const size_t length = word_at(8);
  if (length > file.size()) throw InputError("the file is cut short");
  GlbChunks chunks;
  for (size_t at = kGlbHeaderBytes; at + kChunkHeaderBytes <= length;) {
    const size_t size = word_at(at);
    const std::string_view type = file.substr(at + 4, 4);
    at += kChunkHeaderBytes;
    if (size > length - at) throw InputError("a chunk runs past the end of the file");
    if (type == kJsonChunk) chunks.text = file.substr(at, size);
    if (type == kBinaryChunk) chunks.binary = file.substr(at, size);
    at += size;
  }
  return chunks;
}

std::string join_glb(const GlbChunks& chunks) {
  std::string file(kGlbMagic);
  const auto append_word = [&](uint32_t word) {
    file.append(reinterpret_cast<const char*>(&word), sizeof word);
  };
  const auto padded = [](std::string_view bytes) { return (bytes.size() + 3) / 4 * 4; };
  const auto append_chunk = [&](std::string_view type, std::string_view bytes) {
    append_word(padded(bytes));
    file.append(type).append(bytes).append(padded(bytes) - bytes.size(), ' ');
  };
  append_word(kGlbVersion);
  append_word(kGlbHeaderBytes + 2 * kChunkHeaderBytes + padded(chunks.text) +
              padded(chunks.binary));
  append_chunk(kJsonChunk, chunks.text);
  append_chunk(kBinaryChunk, chunks.binary);
  return file;
}

// A pass that keeps nothing. One that kept values would take quadratic time over long arrays.
void refuse_deep_json(std::string_view text) {
  const auto look = [](int depth, nlohmann::json::parse_event_t, nlohmann::json&) {
    if (depth > kDeepestJson) throw InputError("its JSON is nested more than 64 deep");
    return false;
  };
  std::ignore = nlohmann::json::parse(text, look);
}

void restore_integers(nlohmann::json& value) {
  if (value.is_structured()) {
    for (nlohmann::json& part : value) restore_integers(part);
  } else if (value.is_number_float()) {
    // glTF lets an integer be written as 3.0 or 3e0, which tinygltf would pass over.
    const double number = value;
    const bool is_whole = number >= 0 && number <= INT32_MAX && number == std::floor(number);
    if (is_whole) value = static_cast<uint32_t>(number);
  }
}

nlohmann::json parse_gltf_json(std::string_view text) {
  try {
    refuse_deep_json(text);
    nlohmann::json root = nlohmann::json::parse(text);
    restore_integers(root);
    return root;
  } catch (const nlohmann::json::exception& error) {
    constexpr size_t kLongestCause = 160;
    const std::string_view cause = error.what();  // starts with the exception's id in brackets
    throw InputError("it is not glTF: " +
                     std::string(cause.substr(cause.find(' ') + 1, kLongestCause)));
  }
}

// tinygltf refuses what has no bytes until it is decompressed, and skins with no bind matrices.
void adapt_for_tinygltf(nlohmann::json& root) {
  root.erase("animations");
  for (nlohmann::json& skin : root["skins"]) skin.emplace("inverseBindMatrices", -1);
  const nlohmann::json::json_pointer meshopt("/extensions/EXT_meshopt_compression/fallback");
  const nlohmann::json::json_pointer draco("/extensions/KHR_draco_mesh_compression");
  for (nlohmann::json& buffer : root["buffers"]) {
    if (buffer.contains(meshopt) && buffer[meshopt] == true) {
      buffer = {{"byteLength", 1}, {"uri", "data:application/octet-stream;base64,AA=="}};
    }
  }
  for (nlohmann::json& mesh : root["meshes"]) {
    for (nlohmann::json& primitive : mesh["primitives"]) {
      if (primitive.contains(draco)) primitive.erase("indices");
    }
  }
}

bool keep_image_encoded(tinygltf::Image* image, int, std::string*, std::string*, int, int,
                        const unsigned char* bytes, int size, void*) {
  // tinygltf does not check the range of a view, so view_bytes() reads those.
  if (image->bufferView < 0) image->image.assign(bytes, bytes + size);
  return true;
}

tinygltf::FsCallbacks regular_files_only() {
  return {.FileExists =
              [](const std::string& path, void*) {
                std::error_code ignored;
                return std::filesystem::is_regular_file(path, ignored);
              },
          .ExpandFilePath = [](const std::string& path, void*) { return path; },
          .ReadWholeFile =
              [](std::vector<unsigned char>* bytes, std::string*, const std::string& path, void*) {
                const std::string contents = read_file(path);
                bytes->assign(contents.begin(), contents.end());
                return true;
              }};
}

}  // namespace

tinygltf::Model read_gltf_document(const std::filesystem::path& path) {
  const std::string file = read_file(path);
  GlbChunks chunks = file.starts_with(kGlbMagic) ? split_glb(file) : GlbChunks{file};
  nlohmann::json root = parse_gltf_json(chunks.text);
  check_gltf_schema(root);
  adapt_for_tinygltf(root);
  const std::string text = root.dump();
  chunks.text = text;

  tinygltf::TinyGLTF parser;
  parser.SetImageLoader(keep_image_encoded, nullptr);
  parser.SetFsCallbacks(regular_files_only());
  tinygltf::Model model;
  std::string error;
  std::string warning;
  const std::string folder = std::filesystem::absolute(path).parent_path();
  bool parsed = false;
  if (chunks.binary.empty()) {
    parsed = parser.LoadASCIIFromString(&model, &error, &warning, text.data(), text.size(), folder);
  } else {
    const std::string glb = join_glb(chunks);
    parsed = parser.LoadBinaryFromMemory(&model, &error, &warning,
                                         reinterpret_cast<const unsigned char*>(glb.data()),
                                         glb.size(), folder);
  }
  // It reports some faults and carries on without the faulty part, which would shift the indices.
  if (!parsed || !error.empty()) {
    constexpr size_t kLongestCause = 200;
    throw InputError(
        std::string(trimmed(error.substr(0, std::min(error.find('\n'), kLongestCause)))));
  }
  decode_meshopt_views(model);
  return model;
}

std::span<const uint8_t> view_bytes(const tinygltf::Model& model, int view) {
  const tinygltf::BufferView& range = model.bufferViews.at(view);
  const std::span<const uint8_t> buffer = model.buffers.at(range.buffer).data;
  if (range.byteOffset + range.byteLength > buffer.size()) {
    throw InputError("bufferViews[" + std::to_string(view) + "] runs past the end of its buffer");
  }
  return buffer.subspan(range.byteOffset, range.byteLength);
}

const tinygltf::Value& extension(const tinygltf::ExtensionMap& extensions,
                                 const std::string& name) {
  static const tinygltf::Value kAbsent;
  const auto found = extensions.find(name);
  return found != extensions.end() ? found->second : kAbsent;
}

const tinygltf::Value& member(const tinygltf::Value& object, const std::string& name) {
  // A value of any other type holds an empty object.
  return extension(object.Get<tinygltf::Value::Object>(), name);
}

double number_or(const tinygltf::Value& value, double fallback) {
  return value.IsNumber() ? value.GetNumberAsDouble() : fallback;
}

}  // namespace tilecast::scenes
