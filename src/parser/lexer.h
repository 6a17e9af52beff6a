// Finds the boundaries of tokens by PostgreSQL 15's rules, for the jobs that cannot afford the
// grammar or must come before it. It allocates nothing, and skips blanks and comments.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>

namespace sw {

struct Token {
  enum class Kind : std::uint8_t {
    kEnd,
    // A keyword or an unquoted identifier.
    kWord,
    kQuotedName,
    kNumber,
    // One '...' with no prefix.
    kPlainString,
    // E'...', B'...', $$...$$, a string continued on another line, and the like.
    kOtherString,
    kParameter,
    kOperator,
    // `::`, `..`, or any single character that is none of the above.
    kPunctuation,
    // Something unterminated, or a number run into a word. The grammar stops here with an error.
    kMalformed,
  };

  Kind kind = Kind::kEnd;
  std::string_view text;

  bool is(char symbol) const { return text.size() == 1 && text[0] == symbol; }
  // Keywords are given in lower case.
  bool is_word(std::string_view keyword) const;
  bool is_any_word(std::initializer_list<std::string_view> keywords) const;
};

class Lexer {
 public:
  explicit Lexer(std::string_view text) : next_(text.data()), end_(text.data() + text.size()) {}

  Token next();

 private:
  char peek(std::size_t ahead = 0) const {
    return ahead < static_cast<std::size_t>(end_ - next_) ? next_[ahead] : '\0';
  }
  void skip_while(std::uint8_t char_class);
  void skip_line();
  // These return false if the text ends first.
  bool skip_blanks();
  bool skip_block_comment();
  bool skip_quoted(char quote, bool backslash_escapes);
  bool skip_to_continuation();

  Token::Kind scan();
  Token::Kind scan_word();
  Token::Kind scan_number();
  Token::Kind scan_string(bool backslash_escapes);
  Token::Kind scan_dollar();
  Token::Kind scan_operator();

  const char* next_;
  const char* end_;
};

}  // namespace sw
