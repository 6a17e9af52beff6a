// Reads dates and times by the rules of appendix B.1 of PostgreSQL's manual, with their fields in
// the order of DateStyle. Bad text gives 22007, a field out of range 22008, an offset out of range
// 22009, and an unknown zone 22023.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "types/datetime/time_zone.h"
#include "types/datetime/zoned_time.h"

namespace sw {

struct ParsedDateTime {
  // -1 or 1 for an infinity, which has no other part.
  int infinity = 0;
  // Not yet checked against any type's range.
  std::int64_t date = 0;
  std::int64_t time_us = 0;
  std::optional<TimeZone> zone;
};

// The text must have a date. `type_name` is for errors.
ParsedDateTime parse_datetime(std::string_view text, std::string_view type_name,
                              const FormatContext& context);

// The text must have a time. A date and a zone are checked, and then ignored.
std::int64_t parse_time_of_day(std::string_view text, const FormatContext& context);
// Without a zone it is in the session's, and without a date it takes the zone's offset of today.
ZonedTime parse_zoned_time(std::string_view text, const FormatContext& context);

}  // namespace sw
