// What to_date() and to_timestamp() have found in their text, and the moment that it adds up to.
// As in PostgreSQL, a field that is zero counts as not given.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "types/datetime/time_zone.h"

namespace sw {

struct ScannedDate {
  struct Moment {
    std::int64_t date = 0;
    std::int64_t time_us = 0;
    std::optional<TimeZone> zone;
  };

  // Throws if a field is out of range. `text` is for the message.
  Moment resolve(std::string_view text) const;

  // Whether the year, the week and the day of the year are those of ISO 8601's weeks.
  bool is_iso = false;
  std::int64_t century = 0;
  std::int64_t year = 0;
  // Whether the year's pattern had fewer than three digits, so that a century can complete it.
  bool is_year_short = false;
  std::int64_t is_bc = 0;
  std::int64_t month = 0;
  std::int64_t week_of_year = 0;
  std::int64_t week_of_month = 0;
  std::int64_t day_of_year = 0;
  std::int64_t day = 0;
  // Sunday is 1.
  std::int64_t weekday = 0;
  std::int64_t julian_day = 0;

  bool is_twelve_hour = false;
  std::int64_t is_pm = 0;
  std::int64_t hour = 0;
  std::int64_t minute = 0;
  std::int64_t second = 0;
  std::int64_t second_of_day = 0;
  std::int64_t millisecond = 0;
  std::int64_t microsecond = 0;
  // The digits of a second to keep.
  int precision = 6;

  // Zero if there is no zone.
  int zone_sign = 0;
  std::int64_t zone_hour = 0;
  std::int64_t zone_minute = 0;
};

// By the rules of SQL's standard: the text must have every part of the template, and no more.
ScannedDate scan_date_strictly(std::string_view text, std::string_view pattern);

}  // namespace sw
