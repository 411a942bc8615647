#include "capture/layer/record/shader_data.h"

#include <algorithm>

#include "capture/layer/objects/descriptors.h"
#include "capture/layer/objects/layouts.h"

namespace tilecast::layer {

struct PendingSet {
  struct Entry {
    Descriptor descriptor;
    bool read = false;
    BufferPart buffer;
    std::vector<std::byte> inline_block;
    std::shared_ptr<const ImageViewObject> view;
    std::vector<PixelsRef> mips;
  };
  std::vector<Entry> entries;
  std::optional<DescriptorSetId> id;
};

namespace {

void fetch_view(Recorder& recorder, PendingSet::Entry& entry) {
  const ImageViewObject& view = *entry.view;
  const VkImageSubresourceRange& range = view.description.range;
  for (uint32_t level = 0; level < range.levelCount; ++level) {
    const ImagePart part = view_part(view, main_aspect(range.aspectMask), level);
    entry.mips.push_back(recorder.record.images.fetch(recorder.playback, view.image, part));
  }
  if (!view.image->readable) {
    recorder.record.tables.note_unmodelled("the contents of a sampled " +
                                           std::string(format_info(view.description.format).name) +
                                           " image");
  }
}

void fetch_entries(Recorder& recorder, const std::shared_ptr<PendingSet>& set) {
  for (PendingSet::Entry& entry : set->entries) {
    if (!entry.read) continue;
    if (entry.inline_block.empty()) recorder.record.buffers.fetch(recorder.playback, entry.buffer);
    if (!entry.view) continue;
    if (entry.descriptor.type == VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT) {
      recorder.late_fetches.emplace_back(
          [&recorder, late = std::shared_ptr<PendingSet::Entry>(set, &entry)] {
            fetch_view(recorder, *late);
          });
    } else {
      fetch_view(recorder, entry);
    }
  }
}

PendingSet::Entry inline_block_entry(uint32_t binding, std::vector<std::byte> bytes,
                                     uint32_t size_bytes) {
  bytes.resize(size_bytes);
  const Buffer description{"inline uniform block", size_bytes, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT};
  return {.descriptor = {binding, 0, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER},
          .buffer = {std::make_shared<BufferObject>(BufferObject{.description = description})},
          .inline_block = std::move(bytes)};
}

// Looks up the objects of one array element. Nothing if it has none that is alive.
std::optional<PendingSet::Entry> describe_element(Recorder& recorder, const BoundSet& bound,
                                                  uint32_t binding, uint32_t element,
                                                  DescriptorSlot slot) {
  const Device& device = recorder.device;
  const SetLayoutObject::Binding& layout = bound.set->layout->bindings.at(binding);
  PendingSet::Entry entry{{binding, element, layout.type}};
  if (has_dynamic_offset(layout.type)) {
    slot.buffer.offset += bound.dynamic_offsets.at(layout.first_dynamic_offset + element);
    entry.descriptor.type = layout.type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC
                                ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
                                : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
  }
  if (const auto texels = device.buffer_views.find(slot.buffer_view)) {
    slot.buffer = texels->range;
    entry.descriptor.texel_buffer_format = texels->format;
  }
  entry.buffer = buffer_part(device, slot.buffer);
  if (layout.type != VK_DESCRIPTOR_TYPE_SAMPLER) {
    entry.view = device.image_views.find(slot.image_view);
    // A view may outlive its image.
    if (entry.view && device.images.find(entry.view->image->handle) != entry.view->image) {
      entry.view = nullptr;
    }
  }
  if (layout.type == VK_DESCRIPTOR_TYPE_SAMPLER ||
      (layout.type == VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER && entry.view)) {
    if (!layout.immutable_samplers.empty()) slot.sampler = layout.immutable_samplers[element];
    if (const auto sampler = device.samplers.find(slot.sampler)) {
      entry.descriptor.sampler = recorder.record.tables.sampler(*sampler);
    }
  }
  if (!entry.buffer.buffer && !entry.view && entry.descriptor.sampler == kNone) return std::nullopt;
  return entry;
}

bool is_storage(VkDescriptorType type) {
  return type == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER || type == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE ||
         type == VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER;
}

void describe_binding(Recorder& recorder, const BoundSet& bound, uint32_t binding, BindingUse use,
                      PendingSet& pending) {
  const auto layout = bound.set->layout->bindings.find(binding);
  if (layout == bound.set->layout->bindings.end()) return;
  const auto found = bound.set->bindings.find(binding);
  const SetObject::Binding unwritten;
  const SetObject::Binding& written =
      found == bound.set->bindings.end() ? unwritten : found->second;
  if (layout->second.type == VK_DESCRIPTOR_TYPE_INLINE_UNIFORM_BLOCK) {
    pending.entries.push_back(
        inline_block_entry(binding, written.inline_block, layout->second.count));
    return;
  }
  const size_t count = std::max(written.slots.size(), layout->second.immutable_samplers.size());
  for (uint32_t element = 0; element < count; ++element) {
    const DescriptorSlot slot =
        element < written.slots.size() ? written.slots[element] : DescriptorSlot{};
    auto entry = describe_element(recorder, bound, binding, element, slot);
    if (!entry) continue;
    entry->read = use.read;
    if (use.written && is_storage(entry->descriptor.type)) {
      if (entry->view) will_write(recorder, entry->view->image, image_range(*entry->view));
      will_write(recorder, entry->buffer);
    }
    pending.entries.push_back(std::move(*entry));
  }
}

// Draws in a row mostly bind the same sets, which may hold thousands of textures.
std::shared_ptr<PendingSet> fetch_once(Recorder& recorder, Recorder::SetKey key,
                                       const std::function<void(PendingSet&)>& describe) {
  std::shared_ptr<PendingSet>& set = recorder.fetched_sets[std::move(key)];
  if (set) return set;
  set = std::make_shared<PendingSet>();
  describe(*set);
  fetch_entries(recorder, set);
  return set;
}

void describe_addressable(const Device& device, PendingSet& set) {
  for (const auto& [handle, buffer] : device.buffers) {
    if (buffer->description.device_address == 0) continue;
    set.entries.push_back({.descriptor = {.type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER},
                           .read = true,
                           .buffer = {buffer, {0, buffer->description.size_bytes}}});
  }
  std::ranges::sort(set.entries, {}, [](const PendingSet::Entry& entry) {
    return entry.buffer.buffer->description.device_address;
  });
  for (uint32_t i = 0; i < set.entries.size(); ++i) set.entries[i].descriptor.element = i;
}

const ShaderUse& use_of(PipelineObject& pipeline) {
  if (!pipeline.use) {
    pipeline.use.emplace();
    for (const auto& stage : pipeline.stages) {
      if (stage.module) add_shader_use(stage.module->words, *pipeline.use);
    }
  }
  return *pipeline.use;
}

Descriptor keep_entry(FrameRecord& record, const PendingSet::Entry& entry) {
  Descriptor descriptor = entry.descriptor;
  if (!entry.inline_block.empty()) {
    descriptor.buffer = record.buffers.keep_constant(entry.inline_block);
  } else if (entry.buffer.buffer) {
    const Interval reached = entry.read ? entry.buffer.bytes : Interval{};
    descriptor.buffer = record.buffers.keep(entry.buffer, {&reached, 1});
  }
  descriptor.buffer.buffer = record.tables.buffer(entry.buffer.buffer);
  if (entry.view) {
    std::vector<BlobId> mips;
    mips.reserve(entry.mips.size());
    for (const PixelsRef& pixels : entry.mips) mips.push_back(record.images.keep(pixels));
    if (std::ranges::all_of(mips, [](BlobId blob) { return blob == kNoBlob; })) mips.clear();
    descriptor.view = record.tables.view(*entry.view, std::move(mips));
  }
  return descriptor;
}

DescriptorSetId keep_set(FrameRecord& record, PendingSet& pending) {
  if (!pending.id) {
    DescriptorSet set;
    for (const PendingSet::Entry& entry : pending.entries) set.push_back(keep_entry(record, entry));
    pending.id = record.tables.set(std::move(set));
  }
  return *pending.id;
}

}  // namespace

PendingData fetch_shader_data(Recorder& recorder, const BindPoint& point) {
  const ShaderUse& use = use_of(*point.pipeline);
  PendingData data{.push_constants = recorder.bound.push_constants};
  data.push_constants.resize(point.pipeline->push_constant_bytes);
  for (const auto& each : use.sets) {
    const auto found = point.sets.find(each.first);
    if (found == point.sets.end() || !found->second.set) continue;
    const BoundSet& bound = found->second;
    data.sets[each.first] = fetch_once(recorder, {bound.set, &each.second, bound.dynamic_offsets},
                                       [&](PendingSet& set) {
                                         for (const auto& [binding, how] : each.second) {
                                           describe_binding(recorder, bound, binding, how, set);
                                         }
                                       });
  }
  if (use.uses_addresses) {
    data.addressable = fetch_once(
        recorder, {}, [&](PendingSet& set) { describe_addressable(recorder.device, set); });
  }
  if (use.writes_addresses && data.addressable) {
    for (const auto& entry : data.addressable->entries) will_write(recorder, entry.buffer);
  }
  return data;
}

ShaderData keep_shader_data(FrameRecord& record, const PendingData& pending) {
  ShaderData data{.push_constants = pending.push_constants};
  for (const auto& [number, set] : pending.sets) {
    data.sets.resize(number + 1, kNone);
    data.sets[number] = keep_set(record, *set);
  }
  if (pending.addressable) data.addressable = keep_set(record, *pending.addressable);
  return data;
}

Predicate fetch_predicate(Recorder& recorder) {
  recorder.record.buffers.fetch(recorder.playback, recorder.bound.predicate);
  return {recorder.bound.predicate, recorder.bound.predicate_inverted};
}

bool passes(const FrameRecord& record, const Predicate& predicate) {
  return !predicate.value.buffer ||
         (read_fetched<uint32_t>(record, predicate.value) != 0) != predicate.inverted;
}

}  // namespace tilecast::layer
