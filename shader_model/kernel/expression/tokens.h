// The words of a skeleton, or of an expression in an operation.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tilecast::kernel {

struct Position {
  uint32_t line = 1;
  uint32_t column = 1;
};

// Throws InputError as "ORIGIN:LINE:COLUMN: cause", or "ORIGIN: cause" where the line is zero.
[[noreturn]] void refuse_at(std::string_view origin, Position position, std::string_view cause);

enum class TokenKind : uint8_t { kName, kInteger, kReal, kSymbol, kEnd };

struct Token {
  TokenKind kind = TokenKind::kEnd;
  std::string text;
  double number = 0;
  Position position;
};

// Comments start with # or //. All methods throw InputError with the place.
class Tokens {
 public:
  // `origin` names the text in messages, which have no line or column if `first_line` is zero.
  Tokens(std::string_view text, std::string origin, uint32_t first_line = 1);

  const std::string& origin() const { return origin_; }
  const Token& peek() const { return tokens_[next_]; }
  const Token& take();
  bool accept(std::string_view text);
  void expect(std::string_view text);
  const Token& expect_name();

  // "expected WHAT, found ..." at the next token.
  [[noreturn]] void refuse_next(std::string_view expected) const;

 private:
  Token scan(std::string_view rest, Position position) const;

  std::string origin_;
  std::vector<Token> tokens_;
  size_t next_ = 0;
};

}  // namespace tilecast::kernel
