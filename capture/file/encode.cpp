#include <flatbuffers/flatbuffers.h>

#include <string>
#include <type_traits>
#include <utility>

#include "capture/file/records.h"
#include "capture/file/schema.h"

namespace tilecast::tcap {
namespace {

struct AnyMember {
  template <typename Type>
  operator Type() const;
};

template <typename Struct, size_t... Members>
constexpr bool has_members(std::index_sequence<Members...> /*unused*/) {
  return requires { Struct{(void(Members), AnyMember{})...}; };
}

template <typename Struct>
constexpr bool lists_every_member() {
  constexpr size_t kUnstored = std::is_same_v<Struct, Frame> ? 1 : 0;  // Frame::blobs
  constexpr size_t kListed = std::tuple_size_v<decltype(kFields<Struct>)>;
  return !has_members<Struct>(std::make_index_sequence<kListed + kUnstored + 1>());
}

class Encoder {
 public:
  template <TableType Root>
  std::vector<std::byte> finish(const Root& root) {
    builder_.Finish(add(root));
    const auto* bytes = reinterpret_cast<const std::byte*>(builder_.GetBufferPointer());
    return {bytes, bytes + builder_.GetSize()};
  }

 private:
  using Offset = flatbuffers::Offset<void>;

  // An empty string or list is written too, because a member's default need not be empty.
  Offset add(const std::string& text) { return builder_.CreateSharedString(text).Union(); }

  template <typename Element>
  Offset add(const std::vector<Element>& list) {
    if constexpr (InlineType<Element>) {
      if (list.empty()) return builder_.CreateVector(std::vector<uint64_t>()).Union();
      return builder_.CreateVectorOfStructs(list.data(), list.size()).Union();
    } else {
      std::vector<Offset> offsets;
      offsets.reserve(list.size());
      for (const Element& element : list) offsets.push_back(add(element));
      return builder_.CreateVector(offsets).Union();
    }
  }

  template <TableType Struct>
  Offset add(const Struct& value) {
    static_assert(lists_every_member<Struct>(), "append the new member to its list in schema.h");
    // What a table points to must be in the buffer before the table is started.
    std::array<Offset, std::tuple_size_v<decltype(kFields<Struct>)>> children{};
    for_each_field<Struct>([&]<typename Member>(uint16_t id, Member Struct::*member) {
      if constexpr (!InlineType<Member>) children[id] = add(value.*member);
    });
    const flatbuffers::uoffset_t start = builder_.StartTable();
    for_each_field<Struct>([&]<typename Member>(uint16_t id, Member Struct::*member) {
      if constexpr (InlineType<Member>) {
        builder_.AddStruct(flatbuffers::FieldIndexToOffset(id), &(value.*member));
      } else {
        builder_.AddOffset(flatbuffers::FieldIndexToOffset(id), children[id]);
      }
    });
    return {builder_.EndTable(start)};
  }

  flatbuffers::FlatBufferBuilder builder_;
};

}  // namespace

std::vector<std::byte> encode(const Index& index) { return Encoder().finish(index); }

std::vector<std::byte> encode(const FrameRecord& record) { return Encoder().finish(record); }

}  // namespace tilecast::tcap
