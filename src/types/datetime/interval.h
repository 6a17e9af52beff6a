// A span of time in three independent units, since months and days vary in length. Intervals
// compare as if a month were 30 days and a day 24 hours. Arithmetic throws 22008 on overflow.
#pragma once

#include <cstdint>
#include <string_view>

#include "types/datetime/calendar.h"
#include "types/datetime/time_unit.h"
#include "types/datetime/time_zone.h"

namespace sw {

inline constexpr std::int64_t kDaysPerMonth = 30;

// The stored form is this struct.
struct Interval {
  std::int64_t time_us = 0;
  std::int32_t days = 0;
  std::int32_t months = 0;

  static Interval checked(Int128 months, Int128 days, Int128 time_us);
  static Interval from_value(Value value);
  Value to_value(Arena& arena) const;

  Int128 span_us() const { return Int128{months * kDaysPerMonth + days} * kUsPerDay + time_us; }

  Interval operator-() const;
  Interval operator+(const Interval& other) const;
  // Fractions of months and days spill into the smaller units.
  Interval operator*(double factor) const;
  Interval operator/(double divisor) const;

  // Drops whatever is shorter than `unit`, which must be a length of time.
  Interval truncate(TimeUnit unit) const;

  // These carry whole days out of the time, and whole months out of the days.
  Interval justify_hours() const;
  Interval justify_days() const;
};

// Months and days are added to the local time in `zone`. The infinities stay as they are.
std::int64_t add_interval(std::int64_t timestamp, const Interval& interval, const TimeZone& zone);

// A last number that has no unit counts `bare_unit`. '4:30' is hours and minutes, unless
// `pair_has_seconds`. In the style of SQL's standard, a leading minus that is the only sign applies
// to every field.
Interval parse_interval(std::string_view text, TimeUnit bare_unit, bool pair_has_seconds = false,
                        IntervalStyle style = IntervalStyle::kPostgres);

}  // namespace sw
