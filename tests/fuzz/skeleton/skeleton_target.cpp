// A skeleton parsed, analysed and written as GLSL in a few of its layouts.

#include <cctype>
#include <string>
#include <string_view>

#include "base/files.h"
#include "shader_model/skeleton/search/layouts.h"
#include "tests/fuzz/common/pricing.h"
#include "tests/fuzz/common/seed_files.h"
#include "tests/fuzz/common/target.h"

namespace tilecast::fuzz {
namespace {

constexpr int kLayoutsOfANest = 3;
constexpr std::string_view kOperators = "+-*/%";

// What the seeds have too little of.
constexpr std::string_view kRareWords[] = {
    "-",     "*",     "/",         "%",          "(",   ")",     "0.5",    "1e30",
    "1e308", "65536", "268435456", "2147483647", "-1",  "0",     "1",      "4294967296",
    "int",   "float", "min",       "max",        "pow", "clamp", "normal", "parallel"};

std::string_view text_of(ByteSpan bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

std::vector<Bytes> skeleton_seeds() {
  std::vector<Bytes> seeds;
  for (const auto& path : seed_files({".skel"})) seeds.push_back(bytes_of(read_file(path)));
  return seeds;
}

// Into lines, or else into names, numbers and single characters.
std::vector<std::string> split_text(std::string_view text, bool into_lines) {
  const auto in_word = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_';
  };
  std::vector<std::string> pieces(1);
  for (size_t i = 0; i < text.size(); ++i) {
    const bool ends =
        i != 0 && (into_lines ? text[i - 1] == '\n'
                              : text[i] != ' ' && !(in_word(text[i - 1]) && in_word(text[i])));
    if (ends) pieces.emplace_back();
    pieces.back() += text[i];
  }
  return pieces;
}

Bytes mutate_skeleton(ByteSpan input, Random& random) {
  const bool by_lines = random.one_in(4);
  std::vector<std::string> pieces = split_text(text_of(input), by_lines);
  if (by_lines || random.one_in(6)) {
    change_list(pieces, random);
  } else {
    std::string& piece = random.pick(pieces);
    const std::string words[] = {random.pick(pieces), std::string(random.pick(kRareWords)),
                                 std::to_string(changed_integer(0, random))};
    const std::string& word = random.pick(words);
    piece = random.one_in(2) ? word + ' ' : piece + random.pick(kOperators) + word + ' ';
  }
  std::string text;
  for (const std::string& piece : pieces) text += piece;
  return bytes_of(text);
}

void run_skeleton(ByteSpan input) {
  const skeleton::Skeleton parsed = skeleton::parse_skeleton(text_of(input), "input");
  for (const skeleton::ArrayTransfer& transfer : find_transfers(parsed)) {
    expect_amount(transfer.upload_bytes, "an upload");
    expect_amount(transfer.read_back_bytes, "a read-back");
  }
  Random random(input.size());
  for (const skeleton::Nest& nest : parsed.nests) {
    const std::vector<skeleton::ArrayUse> uses = find_uses(parsed, nest);
    const std::vector<skeleton::Layout> layouts = all_layouts(nest);
    for (int i = 0; i < kLayoutsOfANest; ++i) {
      skeleton::emit_kernel({parsed, nest, uses, random.pick(layouts), /*shortened=*/i == 0});
    }
  }
}

}  // namespace

const Target kSkeletonTarget{skeleton_seeds, mutate_skeleton, run_skeleton};

}  // namespace tilecast::fuzz
