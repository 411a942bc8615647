#include "shader_model/kernel/launch/launch_bindings.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "shader_model/ir/module.h"

namespace tilecast::kernel {
namespace {

constexpr uint64_t kUniformBufferBytes = 16384;  // the least that Vulkan guarantees

// How the kernel uses a buffer or its push constants.
struct BufferUse {
  bool uniform = false;
  bool read = false;
  bool sized = false;                  // it asks for the length
  std::optional<Element> element;      // of what it indexes
  std::map<uint64_t, Element> fields;  // at constant offsets
};

Element element_of(shader::Type type) {
  switch (type) {
    case shader::Type::kFloat32:
      return Element::kF32;
    case shader::Type::kFloat16:
      return Element::kF16;
    case shader::Type::kInt16:
      return Element::kU16;
    case shader::Type::kInt8:
      return Element::kU8;
    default:
      return Element::kU32;
  }
}

void note_access(BufferUse& use, const shader::Module& module,
                 const shader::Instruction& instruction) {
  const shader::MemoryAccess& access = module.memory_accesses[instruction.immediate];
  const shader::Instruction& offset = module.instructions[module.operands_of(instruction)[1]];
  const Element element = element_of(instruction.type);
  use.uniform = access.space == shader::Space::kUniform;
  use.read |= instruction.op == shader::Op::kLoad;
  if (offset.op != shader::Op::kConstant) {
    if (!use.element) use.element = element;
    return;
  }
  for (uint32_t part = 0; part < access.components; ++part) {
    use.fields[offset.immediate + access.offset_bytes + part * size_bytes(element)] = element;
  }
}

Binding binding_of(const shader::Module& module, uint32_t resource) {
  return {module.resources[resource].set, module.resources[resource].binding};
}

struct BufferUses {
  std::map<Binding, BufferUse> buffers;
  BufferUse push_constants;
  bool device_addresses = false;
  bool buffer_arrays = false;
};

BufferUses find_buffer_uses(const shader::Module& module) {
  BufferUses uses;
  for (uint32_t resource = 0; resource < module.resources.size(); ++resource) {
    uses.buffers[binding_of(module, resource)];
  }
  for (const shader::ImageAccess& access : module.image_accesses) {
    uses.buffers.erase(binding_of(module, access.image));
    if (access.sampler != shader::kNone) uses.buffers.erase(binding_of(module, access.sampler));
  }
  for (const shader::Instruction& instruction : module.instructions) {
    if (instruction.op == shader::Op::kBufferSize) {
      uses.buffers[binding_of(module, instruction.immediate)].sized = true;
    }
    if (!is_memory_access(instruction.op)) continue;
    const shader::MemoryAccess& access = module.memory_accesses[instruction.immediate];
    uses.device_addresses |= access.space == shader::Space::kDevice;
    if (access.space == shader::Space::kPushConstant) {
      note_access(uses.push_constants, module, instruction);
    } else if (access.resource != shader::kNone) {
      const shader::Instruction& element = module.instructions[module.operands_of(instruction)[0]];
      uses.buffer_arrays |= element.op != shader::Op::kConstant || element.immediate != 0;
      note_access(uses.buffers[binding_of(module, access.resource)], module, instruction);
    }
  }
  return uses;
}

// Each value takes the type that the kernel reads at its place.
std::string encode_fields(const std::vector<double>& values, const BufferUse& use) {
  std::string bytes;
  for (const double value : values) {
    const auto field = use.fields.find(bytes.size());
    const Element spelt = value == std::floor(value) ? Element::kU32 : Element::kF32;
    const Element element = field != use.fields.end() ? field->second : use.element.value_or(spelt);
    const uint32_t bits = encode(value, element);
    bytes.append(reinterpret_cast<const char*>(&bits), size_bytes(element));
  }
  return bytes;
}

BufferData make_data(Contents contents, const BufferUse& use, uint64_t open_bytes, uint64_t seed) {
  if (contents.pattern == Pattern::kFile) return BufferData(read_file(contents.file));
  if (contents.pattern == Pattern::kValues && !contents.count) {
    if (!contents.element) return BufferData(encode_fields(contents.numbers, use));
    contents.count = contents.numbers.size();
  }
  if (!contents.element) contents.element = use.element;
  if (!contents.element && !use.fields.empty()) contents.element = use.fields.begin()->second;
  return {std::move(contents), use.uniform ? kUniformBufferBytes : open_bytes, seed};
}

std::string name_of(Binding binding) {
  return binding.set == 0 ? std::to_string(binding.index)
                          : fmt::format("{}.{}", binding.set, binding.index);
}

void check_known(const auto& given, const auto& known, std::string_view kind) {
  for (const auto& [binding, value] : given) {
    if (known.contains(binding)) continue;
    throw InputError(fmt::format("the kernel has no {} at binding {}", kind, name_of(binding)));
  }
}

VkImageViewType view_type_of(const shader::ImageAccess& access) {
  switch (access.dimension) {
    case shader::Dimension::k1D:
    case shader::Dimension::kBuffer:
      return VK_IMAGE_VIEW_TYPE_1D;
    case shader::Dimension::k3D:
      return VK_IMAGE_VIEW_TYPE_3D;
    case shader::Dimension::kCube:
      return VK_IMAGE_VIEW_TYPE_CUBE;
    default:
      return access.arrayed ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D;
  }
}

uint32_t id_of(Binding binding) { return binding.set << 16 | binding.index; }

}  // namespace

LaunchBindings::LaunchBindings(const shader::Module& module, const Launch& launch,
                               uint64_t open_bytes) {
  const BufferUses uses = find_buffer_uses(module);
  check_known(launch.buffers, uses.buffers, "buffer");
  push_constants_ = encode_fields(launch.push_constants, uses.push_constants);
  const auto& fields = uses.push_constants.fields;
  if (!fields.empty() && fields.rbegin()->first >= push_constants_.size()) {
    assumptions_.emplace_back("The kernel reads push constants that were not given: they are 0.");
  }
  if (uses.device_addresses) {
    assumptions_.emplace_back("Memory behind device addresses holds zeros.");
  }
  for (const auto& [binding, use] : uses.buffers) {
    const auto given = launch.buffers.find(binding);
    const bool is_given = given != launch.buffers.end();
    BufferData data =
        make_data(is_given ? given->second : Contents{}, use, open_bytes, id_of(binding));
    if (!is_given && use.read && !use.fields.empty()) {
      assumptions_.push_back(
          fmt::format("Buffer {} was not given: its fields are 0.", name_of(binding)));
    }
    if (use.sized && data.size() == open_bytes) {
      assumptions_.push_back(fmt::format("The kernel asks for the length of buffer {}: it is {}.",
                                         name_of(binding), format_bytes(open_bytes)));
    }
    buffers_.emplace(binding, Buffer{std::move(data), use.uniform});
  }
  bind_images(module, launch);
  only_plain_buffers_ = images_.empty() && !uses.device_addresses && !uses.buffer_arrays;
}

void LaunchBindings::bind_images(const shader::Module& module, const Launch& launch) {
  const auto threads = [&](size_t axis) {
    return launch.groups[axis] * module.interface.workgroup_size[axis];
  };
  for (const shader::ImageAccess& access : module.image_accesses) {
    const Binding binding = binding_of(module, access.image);
    if (images_.contains(binding)) continue;
    const auto given = launch.images.find(binding);
    ImageShape shape{.extent = {threads(0), threads(1), threads(2)}};
    if (given != launch.images.end()) {
      shape = given->second;
    } else {
      assumptions_.push_back(fmt::format("Image {} was not given: it is RGBA8, {}x{}.",
                                         name_of(binding), threads(0), threads(1)));
    }
    shader::TextureView view{
        .id = static_cast<uint32_t>(images_.size()),
        .type = view_type_of(access),
        .format = shape.format,
        .extent = shape.extent,
        .read = [](uint32_t, uint64_t, uint64_t) { return std::span<const std::byte>(); }};
    if (view.type != VK_IMAGE_VIEW_TYPE_3D) view.layers = std::exchange(view.extent.depth, 1);
    images_.emplace(binding, std::move(view));
  }
  check_known(launch.images, images_, "image");
}

std::span<const std::byte> LaunchBindings::push_constants() const {
  return std::as_bytes(std::span(push_constants_));
}

shader::BufferBinding LaunchBindings::buffer(shader::BindingPoint point) const {
  const auto found = buffers_.find({point.set, point.binding});
  if (found == buffers_.end()) return {};
  BufferData& data = found->second.data;
  return {.id = id_of(found->first),
          .size_bytes = data.size(),
          .read = [&data](uint64_t offset, uint64_t size) { return data.read(offset, size); }};
}

shader::BufferBinding LaunchBindings::buffer_at(uint64_t device_address) const {
  const uint32_t offset_bytes = device_address & UINT32_MAX;
  return {.id = UINT16_MAX, .offset_bytes = offset_bytes, .size_bytes = UINT32_MAX - offset_bytes};
}

const shader::Texture* LaunchBindings::texture(shader::BindingPoint point) const {
  const auto found = images_.find({point.set, point.binding});
  return found == images_.end() ? nullptr : &found->second;
}

Sampler LaunchBindings::sampler(shader::BindingPoint) const {
  return {.mag_filter = VK_FILTER_LINEAR, .min_filter = VK_FILTER_LINEAR};
}

}  // namespace tilecast::kernel
