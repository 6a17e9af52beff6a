// The proleptic Gregorian calendar. Dates count days, and timestamps microseconds, from
// 2000-01-01. The smallest and the largest of each stand for the infinities. Year 0 is 1 BC.
#pragma once

#include <cstdint>
#include <string_view>

#include "types/scalar/integer.h"

namespace sw {

inline constexpr std::int64_t kUsPerSecond = 1'000'000;
inline constexpr std::int64_t kUsPerMinute = 60 * kUsPerSecond;
inline constexpr std::int64_t kUsPerHour = 60 * kUsPerMinute;
inline constexpr std::int64_t kUsPerDay = 24 * kUsPerHour;

// The Unix time and the Julian day of 2000-01-01.
inline constexpr std::int64_t kEpochUnixSeconds = 946'684'800;
inline constexpr std::int64_t kEpochJulianDay = 2'451'545;

inline constexpr std::string_view kMonthNames[] = {"January",   "February", "March",    "April",
                                                   "May",       "June",     "July",     "August",
                                                   "September", "October",  "November", "December"};
inline constexpr std::string_view kWeekdayNames[] = {"Sunday",   "Monday", "Tuesday", "Wednesday",
                                                     "Thursday", "Friday", "Saturday"};

constexpr bool is_finite_date(std::int64_t date) { return date != INT32_MIN && date != INT32_MAX; }
constexpr bool is_finite_timestamp(std::int64_t timestamp) {
  return timestamp != INT64_MIN && timestamp != INT64_MAX;
}

// For a time that wall_clock_us() gave.
constexpr std::int64_t timestamp_from_unix_us(std::int64_t unix_us) {
  return unix_us - kEpochUnixSeconds * kUsPerSecond;
}

// These return their argument, or throw 22008 if it is out of the type's range.
std::int64_t checked_date(Int128 date);
std::int64_t checked_timestamp(Int128 timestamp);

// A local time, which may lie outside that range by as much as a zone could bring back into it.
// Throws 22008 beyond that.
std::int64_t local_timestamp(Int128 date, Int128 time_us);

// These keep the infinities.
std::int64_t date_to_timestamp(std::int64_t date);
std::int64_t timestamp_to_date(std::int64_t timestamp);

constexpr std::int64_t time_of_day(std::int64_t timestamp) {
  return floor_modulo(timestamp, kUsPerDay);
}

struct CivilDate {
  std::int64_t year = 2000;
  std::int64_t month = 1;
  std::int64_t day = 1;

  static CivilDate from_date(std::int64_t date);
  // Requires a valid month. A day past its end runs on into the next.
  std::int64_t to_date() const;
  bool is_valid() const;
  std::int64_t days_in_month() const;
};

// Sunday is 0.
constexpr std::int64_t day_of_week(std::int64_t date) { return floor_modulo(date + 6, 7); }
// Monday is 1.
constexpr std::int64_t iso_day_of_week(std::int64_t date) { return floor_modulo(date + 5, 7) + 1; }
// From 1.
std::int64_t day_of_year(std::int64_t date);
std::int64_t iso_year(std::int64_t date);
std::int64_t iso_week(std::int64_t date);
// The Monday of its first week.
std::int64_t start_of_iso_year(std::int64_t year);

// Rounds to `precision` digits of a second, halves away from zero.
Int128 round_microseconds(std::int64_t microseconds, int precision);

}  // namespace sw
