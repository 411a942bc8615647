#include "frontend/input/bindings.h"

#include <algorithm>

#include "formats/format.h"
#include "shader_model/texture/sampler.h"

namespace tilecast::frontend {
namespace {

shader::TextureView describe_view(const Frame& frame, const ImageView& view) {
  const Image& image = frame.images[view.image];
  return {.id = view.image,
          .type = view.type,
          .format = view.format,
          .aspect = view.range.aspectMask,
          .swizzle = view.swizzle,
          .extent = mip_extent(image.extent, view.range.baseMipLevel),
          .levels = view.range.levelCount,
          .layers = view.range.layerCount,
          .samples = image.samples,
          .read = [&blobs = *frame.blobs, &view](uint32_t level, uint64_t offset_bytes,
                                                 uint64_t size_bytes) {
            return blobs.read(level < view.mips.size() ? view.mips[level] : kNoBlob, offset_bytes,
                              size_bytes);
          }};
}

shader::TextureView describe_texel_buffer(const Frame& frame, const Descriptor& descriptor) {
  const uint32_t texel_bytes = format_info(descriptor.texel_buffer_format).block_bytes;
  const auto texels =
      static_cast<uint32_t>(descriptor.buffer.size_bytes / std::max(texel_bytes, 1U));
  return {.id = kNone,
          .type = VK_IMAGE_VIEW_TYPE_1D,
          .format = descriptor.texel_buffer_format,
          .extent = {std::max(texels, 1U), 1, 1},
          .read = [&blobs = *frame.blobs, &descriptor](uint32_t /*level*/, uint64_t offset_bytes,
                                                       uint64_t size_bytes) {
            return read_range(blobs, descriptor.buffer, offset_bytes, size_bytes);
          }};
}

}  // namespace

std::span<const std::byte> read_range(const BlobSource& blobs, const BufferRange& range,
                                      uint64_t offset_bytes, uint64_t size_bytes) {
  if (offset_bytes >= range.size_bytes) return {};
  return blobs.read(range.contents, range.contents_offset_bytes + offset_bytes,
                    std::min(size_bytes, range.size_bytes - offset_bytes));
}

FrameTextures::FrameTextures(const Frame& frame) : of_views_(frame.views.size()) {
  for (const DescriptorSet& set : frame.descriptor_sets) {
    for (const Descriptor& descriptor : set) {
      if (descriptor.texel_buffer_format != VK_FORMAT_UNDEFINED) {
        of_texel_buffers_[&descriptor] =
            std::make_unique<shader::Texture>(describe_texel_buffer(frame, descriptor));
      } else if (descriptor.view != kNone && !of_views_[descriptor.view]) {
        of_views_[descriptor.view] =
            std::make_unique<shader::Texture>(describe_view(frame, frame.views[descriptor.view]));
      }
    }
  }
}

FrameTextures::~FrameTextures() = default;

const shader::Texture* FrameTextures::find(const Descriptor& descriptor) const {
  if (descriptor.texel_buffer_format != VK_FORMAT_UNDEFINED) {
    return of_texel_buffers_.at(&descriptor).get();
  }
  return descriptor.view == kNone ? nullptr : of_views_[descriptor.view].get();
}

const Descriptor* CommandBindings::find(shader::BindingPoint point) const {
  if (point.set >= data_.sets.size() || data_.sets[point.set] == kNone) return nullptr;
  const DescriptorSet& set = frame_.descriptor_sets[data_.sets[point.set]];
  const auto key_of = [](const auto& place) { return std::pair(place.binding, place.element); };
  const auto found = std::ranges::lower_bound(set, key_of(point), {}, key_of);
  return found != set.end() && key_of(*found) == key_of(point) ? &*found : nullptr;
}

shader::BufferBinding CommandBindings::buffer(shader::BindingPoint point) const {
  const Descriptor* descriptor = find(point);
  if (descriptor == nullptr) return {};
  const BufferRange& range = descriptor->buffer;
  return {range.buffer, range.offset_bytes, range.size_bytes,
          [&blobs = *frame_.blobs, &range](uint64_t offset_bytes, uint64_t size_bytes) {
            return read_range(blobs, range, offset_bytes, size_bytes);
          }};
}

shader::BufferBinding CommandBindings::buffer_at(uint64_t device_address) const {
  if (data_.addressable == kNone) return {};
  for (const Descriptor& descriptor : frame_.descriptor_sets[data_.addressable]) {
    const BufferRange& range = descriptor.buffer;
    if (range.buffer == kNone) continue;
    const uint64_t skipped_bytes =
        device_address - frame_.buffers[range.buffer].device_address - range.offset_bytes;
    if (skipped_bytes >= range.size_bytes) continue;
    return {range.buffer, range.offset_bytes + skipped_bytes, range.size_bytes - skipped_bytes,
            [&blobs = *frame_.blobs, &range, skipped_bytes](uint64_t offset_bytes,
                                                            uint64_t size_bytes) {
              return read_range(blobs, range, skipped_bytes + offset_bytes, size_bytes);
            }};
  }
  return {};
}

const shader::Texture* CommandBindings::texture(shader::BindingPoint point) const {
  const Descriptor* descriptor = find(point);
  return descriptor == nullptr ? nullptr : textures_.find(*descriptor);
}

Sampler CommandBindings::sampler(shader::BindingPoint point) const {
  const Descriptor* descriptor = find(point);
  if (descriptor == nullptr || descriptor->sampler == kNone) return {};
  return frame_.samplers[descriptor->sampler];
}

}  // namespace tilecast::frontend
