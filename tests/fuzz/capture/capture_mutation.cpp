#include "tests/fuzz/capture/capture_mutation.h"

#include <functional>
#include <string>
#include <type_traits>

#include "base/error.h"
#include "capture/file/schema.h"
#include "formats/format.h"
#include "tests/fuzz/capture/packed_capture.h"
#include "tests/fuzz/spirv/spirv_mutation.h"

namespace tilecast::fuzz {
namespace {

constexpr const char* kOddNames[] = {"", "/", "a/b//c", "\xff\xc3", "<{}>\"\n\x1b", "main"};

template <typename Type, typename... Others>
constexpr bool kIsOneOf = (std::is_same_v<Type, Others> || ...);

// The encoder could not even load a negative one.
uint32_t changed_enumerator(uint32_t value, Random& random) {
  return changed_integer(value, random) & INT32_MAX;
}

// Lists a change for each part of a frame, by the file's schema, so that no field is forgotten.
class FrameChanges {
 public:
  FrameChanges(Frame& frame, Random& random) : random_(random) { add(frame); }

  void make_one() { random_.pick(changes_)(); }

 private:
  template <tcap::TableType Struct>
  void add(Struct& value) {
    tcap::for_each_field<Struct>([&](uint16_t /*id*/, auto member) { add(value.*member); });
  }

  template <typename Element>
  void add(std::vector<Element>& list) {
    changes_.emplace_back([&] { change_list(list, random_); });
    // Each kind of thing gets a like share, however many there are of it.
    if (!list.empty()) add(random_.pick(list));
  }

  void add(std::vector<std::byte>& bytes) {
    changes_.emplace_back([&] { change_bytes(bytes, random_); });
  }

  void add(std::string& text) {
    changes_.emplace_back([&] { text = random_.pick(kOddNames); });
  }

  void add(bool& flag) {
    changes_.emplace_back([&] { flag = !flag; });
  }

  void add(VkFormat& format) {
    changes_.emplace_back(
        [&] { format = all_formats()[random_.below(all_formats().size())].format; });
  }

  template <tcap::InlineType Value>
  void add(Value& value) {
    auto* changed = changed_integer;
    if (kIsOneOf<Value, float, std::array<float, 4>, VkViewport, VkClearValue>)
      changed = changed_float_bits;
    if (std::is_enum_v<Value>) changed = changed_enumerator;
    const std::span bytes = std::as_writable_bytes(std::span(&value, 1));
    const size_t words = (bytes.size() + sizeof(uint32_t) - 1) / sizeof(uint32_t);
    changes_.insert(changes_.end(), words, [=, this] { change_word(bytes, changed, random_); });
  }

  Random& random_;
  std::vector<std::function<void()>> changes_;
};

// One field at a time, a view would seldom keep its image's format.
void change_image_format(Frame& frame, Random& random) {
  const ImageId image = random.below(frame.images.size());
  const VkFormat format = all_formats()[random.below(all_formats().size())].format;
  frame.images[image].format = format;
  for (ImageView& view : frame.views) {
    if (view.image == image) view.format = format;
  }
}

// Likewise for a size. Only the far corner of a large target is drawn to.
void change_target_size(Frame& frame, Random& random) {
  constexpr uint32_t kSidesPx[] = {1, 17, 64, 65, 130, 4097, 16384};
  constexpr uint32_t kMostDrawnPx = 130;
  const VkExtent2D size{random.pick(kSidesPx), random.pick(kSidesPx)};
  const VkExtent2D drawn{std::min(size.width, kMostDrawnPx), std::min(size.height, kMostDrawnPx)};
  for (Image& image : frame.images) {
    if (image.mip_levels == 1) image.extent = {size.width, size.height, 1};
  }
  for (Pass& pass : frame.passes) {
    pass.area = {{static_cast<int32_t>(size.width - drawn.width),
                  static_cast<int32_t>(size.height - drawn.height)},
                 drawn};
  }
  for (DrawState& state : frame.states) {
    state.scissor.extent = size;
    state.viewport.width = size.width;
    state.viewport.height = size.height;
  }
}

void change_blob(OpenCapture& capture, Random& random) {
  const BlobId id = random.below(capture.blobs.size());
  Bytes& blob = capture.blobs[id];
  if (std::ranges::count(capture.frame.shaders, id, &Shader::spirv) != 0) {
    blob = mutate_spirv(blob, random);
  } else {
    change_bytes(blob, random);
  }
}

}  // namespace

Bytes mutate_capture(ByteSpan input, Random& random) try {
  OpenCapture capture = unpack(input);
  if (!capture.blobs.empty() && random.one_in(4)) {
    change_blob(capture, random);
  } else if (!capture.frame.images.empty() && random.one_in(20)) {
    change_image_format(capture.frame, random);
  } else if (random.one_in(40)) {
    change_target_size(capture.frame, random);
  } else {
    FrameChanges(capture.frame, random).make_one();
  }
  return pack(capture);
} catch (const InputError&) {
  Bytes bytes = bytes_of(input);
  change_bytes(bytes, random);
  return bytes;
}

}  // namespace tilecast::fuzz
