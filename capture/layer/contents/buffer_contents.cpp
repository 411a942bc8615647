#include "capture/layer/contents/buffer_contents.h"

#include <algorithm>
#include <cstring>
#include <new>

#include "capture/layer/playback/read_back.h"

namespace tilecast::layer {

BufferPart buffer_part(const Device& device, const VkDescriptorBufferInfo& range) {
  const auto buffer = device.buffers.find(range.buffer);
  if (!buffer) return {};
  const uint64_t size_bytes = buffer->description.size_bytes;
  const uint64_t begin = std::min(range.offset, size_bytes);
  return {buffer, {begin, begin + std::min(range.range, size_bytes - begin)}};
}

BufferContents::ZeroedBytes::ZeroedBytes(uint64_t size_bytes) {
  bytes_.reset(static_cast<std::byte*>(std::calloc(size_bytes, 1)));
  if (!bytes_) throw std::bad_alloc();
}

void BufferContents::fetch(Playback& playback, const BufferPart& part) {
  if (!part.buffer) return;
  const auto [entry, is_new] = copies_.try_emplace(part.buffer);
  HostCopy& copy = entry->second;
  if (is_new) copy.bytes = ZeroedBytes(part.buffer->description.size_bytes);
  if (part.buffer->binding.memory.expired()) return;
  for (const Interval gap : copy.fetched.missing(part.bytes)) {
    read_buffer(playback, {part.buffer->handle, gap.begin, gap.size()},
                [&copy, gap](auto bytes) { std::ranges::copy(bytes, copy.bytes.at(gap).begin()); });
  }
  copy.fetched.insert(part.bytes);
}

void BufferContents::forget(Playback& playback, HostCopy& copy, Interval bytes) {
  if (copy.fetched.present(bytes).empty()) return;
  copy.fetched.erase(bytes);
  playback.then([&copy, bytes] { copy.kept.erase(bytes); });
}

void BufferContents::note_write(Playback& playback, const BufferPart& part) {
  if (!part.buffer) return;
  const uint64_t base = part.buffer->binding.offset_bytes;
  // Other buffers may be bound to the same memory.
  for (auto& [buffer, copy] : copies_) {
    if (!buffer->binding.shares_memory_with(part.buffer->binding)) continue;
    const uint64_t other_base = buffer->binding.offset_bytes;
    const Interval shared = Interval{base + part.bytes.begin, base + part.bytes.end}.within(
        {other_base, other_base + buffer->description.size_bytes});
    if (!shared.empty())
      forget(playback, copy, {shared.begin - other_base, shared.end - other_base});
  }
}

void BufferContents::forget_all(Playback& playback) {
  for (auto& [buffer, copy] : copies_) forget(playback, copy, {0, buffer->description.size_bytes});
}

void BufferContents::begin_submit(Playback& playback) {
  for (auto entry = copies_.begin(); entry != copies_.end();) {
    const bool gone = entry->first->binding.memory.expired();
    if (gone) close_version(entry->second);
    entry = gone ? copies_.erase(entry) : std::next(entry);
  }
  forget_all(playback);
}

std::span<const std::byte> BufferContents::bytes(const BufferPart& part) const {
  if (!part.buffer || part.bytes.empty()) return {};
  return copies_.at(part.buffer).bytes.at(part.bytes);
}

bool BufferContents::conflicts(const HostCopy& copy, std::span<const Interval> reached) {
  for (const Interval each : reached) {
    for (const Interval unchecked : copy.kept.missing(each)) {
      for (const Interval both : copy.version.filled.present(unchecked)) {
        if (std::memcmp(copy.bytes.at(both).data(), copy.version.bytes.at(both).data(),
                        both.size()) != 0) {
          return true;
        }
      }
    }
  }
  return false;
}

void BufferContents::close_version(HostCopy& copy) {
  const Version& version = copy.version;
  if (version.number == kNone) return;
  versions_[version.number] = {store_.add_blob(version.bytes.at(version.extent)),
                               version.extent.begin};
  copy.version = {};
  copy.kept.clear();
}

BufferRange BufferContents::keep(const BufferPart& part, std::span<const Interval> reached) {
  BufferRange range{.offset_bytes = part.bytes.begin, .size_bytes = part.bytes.size()};
  if (std::ranges::all_of(reached, &Interval::empty)) return range;
  HostCopy& copy = copies_.at(part.buffer);
  if (conflicts(copy, reached)) close_version(copy);
  Version& version = copy.version;
  if (version.number == kNone) {
    version.bytes = ZeroedBytes(part.buffer->description.size_bytes);
    version.number = static_cast<uint32_t>(versions_.size());
    versions_.emplace_back();
  }
  for (const Interval each : reached) {
    for (const Interval gap : version.filled.missing(each)) {
      std::ranges::copy(copy.bytes.at(gap), version.bytes.at(gap).begin());
    }
    version.filled.insert(each);
    copy.kept.insert(each);
  }
  version.extent = version.extent.hull(part.bytes);
  range.contents = version.number;
  return range;
}

BufferRange BufferContents::keep_constant(std::span<const std::byte> bytes) {
  versions_.push_back({store_.add_blob(bytes)});
  return {.size_bytes = bytes.size(), .contents = static_cast<BlobId>(versions_.size() - 1)};
}

void BufferContents::settle(Frame& frame) {
  for (auto& [buffer, copy] : copies_) close_version(copy);
  const auto settle_range = [&](BufferRange& range) {
    if (range.contents == kNoBlob) return;
    const StoredVersion& version = versions_[range.contents];
    range.contents = version.blob;
    range.contents_offset_bytes = range.offset_bytes - version.first_byte;
  };
  for (DescriptorSet& set : frame.descriptor_sets) {
    for (Descriptor& descriptor : set) settle_range(descriptor.buffer);
  }
  for (Pass& pass : frame.passes) {
    for (Draw& draw : pass.draws) {
      settle_range(draw.index_buffer);
      std::ranges::for_each(draw.vertex_buffers, settle_range);
    }
  }
}

}  // namespace tilecast::layer
