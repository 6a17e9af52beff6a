#include "expr/functions/templates/scanned_date.h"

#include "types/datetime/calendar.h"

namespace sw {
namespace {

SqlError scanned_field_overflow(std::string_view text,
                                SqlState state = SqlState::kDatetimeFieldOverflow) {
  return {state, fmt::format("date/time field value out of range: \"{}\"", text)};
}

// Year 0 is 1 BC.
std::int64_t scanned_year(const ScannedDate& scanned) {
  const std::int64_t era = scanned.is_bc != 0 ? -1 : 1;
  const std::int64_t century = era * scanned.century;
  if (century == 0 || (scanned.year != 0 && !scanned.is_year_short)) {
    const std::int64_t year = era * scanned.year;
    return year < 0 ? year + 1 : year;
  }
  if (scanned.year == 0) return (century > 0 ? century - 1 : century) * 100 + 1;
  // The year that ends in 00 is the last of its century.
  const std::int64_t within = scanned.year % 100 == 0 ? 100 : scanned.year % 100;
  return century > 0 ? (century - 1) * 100 + within : (century + 1) * 100 - within + 1;
}

// A month or a day that has been given otherwise stays, unless it is the first.
void apply_day_of_year(std::int64_t day_of_year, CivilDate& date) {
  CivilDate found{date.year, 1, day_of_year};
  for (; found.month <= 12 && found.day > found.days_in_month(); ++found.month) {
    found.day -= found.days_in_month();
  }
  if (date.month <= 1) date.month = found.month;
  if (date.day <= 1) date.day = found.day;
}

std::int64_t scanned_day(const ScannedDate& scanned, std::string_view text) {
  CivilDate date{scanned_year(scanned), 1, 1};
  bool has_year = scanned.year != 0 || scanned.century != 0;
  const auto set_date = [&](std::int64_t whole_date) {
    date = CivilDate::from_date(whole_date);
    has_year = true;
  };
  if (scanned.julian_day != 0) set_date(scanned.julian_day - kEpochJulianDay);

  std::int64_t day_of_year = scanned.day_of_year;
  const std::int64_t days_before_week = (scanned.week_of_year - 1) * 7;
  if (scanned.week_of_year != 0 && scanned.is_iso) {
    const std::int64_t from_monday =
        scanned.weekday == 0 ? 0 : (scanned.weekday > 1 ? scanned.weekday - 2 : 6);
    set_date(start_of_iso_year(date.year) + days_before_week + from_monday);
  } else if (scanned.week_of_year != 0) {
    day_of_year = days_before_week + 1;
  }
  if (scanned.day != 0) date.day = scanned.day;
  if (scanned.week_of_month != 0) date.day = (scanned.week_of_month - 1) * 7 + 1;
  if (scanned.month != 0) date.month = scanned.month;

  if (day_of_year != 0 && (date.month <= 1 || date.day <= 1)) {
    if (date.year == 0 && scanned.is_bc == 0) {
      throw SqlError(SqlState::kInvalidDatetimeFormat,
                     "cannot calculate day of year without year information");
    }
    if (scanned.is_iso) {
      set_date(start_of_iso_year(date.year) + day_of_year - 1);
    } else {
      apply_day_of_year(day_of_year, date);
    }
  }
  // Without a year, a day past the end of its month runs on into the next.
  if (date.month < 1 || date.month > 12 || date.day < 1 || date.day > 31 ||
      (has_year && !date.is_valid())) {
    throw scanned_field_overflow(text);
  }
  return date.to_date();
}

std::int64_t scanned_hour(const ScannedDate& scanned) {
  const std::int64_t hour = scanned.hour != 0 ? scanned.hour : scanned.second_of_day / 3600;
  if (!scanned.is_twelve_hour) return hour;
  if (hour < 1 || hour > 12) {
    throw SqlError(SqlState::kInvalidDatetimeFormat,
                   fmt::format("hour \"{}\" is invalid for the 12-hour clock", hour))
        .hint("Use the 24-hour clock, or give an hour between 1 and 12.");
  }
  return hour % 12 + (scanned.is_pm != 0 ? 12 : 0);
}

}  // namespace

ScannedDate::Moment ScannedDate::resolve(std::string_view text) const {
  const auto below = [&](std::int64_t limit, std::int64_t number) {
    if (number < 0 || number >= limit) throw scanned_field_overflow(text);
    return number;
  };
  const std::int64_t hours = scanned_hour(*this);
  Moment moment{.date = scanned_day(*this, text)};
  moment.time_us = below(24, hours) * kUsPerHour +
                   below(60, minute != 0 ? minute : second_of_day / 60 % 60) * kUsPerMinute +
                   below(60, second != 0 ? second : second_of_day % 60) * kUsPerSecond +
                   below(kUsPerSecond, millisecond * 1000 + microsecond);
  if (zone_sign != 0) {
    const NumericZone zone = NumericZone::from_parts(zone_sign, zone_hour, zone_minute);
    if (zone.status != NumericZone::Status::kValid) {
      throw scanned_field_overflow(text, SqlState::kInvalidTimeZoneDisplacement);
    }
    moment.zone = TimeZone(zone.offset_s);
  }
  return moment;
}

}  // namespace sw
