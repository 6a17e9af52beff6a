#include "types/json/json_path_lexer.h"

#include <charconv>

#include "types/conversion.h"
#include "types/utf8.h"

namespace sw {
namespace {

bool is_path_word_character(char c) {
  constexpr std::string_view kOthers = "?%$.[]{}()|&!=<>@#,*:-+/\\\" \t\n\r\f";
  return kOthers.find(c) == std::string_view::npos;
}

void skip_path_blanks(std::string_view& rest) {
  for (skip_spaces(rest); rest.starts_with("/*"); skip_spaces(rest)) {
    const std::size_t end = rest.find("*/", 2);
    if (end == std::string_view::npos)
      throw json_path_syntax_error("", "unexpected end of comment");
    rest.remove_prefix(end + 2);
  }
}

// xNN, uNNNN or u{N...}, which follows a backslash.
char32_t take_path_code(std::string_view& rest) {
  const std::string_view start = rest;
  const bool is_byte = take_char(rest, 'x');
  const bool has_braces = !is_byte && take_char(rest, 'u') && take_char(rest, '{');
  const std::size_t width = has_braces ? 6 : (is_byte ? 2 : 4);
  const std::string_view window = rest.substr(0, width);
  std::uint32_t code = 0;
  const auto size = static_cast<std::size_t>(
      std::from_chars(window.begin(), window.end(), code, 16).ptr - window.begin());
  rest.remove_prefix(size);
  if (has_braces ? size == 0 || !take_char(rest, '}') : size != width) {
    throw json_path_syntax_error(
        start.substr(0, start.size() - rest.size()),
        is_byte ? "invalid hexadecimal character sequence" : "invalid Unicode escape sequence");
  }
  return code;
}

char32_t take_path_code_point(std::string_view& rest) {
  char32_t code = take_path_code(rest);
  if (code >= 0xD800 && code <= 0xDFFF) {
    const bool has_second = code < 0xDC00 && rest.starts_with("\\u") && take_char(rest, '\\');
    const char32_t second = has_second ? take_path_code(rest) : 0;
    if (second < 0xDC00 || second > 0xDFFF) {
      throw SqlError(SqlState::kInvalidTextRepresentation, "invalid input syntax for type jsonpath")
          .detail("A Unicode high surrogate must be followed by a low one.");
    }
    code = 0x10000 + ((code & 0x3FF) << 10) + (second & 0x3FF);
  }
  if (code > 0x10FFFF) throw SqlError(SqlState::kSyntaxError, "invalid Unicode code point");
  if (code == 0) {
    throw SqlError(SqlState::kUntranslatableCharacter, "unsupported Unicode escape sequence")
        .detail("\\u0000 cannot be converted to text.");
  }
  return code;
}

// What follows a backslash.
void take_path_escape(std::string_view& rest, std::string& out) {
  if (rest.empty()) throw json_path_syntax_error("\\", "unexpected end after backslash");
  if (rest[0] == 'x' || rest[0] == 'u') return append_code_point(take_path_code_point(rest), out);
  const std::size_t control = std::string_view("bfnrtv").find(rest[0]);
  out.push_back(control == std::string_view::npos ? rest[0] : "\b\f\n\r\t\v"[control]);
  rest.remove_prefix(1);
}

std::string take_path_characters(std::string_view& rest, bool (*is_plain)(char)) {
  std::string value(take_while(rest, is_plain));
  while (take_char(rest, '\\')) {
    take_path_escape(rest, value);
    value += take_while(rest, is_plain);
  }
  return value;
}

// What follows the opening quote.
std::string take_path_string(std::string_view& rest) {
  std::string value = take_path_characters(rest, [](char c) { return c != '"' && c != '\\'; });
  if (!take_char(rest, '"')) throw json_path_syntax_error("", "unexpected end of quoted string");
  return value;
}

// As in JavaScript: 1, 1., .5 and 1.5e-3, but not 01.
std::string_view take_path_number(std::string_view& rest) {
  const std::string_view start = rest;
  const auto taken = [&] { return start.substr(0, start.size() - rest.size()); };
  if (!take_char(rest, '0')) take_while(rest, is_digit);
  if (take_char(rest, '.')) take_while(rest, is_digit);
  bool is_valid = true;
  if (take_char(rest, 'e') || take_char(rest, 'E')) {
    take_minus(rest);
    is_valid = !take_while(rest, is_digit).empty();
  }
  if (!take_while(rest, is_path_word_character).empty() || !is_valid) {
    throw json_path_syntax_error(taken(), "trailing junk after numeric literal");
  }
  return taken();
}

std::string_view take_path_symbol(std::string_view& rest) {
  std::size_t size = 1;
  for (const std::string_view pair : {"&&", "||", "**", "<=", ">=", "==", "!=", "<>"}) {
    if (rest.starts_with(pair)) size = 2;
  }
  const std::string_view symbol = rest.substr(0, size);
  rest.remove_prefix(size);
  return symbol == "<>" ? "!=" : symbol;
}

JsonPathToken take_path_token_value(std::string_view& rest) {
  using enum JsonPathToken::Kind;
  if (rest.empty()) return {};
  const char first = rest[0];
  const char second = rest.size() > 1 ? rest[1] : ' ';
  if (is_digit(first) || (first == '.' && is_digit(second))) {
    return {kNumber, std::string(take_path_number(rest))};
  }
  if (take_char(rest, '"')) return {kString, take_path_string(rest)};
  if (first == '$' && (second == '"' || is_path_word_character(second))) {
    rest.remove_prefix(1);
    if (take_char(rest, '"')) return {kVariable, take_path_string(rest)};
    return {kVariable, std::string(take_while(rest, is_path_word_character))};
  }
  if (first == '\\' || is_path_word_character(first)) {
    return {kWord, take_path_characters(rest, is_path_word_character)};
  }
  return {kSymbol, std::string(take_path_symbol(rest))};
}

}  // namespace

JsonPathToken take_json_path_token(std::string_view& rest) {
  skip_path_blanks(rest);
  const std::string_view start = rest;
  JsonPathToken token = take_path_token_value(rest);
  token.text = start.substr(0, start.size() - rest.size());
  return token;
}

SqlError json_path_syntax_error(std::string_view near, std::string_view problem) {
  return {SqlState::kSyntaxError,
          near.empty() ? fmt::format("{} at end of jsonpath input", problem)
                       : fmt::format("{} at or near \"{}\" of jsonpath input", problem, near)};
}

}  // namespace sw
