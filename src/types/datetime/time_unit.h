// The units that interval literals, extract() and date_trunc() name.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace sw {

enum class TimeUnit : std::uint8_t {
  // Lengths of time, shortest first.
  kMicrosecond,
  kMillisecond,
  kSecond,
  kMinute,
  kHour,
  kDay,
  kWeek,
  kMonth,
  kQuarter,
  kYear,
  kDecade,
  kCentury,
  kMillennium,
  // Only for extracting.
  kDayOfWeek,
  kDayOfYear,
  kIsoDayOfWeek,
  kIsoYear,
  kJulian,
  kEpoch,
  kZone,
  kZoneHour,
  kZoneMinute,
};

// Accepts plurals and abbreviations, in any case. As in PostgreSQL, only ten letters count.
std::optional<TimeUnit> find_time_unit(std::string_view name);

// Each is zero unless the unit is a whole number of them. Days are not a number of microseconds.
std::int64_t microseconds_in(TimeUnit unit);
std::int64_t days_in(TimeUnit unit);
std::int64_t months_in(TimeUnit unit);

}  // namespace sw
