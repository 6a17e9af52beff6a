// Reads dates and times: ISO 8601, month-day-year with numbers or month names, and words such as
// 'today' and 'infinity'.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "types/datetime/time_zone.h"

namespace sw {

// The parts that the text had.
struct ParsedDateTime {
  // -1 or 1 for an infinity, which has no other part.
  int infinity = 0;
  std::optional<std::int64_t> date;
  std::optional<std::int64_t> time_us;
  std::optional<TimeZone> zone;
};

// `type_name` is for errors.
ParsedDateTime parse_datetime(std::string_view text, std::string_view type_name,
                              const FormatContext& context);

// 22007.
SqlError invalid_datetime(std::string_view type_name, std::string_view text);

// Removes a point and its digits, if `text` starts with them, and returns their value.
double take_fraction(std::string_view& text);

}  // namespace sw
