// The dates and times that a jsonpath's datetime() makes of strings.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "types/type.h"

namespace sw {

// The parts that it has decide its type: date, time or timestamp, the last two with a zone or not.
struct PathDatetime {
  // By a template, which the text must fit exactly. These throw 22007 and the like.
  static PathDatetime parse(std::string_view text, std::string_view pattern);
  // In whichever form of ISO 8601 it has.
  static std::optional<PathDatetime> parse_iso(std::string_view text);

  std::string_view type_name() const;
  std::string text() const;

  std::optional<std::int64_t> date;
  std::optional<std::int64_t> time_us;
  std::optional<std::int64_t> offset_s;
};

// Nullopt if only one has a date. If only one has a zone, the other is in the session's. That takes
// a context, so that the immutable functions, which give none, throw 0A000.
std::optional<int> compare_path_datetimes(const PathDatetime& left, const PathDatetime& right,
                                          const FormatContext* zone_context);

}  // namespace sw
