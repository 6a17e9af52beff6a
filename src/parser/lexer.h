// Finds the boundaries of tokens by PostgreSQL's rules, for the parser and for the jobs that cannot
// afford it or must come before it. It skips blanks and comments, never throws, and goes on after a
// malformed token. token_value.h says what a token stands for.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

namespace sw {

// Only ASCII letters fold, as in PostgreSQL.
constexpr char fold_case(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

struct Token {
  enum class Kind : std::uint8_t {
    kEnd,
    // A keyword or an unquoted identifier.
    kWord,
    // "..." or U&"...".
    kQuotedName,
    kPlainNumber,
    // 1_000, 0x1F, 0o17 or 0b101.
    kOtherNumber,
    // One '...' with no prefix.
    kPlainString,
    // E'...', U&'...', $$...$$, a string continued on another line, and the like.
    kOtherString,
    // B'...' or X'...'.
    kBitString,
    kParameter,
    kOperator,
    // `::`, `:=`, `..`, or any single character that is none of the above.
    kPunctuation,
    // A number or a parameter run into a word, or an operator that is too long.
    kMalformed,
    // A quotation or a comment within which the text ends.
    kUnterminated,
  };

  Kind kind = Kind::kEnd;
  std::string_view text;

  bool is(char symbol) const { return text.size() == 1 && text[0] == symbol; }
  bool is_number() const { return kind == Kind::kPlainNumber || kind == Kind::kOtherNumber; }
  bool is_string() const { return kind == Kind::kPlainString || kind == Kind::kOtherString; }
  bool is_faulty() const { return kind == Kind::kMalformed || kind == Kind::kUnterminated; }
  // Keywords are given in lower case.
  bool is_word(std::string_view keyword) const;
  bool is_any_word(std::initializer_list<std::string_view> keywords) const;
};

class Lexer {
 public:
  explicit Lexer(std::string_view text) : next_(text.data()), end_(text.data() + text.size()) {}

  Token next();

  // For text that arrives in parts. Put before the next part, this reopens what `unterminated`, the
  // latest token, left open.
  std::string reopening_of(const Token& unterminated) const;

 private:
  char peek(std::size_t ahead = 0) const {
    return ahead < static_cast<std::size_t>(end_ - next_) ? next_[ahead] : '\0';
  }
  void skip_while(std::uint8_t char_class);
  void skip_line();
  // Returns whether there were underscores between the digits.
  bool skip_digits();
  // Returns false, and stays, unless an integer such as 0x1F starts here.
  bool skip_prefixed_integer();
  // These return false if the text ends first.
  bool skip_block_comment();
  bool skip_quoted(char quote, bool backslash_escapes);
  bool skip_to_continuation();

  Token::Kind scan();
  Token::Kind scan_word();
  Token::Kind scan_number();
  Token::Kind unless_run_into_word(Token::Kind kind);
  Token::Kind scan_quoted_name();
  Token::Kind scan_string(bool backslash_escapes);
  Token::Kind scan_dollar();
  Token::Kind scan_operator();

  const char* next_;
  const char* end_;
  std::size_t open_comments_ = 0;
};

}  // namespace sw
