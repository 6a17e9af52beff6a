#include "types/datetime/calendar.h"

#include <absl/time/civil_time.h>

namespace sw {
namespace {

// From 4714-11-24 BC, up to the years 5874898 and 294277.
constexpr std::int64_t kFirstDate = -kEpochJulianDay;
constexpr std::int64_t kEndOfDates = 2'145'031'949;
constexpr std::int64_t kEndOfTimestampDates = 106'751'983;

constexpr absl::CivilDay kEpochDay(2000, 1, 1);

// An ISO week belongs to the year of its Thursday.
std::int64_t thursday_of_week(std::int64_t date) { return date + 4 - iso_day_of_week(date); }

}  // namespace

std::int64_t checked_date(Int128 date) {
  if (date < kFirstDate || date >= kEndOfDates) {
    throw SqlError(SqlState::kDatetimeFieldOverflow, "date out of range");
  }
  return static_cast<std::int64_t>(date);
}

std::int64_t checked_timestamp(Int128 timestamp) {
  if (timestamp < kFirstDate * kUsPerDay || timestamp >= kEndOfTimestampDates * kUsPerDay) {
    throw SqlError(SqlState::kDatetimeFieldOverflow, "timestamp out of range");
  }
  return static_cast<std::int64_t>(timestamp);
}

std::int64_t local_timestamp(Int128 date, Int128 time_us) {
  const Int128 local = date * kUsPerDay + time_us;
  const Int128 margin = 7 * kUsPerDay;
  checked_timestamp(local < 0 ? local + margin : local - margin);
  return static_cast<std::int64_t>(local);
}

std::int64_t date_to_timestamp(std::int64_t date) {
  if (!is_finite_date(date)) return date < 0 ? INT64_MIN : INT64_MAX;
  return checked_timestamp(Int128{date} * kUsPerDay);
}

std::int64_t timestamp_to_date(std::int64_t timestamp) {
  if (!is_finite_timestamp(timestamp)) return timestamp < 0 ? INT32_MIN : INT32_MAX;
  return floor_divide(timestamp, kUsPerDay);
}

CivilDate CivilDate::from_date(std::int64_t date) {
  const absl::CivilDay civil = kEpochDay + date;
  return {civil.year(), civil.month(), civil.day()};
}

std::int64_t CivilDate::to_date() const { return absl::CivilDay(year, month, day) - kEpochDay; }

bool CivilDate::is_valid() const {
  return month >= 1 && month <= 12 && day >= 1 && day <= days_in_month();
}

std::int64_t CivilDate::days_in_month() const { return absl::CivilDay(year, month + 1, 0).day(); }

std::int64_t day_of_year(std::int64_t date) { return absl::GetYearDay(kEpochDay + date); }

std::int64_t iso_year(std::int64_t date) {
  return CivilDate::from_date(thursday_of_week(date)).year;
}

std::int64_t iso_week(std::int64_t date) {
  return (day_of_year(thursday_of_week(date)) - 1) / 7 + 1;
}

std::int64_t start_of_iso_year(std::int64_t year) {
  return thursday_of_week(CivilDate{year, 1, 4}.to_date()) - 3;
}

Int128 round_microseconds(std::int64_t microseconds, int precision) {
  std::int64_t unit = 1;
  for (int digit = precision; digit < 6; ++digit) unit *= 10;
  const Int128 nudged = Int128{microseconds} + (microseconds < 0 ? -unit : unit) / 2;
  return nudged / unit * unit;
}

}  // namespace sw
