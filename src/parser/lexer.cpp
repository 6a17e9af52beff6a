#include "parser/lexer.h"

#include <algorithm>
#include <array>

namespace sw {
namespace {

constexpr std::uint8_t kBlank = 1;
constexpr std::uint8_t kDigit = 2;
constexpr std::uint8_t kLetter = 4;
constexpr std::uint8_t kDollar = 8;
constexpr std::uint8_t kStandardOperator = 16;
constexpr std::uint8_t kOtherOperator = 32;

constexpr std::array<std::uint8_t, 256> kCharClasses = [] {
  std::array<std::uint8_t, 256> classes{};
  const auto assign = [&](std::string_view chars, std::uint8_t char_class) {
    for (const char c : chars) classes[static_cast<unsigned char>(c)] = char_class;
  };
  assign(" \t\n\r\f\v", kBlank);
  assign("0123456789", kDigit);
  assign("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_", kLetter);
  assign("$", kDollar);
  assign("+-*/<>=", kStandardOperator);
  assign("~!@#%^&|`?", kOtherOperator);
  std::fill(classes.begin() + 128, classes.end(), kLetter);
  return classes;
}();

bool has_class(char c, std::uint8_t char_class) {
  return (kCharClasses[static_cast<unsigned char>(c)] & char_class) != 0;
}

bool is_newline(char c) { return c == '\n' || c == '\r'; }

bool is_sign(char c) { return c == '+' || c == '-'; }

// The digits that may follow 0x, 0o or 0b. Empty for any other letter.
std::string_view digits_of_radix(char letter) {
  switch (fold_case(letter)) {
    case 'x':
      return "0123456789abcdefABCDEF";
    case 'o':
      return "01234567";
    case 'b':
      return "01";
    default:
      return {};
  }
}

}  // namespace

bool Token::is_word(std::string_view keyword) const {
  return kind == Kind::kWord && std::ranges::equal(text, keyword, {}, fold_case);
}

bool Token::is_any_word(std::initializer_list<std::string_view> keywords) const {
  if (kind != Kind::kWord) return false;
  return std::ranges::any_of(keywords, [&](std::string_view keyword) { return is_word(keyword); });
}

Token Lexer::next() {
  while (true) {
    skip_while(kBlank);
    const char* const begin = next_;
    if (next_ == end_) return {Token::Kind::kEnd, {end_, end_}};
    if (*next_ == '-' && peek(1) == '-') {
      skip_line();
    } else if (*next_ == '/' && peek(1) == '*') {
      if (!skip_block_comment()) return {Token::Kind::kUnterminated, {begin, end_}};
    } else {
      const Token::Kind kind = scan();
      return {kind, {begin, next_}};
    }
  }
}

std::string Lexer::reopening_of(const Token& unterminated) const {
  const std::string_view text = unterminated.text;
  if (text.starts_with('$')) return std::string(text.substr(0, text.find('$', 1) + 1));
  if (open_comments_ == 0) return std::string(text.substr(0, text.find_first_of("'\"") + 1));
  std::string comments;
  for (std::size_t i = 0; i < open_comments_; ++i) comments += "/*";
  return comments;
}

void Lexer::skip_while(std::uint8_t char_class) {
  const char* position = next_;
  while (position != end_ && has_class(*position, char_class)) ++position;
  next_ = position;
}

void Lexer::skip_line() { next_ = std::find_if(next_, end_, is_newline); }

bool Lexer::skip_digits() {
  bool saw_underscore = false;
  while (has_class(peek(), kDigit)) {
    skip_while(kDigit);
    if (peek() != '_' || !has_class(peek(1), kDigit)) break;
    saw_underscore = true;
    ++next_;
  }
  return saw_underscore;
}

bool Lexer::skip_prefixed_integer() {
  const std::string_view digits = digits_of_radix(peek(1));
  constexpr std::size_t kPrefixLength = 2;
  std::size_t length = kPrefixLength;
  while (true) {
    const std::size_t digit_at = peek(length) == '_' ? length + 1 : length;
    if (digits.find(peek(digit_at)) == std::string_view::npos) break;
    length = digit_at + 1;
  }
  if (length == kPrefixLength) return false;
  next_ += length;
  return true;
}

bool Lexer::skip_block_comment() {
  while (next_ != end_) {
    if (peek() == '/' && peek(1) == '*') {
      next_ += 2;
      ++open_comments_;
    } else if (peek() == '*' && peek(1) == '/') {
      next_ += 2;
      if (--open_comments_ == 0) return true;
    } else {
      ++next_;
    }
  }
  return false;
}

bool Lexer::skip_quoted(char quote, bool backslash_escapes) {
  ++next_;
  while (next_ != end_) {
    const char c = *next_++;
    if (c == quote) {
      if (peek() != quote) return true;
      ++next_;
    } else if (c == '\\' && backslash_escapes && next_ != end_) {
      ++next_;
    }
  }
  return false;
}

// A string goes on if only blanks and line comments, with a newline, precede another quote.
bool Lexer::skip_to_continuation() {
  const char* const start = next_;
  bool saw_newline = false;
  while (true) {
    if (has_class(peek(), kBlank)) {
      saw_newline |= is_newline(*next_++);
    } else if (peek() == '-' && peek(1) == '-') {
      skip_line();
    } else {
      break;
    }
  }
  if (saw_newline && peek() == '\'') return true;
  next_ = start;
  return false;
}

Token::Kind Lexer::scan() {
  const char c = *next_;
  if (has_class(c, kLetter)) return scan_word();
  if (has_class(c, kDigit) || (c == '.' && has_class(peek(1), kDigit))) return scan_number();
  if (has_class(c, kStandardOperator | kOtherOperator)) return scan_operator();
  if (c == '\'') return scan_string(/*backslash_escapes=*/false);
  if (c == '$') return scan_dollar();
  if (c == '"') return scan_quoted_name();
  const bool doubled = ((c == ':' || c == '.') && peek(1) == c) || (c == ':' && peek(1) == '=');
  next_ += doubled ? 2 : 1;
  return Token::Kind::kPunctuation;
}

Token::Kind Lexer::scan_word() {
  const char first = fold_case(*next_);
  std::size_t prefix_length = 0;
  if (peek(1) == '\'' && (first == 'e' || first == 'b' || first == 'x' || first == 'n')) {
    prefix_length = 1;
  } else if (first == 'u' && peek(1) == '&' && peek(2) == '\'') {
    prefix_length = 2;
  } else if (first == 'u' && peek(1) == '&' && peek(2) == '"') {
    next_ += 2;
    return scan_quoted_name();
  } else {
    skip_while(kLetter | kDigit | kDollar);
    return Token::Kind::kWord;
  }
  next_ += prefix_length;
  const Token::Kind kind = scan_string(/*backslash_escapes=*/first == 'e');
  if (kind == Token::Kind::kUnterminated) return kind;
  return first == 'b' || first == 'x' ? Token::Kind::kBitString : Token::Kind::kOtherString;
}

Token::Kind Lexer::scan_number() {
  if (*next_ == '0' && skip_prefixed_integer()) {
    return unless_run_into_word(Token::Kind::kOtherNumber);
  }
  bool has_underscore = skip_digits();
  if (peek() == '.' && peek(1) != '.') {
    ++next_;
    has_underscore |= skip_digits();
  }
  if (fold_case(peek()) == 'e' && (is_sign(peek(1)) || has_class(peek(1), kDigit))) {
    next_ += is_sign(peek(1)) ? 2 : 1;
    if (!has_class(peek(), kDigit)) return Token::Kind::kMalformed;
    has_underscore |= skip_digits();
  }
  return unless_run_into_word(has_underscore ? Token::Kind::kOtherNumber
                                             : Token::Kind::kPlainNumber);
}

Token::Kind Lexer::unless_run_into_word(Token::Kind kind) {
  if (!has_class(peek(), kLetter | kDigit)) return kind;
  skip_while(kLetter | kDigit | kDollar);
  return Token::Kind::kMalformed;
}

Token::Kind Lexer::scan_quoted_name() {
  const bool closed = skip_quoted('"', /*backslash_escapes=*/false);
  return closed ? Token::Kind::kQuotedName : Token::Kind::kUnterminated;
}

Token::Kind Lexer::scan_string(bool backslash_escapes) {
  Token::Kind kind = Token::Kind::kPlainString;
  while (skip_quoted('\'', backslash_escapes)) {
    if (!skip_to_continuation()) return kind;
    kind = Token::Kind::kOtherString;
  }
  return Token::Kind::kUnterminated;
}

Token::Kind Lexer::scan_dollar() {
  const char* const begin = next_++;
  if (has_class(peek(), kDigit)) {
    skip_while(kDigit);
    return unless_run_into_word(Token::Kind::kParameter);
  }
  skip_while(kLetter | kDigit);
  if (peek() != '$') {
    next_ = begin + 1;
    return Token::Kind::kPunctuation;
  }
  ++next_;

  const std::string_view delimiter(begin, next_);
  const std::size_t length = std::string_view(next_, end_).find(delimiter);
  if (length == std::string_view::npos) {
    next_ = end_;
    return Token::Kind::kUnterminated;
  }
  next_ += length + delimiter.size();
  return Token::Kind::kOtherString;
}

Token::Kind Lexer::scan_operator() {
  // One this long is refused. Stopping here keeps `+-+-...` from taking quadratic time.
  constexpr std::ptrdiff_t kMaxOperatorLength = 64;
  const char* const begin = next_;
  bool is_standard = true;
  do {
    is_standard &= has_class(*next_++, kStandardOperator);
    if ((peek() == '-' && peek(1) == '-') || (peek() == '/' && peek(1) == '*')) break;
  } while (has_class(peek(), kStandardOperator | kOtherOperator) &&
           next_ - begin < kMaxOperatorLength);

  // `a=-1` is a comparison with a negative number, but `?-` is one operator.
  while (is_standard && next_ - begin > 1 && is_sign(next_[-1])) --next_;
  return next_ - begin < kMaxOperatorLength ? Token::Kind::kOperator : Token::Kind::kMalformed;
}

}  // namespace sw
