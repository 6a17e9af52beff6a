// How a pattern is to be read: chosen by a function's flags, and then by the pattern's own prefix.
#pragma once

#include <cstdint>
#include <string_view>

#include "base/sql_error.h"

namespace sw::regex {

enum class Dialect : std::uint8_t { kAdvanced, kExtended, kBasic, kLiteral };

struct Options {
  Dialect dialect = Dialect::kAdvanced;
  bool ignores_case = false;
  // White space and comments in the pattern are skipped.
  bool is_expanded = false;
  // A dot or a negated bracket does not match a newline.
  bool stops_at_newline = false;
  // ^ and $ also match beside a newline.
  bool anchors_at_newline = false;

  // False if the letter names no option.
  bool apply(char letter);
  // Removes a director such as ***= and options such as (?i) from the front, and obeys them.
  void take_prefix(std::string_view& pattern);

  bool operator==(const Options&) const = default;
};

// 2201B.
SqlError invalid_pattern(std::string_view reason);

}  // namespace sw::regex
