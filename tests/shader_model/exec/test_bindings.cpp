#include "tests/shader_model/exec/test_bindings.h"

#include <algorithm>
#include <string>

namespace tilecast::shader {
namespace {

std::span<const std::byte> part_of(std::span<const std::byte> bytes, uint64_t offset,
                                   uint64_t size) {
  bytes = bytes.subspan(std::min<uint64_t>(offset, bytes.size()));
  return bytes.first(std::min<uint64_t>(size, bytes.size()));
}

}  // namespace

void TestBindings::add_buffer(uint32_t id, std::span<const std::byte> bytes,
                              uint64_t device_address) {
  buffers_[id] = {{bytes.begin(), bytes.end()}, bytes.size(), device_address};
}

void TestBindings::add_empty_buffer(uint32_t id, uint64_t size_bytes) {
  buffers_[id] = {.size_bytes = size_bytes};
}

void TestBindings::add_image(uint32_t id, TextureView view,
                             std::vector<std::vector<std::byte>> levels) {
  view.id = id;
  view.read = [this, id, levels = std::move(levels)](uint32_t level, uint64_t offset,
                                                     uint64_t size) {
    ++reads[id];
    return part_of(levels[level], offset, size);
  };
  textures_.emplace(id, Texture(std::move(view)));
}

BufferBinding TestBindings::rest_of(uint32_t id, uint64_t offset_bytes) const {
  const HeldBuffer& held = buffers_.at(id);
  return {id, offset_bytes, held.size_bytes - offset_bytes,
          [this, id, &held, offset_bytes](uint64_t offset, uint64_t size) {
            ++reads[id];
            return part_of(held.bytes, offset_bytes + offset, size);
          }};
}

BufferBinding TestBindings::buffer(BindingPoint point) const {
  const uint32_t id = point.binding + kElementIds * point.element;
  return buffers_.contains(id) ? rest_of(id, 0) : BufferBinding{};
}

BufferBinding TestBindings::buffer_at(uint64_t device_address) const {
  for (const auto& [id, held] : buffers_) {
    const uint64_t offset = device_address - held.device_address;
    if (held.device_address != 0 && offset < held.size_bytes) return rest_of(id, offset);
  }
  return {};
}

const Texture* TestBindings::texture(BindingPoint point) const {
  const auto found = textures_.find(point.binding + kElementIds * point.element);
  return found == textures_.end() ? nullptr : &found->second;
}

std::shared_ptr<const Module> parse_glsl(std::string_view source, Stage stage) {
  const Spirv spirv = compile_glsl("#version 460\n" + std::string(source), stage);
  return parse_spirv(std::as_bytes(std::span(spirv)), {});
}

}  // namespace tilecast::shader
