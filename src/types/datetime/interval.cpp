#include "types/datetime/interval.h"

#include <cmath>

#include "types/conversion.h"

namespace sw {
namespace {

static_assert(sizeof(Interval) == 16);

SqlError interval_out_of_range() {
  return {SqlState::kDatetimeFieldOverflow, "interval out of range"};
}

// Hides the error of floating point, which would turn a whole day into 23:59:59.999999.
double round_to_millionths(double number) { return std::rint(number * 1e6) / 1e6; }

Interval from_fractional_units(double months, double days, double time_us) {
  constexpr double kSecondsPerDay = 86400;
  if (!(std::abs(months) + std::abs(days) + std::abs(time_us) < 1e20))
    throw interval_out_of_range();
  const double spilled_days = round_to_millionths(std::fmod(months, 1) * kDaysPerMonth);
  const double spilled_s = round_to_millionths(
      (std::fmod(days, 1) + spilled_days - std::trunc(spilled_days)) * kSecondsPerDay);
  const double whole_days =
      std::trunc(days) + std::trunc(spilled_days) + std::trunc(spilled_s / kSecondsPerDay);
  const double total_us = std::rint(time_us + std::fmod(spilled_s, kSecondsPerDay) * kUsPerSecond);
  return Interval::checked(static_cast<Int128>(months), static_cast<Int128>(whole_days),
                           static_cast<Int128>(total_us));
}

}  // namespace

Interval Interval::checked(Int128 months, Int128 days, Int128 time_us) {
  const Interval result{static_cast<std::int64_t>(time_us), static_cast<std::int32_t>(days),
                        static_cast<std::int32_t>(months)};
  if (result.months != months || result.days != days || result.time_us != time_us) {
    throw interval_out_of_range();
  }
  return result;
}

Interval Interval::from_value(Value value) {
  return ByteReader(value.as_bytes()).fixed<Interval>();
}

Value Interval::to_value(Arena& arena) const {
  return Value::from_bytes(arena.copy({reinterpret_cast<const char*>(this), sizeof *this}));
}

Interval Interval::operator-() const {
  return checked(-Int128{months}, -Int128{days}, -Int128{time_us});
}

Interval Interval::operator+(const Interval& other) const {
  return checked(Int128{months} + other.months, Int128{days} + other.days,
                 Int128{time_us} + other.time_us);
}

Interval Interval::operator*(double factor) const {
  return from_fractional_units(months * factor, days * factor,
                               static_cast<double>(time_us) * factor);
}

Interval Interval::operator/(double divisor) const {
  if (divisor == 0) throw division_by_zero();
  return from_fractional_units(months / divisor, days / divisor,
                               static_cast<double>(time_us) / divisor);
}

Interval Interval::truncate(TimeUnit unit) const {
  if (unit >= TimeUnit::kMonth) return checked(months - months % months_in(unit), 0, 0);
  if (unit >= TimeUnit::kDay) return checked(months, days - days % days_in(unit), 0);
  return checked(months, days, time_us - time_us % microseconds_in(unit));
}

Interval Interval::justify_hours() const {
  const Int128 total_us = Int128{days} * kUsPerDay + time_us;
  return checked(months, total_us / kUsPerDay, total_us % kUsPerDay);
}

Interval Interval::justify_days() const {
  const std::int64_t total_days = months * kDaysPerMonth + days;
  return checked(total_days / kDaysPerMonth, total_days % kDaysPerMonth, time_us);
}

std::int64_t add_interval(std::int64_t timestamp, const Interval& interval, const TimeZone& zone) {
  if (!is_finite_timestamp(timestamp)) return timestamp;
  if (interval.months != 0) {
    const std::int64_t local = zone.to_local(timestamp);
    CivilDate date = CivilDate::from_date(timestamp_to_date(local));
    const std::int64_t months = date.year * 12 + (date.month - 1) + interval.months;
    date.year = floor_divide(months, 12);
    date.month = floor_modulo(months, 12) + 1;
    date.day = std::min(date.day, date.days_in_month());
    timestamp = zone.to_utc(local_timestamp(date.to_date(), time_of_day(local)));
  }
  if (interval.days != 0) {
    timestamp = zone.to_utc(local_timestamp(interval.days, zone.to_local(timestamp)));
  }
  return checked_timestamp(Int128{timestamp} + interval.time_us);
}

}  // namespace sw
