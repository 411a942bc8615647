#include <flatbuffers/flatbuffers.h>

#include <algorithm>
#include <cstring>
#include <string>

#include "capture/file/capture_limits.h"
#include "capture/file/records.h"
#include "capture/file/schema.h"

namespace tilecast::tcap {
namespace {

// Offsets may point at one list many times, so a small buffer could decode to a huge frame.
constexpr uint64_t kMaxGrowth = 16;
constexpr uint64_t kSmallestBudgetBytes = capture_limits::kMiB;
constexpr uint64_t kLargestBudgetBytes = 512 * capture_limits::kMiB;

// Verifies each part as it reads it. The schema has no cycle, so it bounds the nesting.
class Decoder {
 public:
  explicit Decoder(std::span<const std::byte> bytes)
      : start_(reinterpret_cast<const uint8_t*>(bytes.data())),
        verifier_(start_, bytes.size(), /*_max_depth=*/64, /*_max_tables=*/~0U),
        budget_bytes_(
            std::clamp(bytes.size() * kMaxGrowth, kSmallestBudgetBytes, kLargestBudgetBytes)) {}

  template <TableType Root>
  Root root() {
    Root value;
    read(follow(start_), value);
    return value;
  }

 private:
  static void expect(bool condition) { expect_intact(condition, "its structure is malformed"); }

  void spend(uint64_t size_bytes) {
    expect_intact(size_bytes <= budget_bytes_, "its structure expands past the limit");
    budget_bytes_ -= size_bytes;
  }

  const uint8_t* follow(const uint8_t* place) const {
    const flatbuffers::uoffset_t offset = verifier_.VerifyOffset(place - start_);
    expect(offset != 0);
    return place + offset;
  }

  template <InlineType Value>
  void read_inline(const uint8_t* place, Value& value) const {
    expect(verifier_.Verify(place - start_, sizeof(Value)));
    if constexpr (std::is_same_v<Value, bool>) {
      value = *place != 0;
    } else {
      // No Vulkan enumeration of a frame can hold a negative value.
      if constexpr (std::is_enum_v<Value>)
        expect(static_cast<int8_t>(place[sizeof(Value) - 1]) >= 0);
      std::memcpy(&value, place, sizeof(Value));
    }
  }

  void read(const uint8_t* place, std::string& text) {
    const auto* stored = reinterpret_cast<const flatbuffers::String*>(place);
    expect(verifier_.VerifyString(stored));
    spend(stored->size());
    text.assign(stored->c_str(), stored->size());
  }

  template <typename Element>
  void read(const uint8_t* place, std::vector<Element>& list) {
    constexpr size_t kStride =
        InlineType<Element> ? sizeof(Element) : sizeof(flatbuffers::uoffset_t);
    expect(verifier_.VerifyVectorOrString(place, kStride));
    const size_t count = flatbuffers::ReadScalar<flatbuffers::uoffset_t>(place);
    const uint8_t* elements = place + sizeof(flatbuffers::uoffset_t);
    spend(count * sizeof(Element));
    list.resize(count);
    if constexpr (InlineType<Element>) {
      if (count != 0) std::memcpy(list.data(), elements, count * kStride);
    } else {
      for (size_t i = 0; i < count; ++i) read(follow(elements + i * kStride), list[i]);
    }
  }

  template <TableType Struct>
  void read(const uint8_t* place, Struct& value) {
    const auto* table = reinterpret_cast<const flatbuffers::Table*>(place);
    expect(table->VerifyTableStart(verifier_));
    for_each_field<Struct>([&]<typename Member>(uint16_t id, Member Struct::*member) {
      const uint8_t* field = table->GetAddressOf(flatbuffers::FieldIndexToOffset(id));
      if (field == nullptr) return;
      if constexpr (InlineType<Member>) {
        read_inline(field, value.*member);
      } else {
        read(follow(field), value.*member);
      }
    });
    verifier_.EndTable();
  }

  const uint8_t* start_;
  flatbuffers::Verifier verifier_;
  uint64_t budget_bytes_;
};

}  // namespace

Index decode_index(std::span<const std::byte> bytes) { return Decoder(bytes).root<Index>(); }

FrameRecord decode_frame_record(std::span<const std::byte> bytes) {
  return Decoder(bytes).root<FrameRecord>();
}

}  // namespace tilecast::tcap
