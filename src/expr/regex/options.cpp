#include "expr/regex/options.h"

#include <fmt/core.h>

#include "expr/regex/char_set.h"
#include "types/conversion.h"
#include "types/utf8.h"

namespace sw::regex {
namespace {

constexpr SqlState kInvalidRegularExpression = sql_state("2201B");

bool starts_with_options(std::string_view pattern) {
  if (pattern.size() < 3 || !pattern.starts_with("(?")) return false;
  pattern.remove_prefix(2);
  return is_in_class(take_code_point(pattern), CharClass::kAlpha);
}

}  // namespace

bool Options::apply(char letter) {
  switch (letter) {
    case 'b':
      dialect = Dialect::kBasic;
      return true;
    case 'e':
      dialect = Dialect::kExtended;
      return true;
    case 'q':
      dialect = Dialect::kLiteral;
      return true;
    case 'c':
    case 'i':
      ignores_case = letter == 'i';
      return true;
    case 't':
    case 'x':
      is_expanded = letter == 'x';
      return true;
    case 'm':
    case 'n':
    case 'p':
    case 's':
    case 'w':
      stops_at_newline = letter != 's' && letter != 'w';
      anchors_at_newline = letter != 's' && letter != 'p';
      return true;
    default:
      return false;
  }
}

void Options::take_prefix(std::string_view& pattern) {
  if (dialect == Dialect::kLiteral) {
    if (!is_expanded && !stops_at_newline && !anchors_at_newline) return;
    throw invalid_pattern("flag q does not go with x, or with a flag for newlines");
  }
  if (pattern.size() > 3 && pattern.starts_with("***")) {
    if (pattern[3] != '=' && pattern[3] != ':') throw invalid_pattern("unknown director");
    dialect = pattern[3] == '=' ? Dialect::kLiteral : Dialect::kAdvanced;
    pattern.remove_prefix(4);
  }
  if (dialect != Dialect::kAdvanced || !starts_with_options(pattern)) return;
  for (pattern.remove_prefix(2); !take_char(pattern, ')'); pattern.remove_prefix(1)) {
    if (pattern.empty() || !apply(pattern[0])) throw invalid_pattern("invalid embedded option");
  }
}

SqlError invalid_pattern(std::string_view reason) {
  return {kInvalidRegularExpression, fmt::format("invalid regular expression: {}", reason)};
}

}  // namespace sw::regex
