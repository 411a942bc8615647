#include "shader_model/exec/run/resources.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "shader_model/ir/evaluate.h"
#include "shader_model/texture/sampler.h"

namespace tilecast::shader {
namespace {

// The caches are searched in order, so they start afresh when they reach this size.
constexpr size_t kMaxCachedDescriptors = 128;

}  // namespace

void BufferView::widen(uint64_t first, uint64_t end) {
  constexpr uint64_t kPageBytes = 4096;
  if (!binding_.read || first >= binding_.size_bytes) return;
  end = std::min((end + kPageBytes - 1) / kPageBytes * kPageBytes, binding_.size_bytes);
  first = first / kPageBytes * kPageBytes;
  if (first >= window_start_ && end <= window_end_) return;
  const bool adjoins = first <= window_end_ && end >= window_start_;
  window_start_ = adjoins ? std::min(first, window_start_) : first;
  window_end_ = adjoins ? std::max(end, window_end_) : end;
  window_ = binding_.read(window_start_, window_end_ - window_start_);
  window_ = window_.first(std::min<uint64_t>(window_.size(), window_end_ - window_start_));
}

void Resources::reset(const Module& module, const Bindings& bindings) {
  module_ = &module;
  bindings_ = &bindings;
  buffers_.keys.clear();
  textures_.keys.clear();
  samplers_.keys.clear();
  device_buffers_.clear();
}

template <class Found, class Find>
Found& Resources::look_up(Cache<Found>& cache, uint32_t resource, uint32_t element, Find find) {
  const uint64_t key = uint64_t{resource} << 32 | element;
  const auto known = std::ranges::find(cache.keys, key);
  if (known != cache.keys.end()) return cache.entries[known - cache.keys.begin()];
  if (cache.keys.size() == kMaxCachedDescriptors) cache.keys.clear();
  const Resource& binding = module_->resources[resource];
  cache.entries.resize(cache.keys.size());
  cache.entries.emplace_back(find(BindingPoint{binding.set, binding.binding, element}));
  cache.keys.push_back(key);
  return cache.entries.back();
}

BufferView& Resources::buffer(uint32_t resource, uint32_t element) {
  return look_up(buffers_, resource, element,
                 [&](BindingPoint at) { return bindings_->buffer(at); });
}

BufferView& Resources::buffer(const MemoryAccess& access, uint32_t element) {
  if (access.resource != kNone) return buffer(access.resource, element);
  return constants_ =
             BufferView(access.space == Space::kTable ? std::as_bytes(std::span(module_->table))
                                                      : bindings_->push_constants());
}

Resources::DeviceBuffer& Resources::buffer_at(uint64_t address) {
  for (DeviceBuffer& buffer : device_buffers_) {
    if (address - buffer.address < buffer.view.binding().size_bytes) return buffer;
  }
  if (device_buffers_.size() == kMaxCachedDescriptors) device_buffers_.clear();
  BufferBinding rest = bindings_->buffer_at(address);
  // Taking the buffer from its start saves a look-up for each lower address.
  const uint64_t start = address - rest.offset_bytes;
  BufferBinding whole = bindings_->buffer_at(start);
  const bool same = whole.id == rest.id && whole.size_bytes == rest.offset_bytes + rest.size_bytes;
  device_buffers_.push_back({same ? start : address, BufferView(std::move(same ? whole : rest))});
  return device_buffers_.back();
}

const Texture* Resources::texture(uint32_t resource, uint32_t element) {
  return look_up(textures_, resource, element,
                 [&](BindingPoint at) { return bindings_->texture(at); });
}

const Sampler& Resources::sampler(uint32_t resource, uint32_t element) {
  return look_up(samplers_, resource, element,
                 [&](BindingPoint at) { return bindings_->sampler(at); });
}

Scalars decode_scalars(std::span<const std::byte> bytes, Type type, uint32_t count) {
  const uint32_t size = size_bytes(type);
  Scalars scalars{};
  for (uint32_t index = 0; index < count && (index + 1) * size <= bytes.size(); ++index) {
    uint32_t& scalar = scalars[index];
    if (size == sizeof(uint32_t)) {
      std::memcpy(&scalar, &bytes[index * size], sizeof(uint32_t));
    } else {
      std::memcpy(&scalar, &bytes[index * size], size);
    }
    if (type == Type::kFloat16) scalar = std::bit_cast<uint32_t>(decode_half(scalar));
    if (type == Type::kBool && scalar != 0) scalar = kTrue;
  }
  return scalars;
}

Scalars query_image(Op op, const Texture* texture, uint32_t level) {
  if (texture == nullptr) return {};
  if (op == Op::kQuerySize) return texture->size(level);
  return {op == Op::kQueryLevels ? texture->view().levels : texture->view().samples};
}

}  // namespace tilecast::shader
