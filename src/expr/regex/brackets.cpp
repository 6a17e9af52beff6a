// Bracket expressions, such as [^a-z[:digit:][.hyphen.]].
#include <optional>
#include <string_view>
#include <utility>

#include "expr/regex/lexer.h"
#include "types/utf8.h"

namespace sw::regex {
namespace {

// POSIX's names for the characters of its portable and control character sets.
// clang-format off
constexpr std::pair<std::string_view, char32_t> kCharacterNames[] = {
    {"NUL", 0}, {"SOH", 1}, {"STX", 2}, {"ETX", 3}, {"EOT", 4}, {"ENQ", 5}, {"ACK", 6}, {"BEL", 7},
    {"BS", 8}, {"HT", 9}, {"LF", 10}, {"VT", 11}, {"FF", 12}, {"CR", 13}, {"SO", 14}, {"SI", 15},
    {"DLE", 16}, {"DC1", 17}, {"DC2", 18}, {"DC3", 19}, {"DC4", 20}, {"NAK", 21}, {"SYN", 22},
    {"ETB", 23}, {"CAN", 24}, {"EM", 25}, {"SUB", 26}, {"ESC", 27}, {"FS", 28}, {"GS", 29},
    {"RS", 30}, {"US", 31}, {"IS4", 28}, {"IS3", 29}, {"IS2", 30}, {"IS1", 31}, {"DEL", 127},

    {"alert", '\a'}, {"backspace", '\b'}, {"carriage-return", '\r'}, {"form-feed", '\f'},
    {"newline", '\n'}, {"space", ' '}, {"tab", '\t'}, {"vertical-tab", '\v'},

    {"zero", '0'}, {"one", '1'}, {"two", '2'}, {"three", '3'}, {"four", '4'}, {"five", '5'},
    {"six", '6'}, {"seven", '7'}, {"eight", '8'}, {"nine", '9'},

    {"ampersand", '&'}, {"apostrophe", '\''}, {"asterisk", '*'}, {"backslash", '\\'},
    {"circumflex", '^'}, {"circumflex-accent", '^'}, {"colon", ':'}, {"comma", ','},
    {"commercial-at", '@'}, {"dollar-sign", '$'}, {"equals-sign", '='}, {"exclamation-mark", '!'},
    {"full-stop", '.'}, {"grave-accent", '`'}, {"greater-than-sign", '>'}, {"hyphen", '-'},
    {"hyphen-minus", '-'}, {"left-brace", '{'}, {"left-curly-bracket", '{'},
    {"left-parenthesis", '('}, {"left-square-bracket", '['}, {"less-than-sign", '<'},
    {"low-line", '_'}, {"number-sign", '#'}, {"percent-sign", '%'}, {"period", '.'},
    {"plus-sign", '+'}, {"question-mark", '?'}, {"quotation-mark", '"'}, {"reverse-solidus", '\\'},
    {"right-brace", '}'}, {"right-curly-bracket", '}'}, {"right-parenthesis", ')'},
    {"right-square-bracket", ']'}, {"semicolon", ';'}, {"slash", '/'}, {"solidus", '/'},
    {"tilde", '~'}, {"underscore", '_'}, {"vertical-line", '|'}};
// clang-format on

char32_t collating_element(std::string_view name) {
  if (utf8_length(name) == 1) return take_code_point(name);
  for (const auto& [known, code] : kCharacterNames) {
    if (known == name) return code;
  }
  throw invalid_pattern("invalid collating element");
}

SqlError unclosed_bracket() { return invalid_pattern("brackets [] not balanced"); }
SqlError invalid_char_range() { return invalid_pattern("invalid character range"); }

}  // namespace

CharSet Lexer::read_bracket() {
  CharSet set;
  const bool is_negated = take("^");
  read_bracket_item(true, set);
  while (!take("]")) read_bracket_item(false, set);
  if (is_negated) negate(set);
  return set;
}

void Lexer::read_bracket_item(bool is_first, CharSet& set) {
  if (interrupt_ != nullptr) interrupt_->check();
  if (!is_first && is_at_range_dash()) throw invalid_char_range();
  // A collating element is a range of one, so unlike a bare character it always matches itself.
  const bool is_collating_element = rest_.starts_with("[.");
  const std::optional<char32_t> first = read_bracket_element(set);
  if (!first) return;

  std::optional<char32_t> last = first;
  if (is_at_range_dash()) {
    take("-");
    last = read_bracket_element(set);
    if (!last || *last < *first) throw invalid_char_range();
  } else if (!is_collating_element) {
    add_character(*first, set);
    return;
  }
  set.add_range(*first, *last);
  if (options_.ignores_case) set.add_cases_of(*first, *last);
}

// Returns a character that may bound a range. Anything else goes straight into the set.
std::optional<char32_t> Lexer::read_bracket_element(CharSet& set) {
  if (rest_.empty()) throw unclosed_bracket();
  if (take("[.")) return collating_element(read_bracket_name(".]"));
  if (take("[=")) {
    add_character(collating_element(read_bracket_name("=]")), set);
  } else if (take("[:")) {
    const std::optional<CharClass> named = find_char_class(read_bracket_name(":]"));
    if (!named) throw invalid_pattern("invalid character class");
    const bool is_one_case = named == CharClass::kLower || named == CharClass::kUpper;
    set.add_class(is_one_case && options_.ignores_case ? CharClass::kAlpha : *named);
  } else if (is_advanced() && take("\\")) {
    const auto [kind, value] = read_escape();
    if (kind == Escape::Kind::kCharacter) return value;
    if (kind == Escape::Kind::kClass) {
      set.add_class(static_cast<CharClass>(value));
    } else if (kind == Escape::Kind::kOutsideClass) {
      set.add_all_outside(static_cast<CharClass>(value));
    } else {
      throw invalid_pattern("a constraint or back reference cannot stand in brackets");
    }
  } else {
    return take_code_point(rest_);
  }
  return std::nullopt;
}

std::string_view Lexer::read_bracket_name(std::string_view closing) {
  const std::size_t size = rest_.find(closing);
  if (size == std::string_view::npos) throw unclosed_bracket();
  const std::string_view name = rest_.substr(0, size);
  rest_.remove_prefix(size + closing.size());
  return name;
}

bool Lexer::is_at_range_dash() const { return rest_.starts_with('-') && !rest_.starts_with("-]"); }

}  // namespace sw::regex
