#include "shader_model/kernel/launch/contents.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <numbers>

#include "base/error.h"
#include "base/text.h"
#include "base/words.h"
#include "shader_model/ir/evaluate.h"

namespace tilecast::kernel {
namespace {

constexpr uint64_t kPageBytes = 4096;
constexpr uint64_t kMaxBufferBytes = UINT32_MAX;

struct PatternName {
  std::string_view name;
  Pattern pattern;
  size_t numbers;  // zero for any
  std::string_view usage;
};

constexpr PatternName kPatternNames[] = {
    {"constant", Pattern::kConstant, 1, "VALUE"},  {"uniform", Pattern::kUniform, 2, "LEAST,MOST"},
    {"normal", Pattern::kNormal, 2, "MEAN,SIGMA"}, {"ramp", Pattern::kRamp, 2, "FIRST,STEP"},
    {"values", Pattern::kValues, 0, "A,B,..."},
};

Element parse_element(std::string_view name) {
  constexpr std::pair<std::string_view, Element> kNames[] = {
      {"f32", Element::kF32}, {"f16", Element::kF16}, {"u32", Element::kU32},
      {"i32", Element::kU32}, {"u16", Element::kU16}, {"i16", Element::kU16},
      {"u8", Element::kU8},   {"i8", Element::kU8}};
  for (const auto& [known, element] : kNames) {
    if (name == known) return element;
  }
  throw InputError(fmt::format("type is f32, f16, u32, i32, u16, i16, u8 or i8, not '{}'", name));
}

uint64_t parse_element_count(std::string_view text) {
  const std::optional<double> count = parse_number(text);
  if (!count || *count < 1 || *count > kMaxBufferBytes || *count != std::floor(*count)) {
    throw InputError(fmt::format("count is a whole number from 1 to 2^32 - 1, not '{}'", text));
  }
  return static_cast<uint64_t>(*count);
}

Contents parse_pattern(const PatternName& known, std::string_view arguments) {
  const auto refuse = [&] {
    return InputError(fmt::format("'{0}:{1}' should be {0}:{2}[,count=N][,type=T]", known.name,
                                  arguments, known.usage));
  };
  Contents contents{.pattern = known.pattern, .numbers = {}};
  for (const std::string_view piece : split(arguments, ',')) {
    const std::vector<std::string_view> sides = split(piece, '=');
    const std::string_view first = trimmed(sides.front());
    if (sides.size() == 2 && first == "count") {
      contents.count = parse_element_count(trimmed(sides[1]));
    } else if (sides.size() == 2 && first == "type") {
      contents.element = parse_element(trimmed(sides[1]));
    } else if (const std::optional<double> number = parse_number(trimmed(piece))) {
      contents.numbers.push_back(*number);
    } else {
      throw refuse();
    }
  }
  const size_t given = contents.numbers.size();
  if (given == 0 || (known.numbers != 0 && given != known.numbers)) throw refuse();
  return contents;
}

// In (0, 1), by the output function of SplitMix64 (Steele, Lea and Flood, 2014).
double random_share(uint64_t seed, uint64_t index) {
  uint64_t bits = (index + (seed << 40) + 1) * 0x9E3779B97F4A7C15;
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  return (static_cast<double>((bits ^ bits >> 31) >> 32) + 0.5) / 0x1p32;
}

}  // namespace

uint32_t size_bytes(Element element) {
  if (element == Element::kU8) return 1;
  return element == Element::kF16 || element == Element::kU16 ? 2 : 4;
}

uint32_t encode(double value, Element element) {
  if (element == Element::kF32) return std::bit_cast<uint32_t>(static_cast<float>(value));
  if (element == Element::kF16) return shader::encode_half(static_cast<float>(value));
  return static_cast<int64_t>(std::clamp<double>(std::floor(value), INT32_MIN, UINT32_MAX));
}

Contents parse_contents(std::string_view text, const std::filesystem::path& folder) {
  const size_t colon = text.find(':');
  const std::string name = lower_case(trimmed(text.substr(0, colon)));
  const auto* known = std::ranges::find(kPatternNames, name, &PatternName::name);
  if (colon != std::string_view::npos && known != std::end(kPatternNames)) {
    return parse_pattern(*known, lower_case(text.substr(colon + 1)));
  }
  std::error_code unreadable;
  if (!std::filesystem::exists(folder / text, unreadable)) {
    throw InputError(
        fmt::format("'{}' is neither a file nor one of constant:V, uniform:A,B, normal:MEAN,SIGMA, "
                    "ramp:FIRST,STEP and values:A,B,...",
                    text));
  }
  return {.pattern = Pattern::kFile, .file = folder / text};
}

BufferData::BufferData(std::string bytes) : size_bytes_(bytes.size()), given_(std::move(bytes)) {}

BufferData::BufferData(Contents contents, uint64_t open_bytes, uint64_t seed)
    : contents_(std::move(contents)), seed_(seed), size_bytes_(open_bytes) {
  contents_.element = contents_.element.value_or(Element::kF32);
  if (contents_.count) size_bytes_ = *contents_.count * size_bytes(*contents_.element);
  if (size_bytes_ > kMaxBufferBytes) throw InputError("a buffer must be smaller than 4 GiB");
  if (contents_.pattern == Pattern::kConstant && contents_.numbers[0] == 0) return;
  ready_pages_.resize((size_bytes_ + kPageBytes - 1) / kPageBytes);
  // Pages that are never written take no memory.
  generated_ = std::make_unique_for_overwrite<std::byte[]>(ready_pages_.size() * kPageBytes);
}

std::span<const std::byte> BufferData::read(uint64_t offset_bytes, uint64_t size_bytes) {
  if (offset_bytes >= size_bytes_) return {};
  size_bytes = std::min(size_bytes, size_bytes_ - offset_bytes);
  if (!given_.empty()) return std::as_bytes(std::span(given_)).subspan(offset_bytes, size_bytes);
  if (!generated_) return {};
  for (uint64_t page = offset_bytes / kPageBytes; page * kPageBytes < offset_bytes + size_bytes;
       ++page) {
    if (!ready_pages_[page]) generate(page);
  }
  return {generated_.get() + offset_bytes, size_bytes};
}

double BufferData::value_at(uint64_t index) const {
  const std::vector<double>& numbers = contents_.numbers;
  switch (contents_.pattern) {
    case Pattern::kUniform: {
      // Integers are rounded down, and the largest is to be as likely as any other.
      const double extra = *contents_.element >= Element::kU32 ? 1 : 0;
      return numbers[0] + (numbers[1] + extra - numbers[0]) * random_share(seed_, index);
    }
    case Pattern::kNormal: {  // by Box and Muller's transform
      const double radius = std::sqrt(-2 * std::log(random_share(seed_, 2 * index)));
      const double angle = 2 * std::numbers::pi * random_share(seed_, 2 * index + 1);
      return numbers[0] + numbers[1] * radius * std::cos(angle);
    }
    case Pattern::kRamp:
      return numbers[0] + numbers[1] * static_cast<double>(index);
    default:
      return numbers[index % numbers.size()];
  }
}

void BufferData::generate(uint64_t page) {
  const uint32_t element_bytes = size_bytes(*contents_.element);
  for (uint64_t at = page * kPageBytes; at < (page + 1) * kPageBytes; at += element_bytes) {
    const uint32_t bits = encode(value_at(at / element_bytes), *contents_.element);
    std::memcpy(&generated_[at], &bits, element_bytes);
  }
  ready_pages_[page] = true;
}

}  // namespace tilecast::kernel
