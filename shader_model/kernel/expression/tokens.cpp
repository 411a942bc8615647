#include "shader_model/kernel/expression/tokens.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "base/error.h"
#include "base/words.h"

namespace tilecast::kernel {
namespace {

constexpr size_t kMaxTokens = 20000;
constexpr std::string_view kPairs[] = {"..", "+=", "-=", "*=", "<=", ">=", "==", "!=", "&&", "||"};
constexpr std::string_view kSingles = "+-*/%<>=()[]{},;?:";

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool is_in_name(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

// With any letters that follow, so that they are refused with it.
size_t number_length(std::string_view text) {
  size_t length = 1;
  for (; length < text.size() && !text.substr(length).starts_with(".."); ++length) {
    const char letter = text[length];
    const bool signs_exponent = (letter == '-' || letter == '+') && text[length - 1] == 'e';
    if (!is_in_name(letter) && letter != '.' && !signs_exponent) break;
  }
  return length;
}

}  // namespace

void refuse_at(std::string_view origin, Position position, std::string_view cause) {
  if (position.line == 0) throw InputError(fmt::format("{}: {}", origin, cause));
  throw InputError(fmt::format("{}:{}:{}: {}", origin, position.line, position.column, cause));
}

Tokens::Tokens(std::string_view text, std::string origin, uint32_t first_line)
    : origin_(std::move(origin)) {
  Position position{.line = first_line};
  while (!text.empty()) {
    size_t length = 1;
    if (text[0] == '\n') {
      position = {position.line + 1, 0};
    } else if (text[0] == '#' || text.starts_with("//")) {
      length = std::min(text.find('\n'), text.size());
    } else if (std::isspace(static_cast<unsigned char>(text[0])) == 0) {
      if (tokens_.size() == kMaxTokens) refuse_at(origin_, position, "more than 20000 words");
      length = tokens_.emplace_back(scan(text, position)).text.size();
    }
    position.column += length;
    text.remove_prefix(length);
  }
  tokens_.push_back({.position = position});
}

Token Tokens::scan(std::string_view rest, Position position) const {
  if (is_digit(rest[0])) {
    const std::string text(rest.substr(0, number_length(rest)));
    const bool real = text.find_first_of(".eE") != std::string::npos;
    const bool suffixed = real && text.ends_with('f');
    const std::optional<double> number = parse_number(text.substr(0, text.size() - suffixed));
    if (!number) refuse_at(origin_, position, fmt::format("'{}' is not a number", text));
    return {real ? TokenKind::kReal : TokenKind::kInteger, text, *number, position};
  }
  if (is_in_name(rest[0])) {
    return {TokenKind::kName, std::string(rest.begin(), std::ranges::find_if_not(rest, is_in_name)),
            0, position};
  }
  const bool is_pair = std::ranges::count(kPairs, rest.substr(0, 2)) > 0;
  if (!is_pair && kSingles.find(rest[0]) == std::string_view::npos) {
    const auto code = static_cast<unsigned char>(rest[0]);
    refuse_at(origin_, position,
              std::isprint(code) != 0 ? fmt::format("unexpected '{}'", rest[0])
                                      : fmt::format("unexpected byte 0x{:02X}", code));
  }
  return {TokenKind::kSymbol, std::string(rest.substr(0, is_pair ? 2 : 1)), 0, position};
}

const Token& Tokens::take() { return peek().kind == TokenKind::kEnd ? peek() : tokens_[next_++]; }

bool Tokens::accept(std::string_view text) {
  if (peek().text != text) return false;
  take();
  return true;
}

void Tokens::expect(std::string_view text) {
  if (!accept(text)) refuse_next(fmt::format("'{}'", text));
}

const Token& Tokens::expect_name() {
  if (peek().kind != TokenKind::kName) refuse_next("a name");
  return take();
}

void Tokens::refuse_next(std::string_view expected) const {
  const std::string found =
      peek().kind == TokenKind::kEnd ? "the end" : fmt::format("'{}'", peek().text);
  refuse_at(origin_, peek().position, fmt::format("expected {}, found {}", expected, found));
}

}  // namespace tilecast::kernel
