// What a buffer holds: a file, listed values, or values generated from a seed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tilecast::kernel {

enum class Element : uint8_t { kF32, kF16, kU32, kU16, kU8 };

uint32_t size_bytes(Element element);

// The element's bits. A negative integer is in two's complement.
uint32_t encode(double value, Element element);

enum class Pattern : uint8_t {
  kConstant,  // value
  kUniform,   // least, most
  kNormal,    // mean, standard deviation
  kRamp,      // first, step
  kValues,    // each in turn
  kFile,
};

struct Contents {
  Pattern pattern = Pattern::kConstant;
  std::vector<double> numbers = {0};
  std::filesystem::path file;
  std::optional<Element> element;  // none: what the kernel reads from it
  std::optional<uint64_t> count;   // of elements; none: as many as the kernel needs
};

// "PATTERN:NUMBER,...[,count=N][,type=T]", or a file that is looked for in `folder`. Throws
// InputError.
Contents parse_contents(std::string_view text, const std::filesystem::path& folder = {});

// The bytes of one buffer. Generated ones are made as they are first read, so a sample of a large
// buffer costs little.
class BufferData {
 public:
  // Without a count, the buffer has `open_bytes`. Throws InputError.
  BufferData(Contents contents, uint64_t open_bytes, uint64_t seed);
  explicit BufferData(std::string bytes);

  uint64_t size() const { return size_bytes_; }
  // Empty if all are zero. They stay valid for as long as this object.
  std::span<const std::byte> read(uint64_t offset_bytes, uint64_t size_bytes);

 private:
  double value_at(uint64_t index) const;
  void generate(uint64_t page);

  Contents contents_;
  uint64_t seed_ = 0;
  uint64_t size_bytes_ = 0;
  std::string given_;
  std::unique_ptr<std::byte[]> generated_;
  std::vector<bool> ready_pages_;
};

}  // namespace tilecast::kernel
