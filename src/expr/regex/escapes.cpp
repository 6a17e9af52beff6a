// The escapes of the advanced dialect.
#include <string_view>
#include <utility>

#include "expr/regex/lexer.h"
#include "types/conversion.h"

namespace sw::regex {
namespace {

// An escape may name any number up to this one, though no text holds most of them.
constexpr char32_t kMaxEscapedCode = 0x7FFFFFFE;
constexpr std::size_t kMaxEscapeDigits = 255;

constexpr std::pair<char32_t, char32_t> kCharacterEscapes[] = {
    {'a', '\a'}, {'b', '\b'}, {'B', '\\'}, {'e', 0x1B}, {'f', '\f'},
    {'n', '\n'}, {'r', '\r'}, {'t', '\t'}, {'v', '\v'}};
constexpr std::pair<char32_t, CharClass> kClassEscapes[] = {
    {'d', CharClass::kDigit}, {'s', CharClass::kSpace}, {'w', CharClass::kWord}};
constexpr std::pair<char32_t, Anchor> kAnchorEscapes[] = {
    {'A', Anchor::kTextStart}, {'Z', Anchor::kTextEnd},  {'m', Anchor::kWordStart},
    {'M', Anchor::kWordEnd},   {'y', Anchor::kWordEdge}, {'Y', Anchor::kNotWordEdge}};

SqlError invalid_escape() { return invalid_pattern("invalid escape"); }

// Too many digits wrap around, as they do in PostgreSQL.
std::uint32_t take_digits(std::string_view& text, int base, std::size_t max_digits) {
  std::uint32_t number = 0;
  for (; max_digits > 0 && !text.empty(); --max_digits, text.remove_prefix(1)) {
    const int digit = hex_value(text[0]);
    if (digit < 0 || digit >= base) break;
    number = number * base + digit;
  }
  return number;
}

}  // namespace

Token Lexer::read_escape_token() {
  const auto [kind, value] = read_escape();
  Token token{.kind = Token::Kind::kCharacter};
  switch (kind) {
    case Escape::Kind::kCharacter:
      return character(value);
    case Escape::Kind::kAnchor:
      return {.kind = Token::Kind::kAnchor, .anchor = static_cast<Anchor>(value)};
    case Escape::Kind::kBackReference:
      return {.kind = Token::Kind::kBackReference, .group = value};
    case Escape::Kind::kClass:
      token.set.add_class(static_cast<CharClass>(value));
      break;
    case Escape::Kind::kOutsideClass:
      token.set.add_all_outside(static_cast<CharClass>(value));
      break;
  }
  return token;
}

Lexer::Escape Lexer::read_escape() {
  if (!rest_.empty() && is_digit(rest_[0])) return read_numeric_escape();
  const char32_t code = take_escaped();
  if (code >= 0x80 || !is_in_class(code, CharClass::kAlpha)) return {.value = code};
  if (code == 'c') return {.value = take_escaped() & 0x1F};
  if (code == 'u') return {.value = read_hex(4, 4)};
  if (code == 'U') return {.value = read_hex(8, 8)};
  if (code == 'x') return {.value = read_hex(1, kMaxEscapeDigits)};
  for (const auto& [letter, meaning] : kCharacterEscapes) {
    if (code == letter) return {.value = meaning};
  }
  for (const auto& [letter, char_class] : kClassEscapes) {
    if (lower_case_of(code) != letter) continue;
    return {code == letter ? Escape::Kind::kClass : Escape::Kind::kOutsideClass,
            static_cast<std::uint32_t>(char_class)};
  }
  for (const auto& [letter, anchor] : kAnchorEscapes) {
    if (code == letter) return {Escape::Kind::kAnchor, static_cast<std::uint32_t>(anchor)};
  }
  throw invalid_escape();
}

Lexer::Escape Lexer::read_numeric_escape() {
  if (rest_[0] != '0') {
    std::string_view after = rest_;
    const std::uint32_t group = take_digits(after, 10, kMaxEscapeDigits);
    if (after.size() + 1 == rest_.size() || (group > 0 && group <= group_count_)) {
      rest_ = after;
      return {Escape::Kind::kBackReference, group};
    }
  }
  if (rest_[0] > '7') throw invalid_escape();
  // A third octal digit belongs to the escape only if the value still fits in a byte.
  return {.value = take_digits(rest_, 8, rest_[0] < '4' ? 3 : 2)};
}

char32_t Lexer::read_hex(std::size_t min_digits, std::size_t max_digits) {
  const std::size_t size_before = rest_.size();
  const char32_t code = take_digits(rest_, 16, max_digits);
  if (size_before - rest_.size() < min_digits || code > kMaxEscapedCode) throw invalid_escape();
  return code;
}

}  // namespace sw::regex
