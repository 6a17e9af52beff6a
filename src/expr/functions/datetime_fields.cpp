// extract(), date_part() and date_trunc().
#include <optional>

#include "expr/function_family.h"
#include "expr/functions/datetime_zone.h"
#include "types/conversion.h"
#include "types/datetime/interval.h"
#include "types/datetime/zoned_time.h"
#include "types/numeric/arithmetic.h"

namespace sw {
namespace {

// Nullopt if the type has no such field.
using Field = std::optional<numeric::Small>;

Field whole_field(std::int64_t number) { return numeric::Small{number, 0}; }

SqlError unknown_unit(const Call& call) {
  return {SqlState::kInvalidParameterValue,
          fmt::format("unit \"{}\" not recognized for type {}", to_lower(call.bytes(0)),
                      call.type(1).display_name())};
}

TimeUnit unit_argument(const Call& call) {
  if (const std::optional<TimeUnit> unit = find_time_unit(call.bytes(0))) return *unit;
  throw unknown_unit(call);
}

SqlError unsupported_unit(const Call& call) {
  return {SqlState::kFeatureNotSupported,
          fmt::format("unit \"{}\" not supported for type {}", to_lower(call.bytes(0)),
                      call.type(1).display_name())};
}

// There is no year, century or millennium numbered zero.
std::int64_t ordinal_period(std::int64_t year, std::int64_t length) {
  const std::int64_t period = floor_divide(year - 1, length) + 1;
  return period > 0 ? period : period - 1;
}

Field clock_field(TimeUnit unit, std::int64_t time_us) {
  using enum TimeUnit;
  switch (unit) {
    case kMicrosecond:
      return numeric::Small{time_us % kUsPerMinute, 0};
    case kMillisecond:
      return numeric::Small{time_us % kUsPerMinute, 3};
    case kSecond:
      return numeric::Small{time_us % kUsPerMinute, 6};
    case kMinute:
      return whole_field(time_us / kUsPerMinute % 60);
    case kHour:
      return whole_field(time_us / kUsPerHour);
    case kEpoch:
      return numeric::Small{time_us, 6};
    default:
      return std::nullopt;
  }
}

Field date_field(TimeUnit unit, std::int64_t date) {
  using enum TimeUnit;
  const CivilDate civil = CivilDate::from_date(date);
  switch (unit) {
    case kDay:
      return whole_field(civil.day);
    case kWeek:
      return whole_field(iso_week(date));
    case kMonth:
      return whole_field(civil.month);
    case kQuarter:
      return whole_field((civil.month + 2) / 3);
    case kYear:
      return whole_field(ordinal_period(civil.year, 1));
    case kDecade:
      return whole_field(floor_divide(civil.year, 10));
    case kCentury:
      return whole_field(ordinal_period(civil.year, 100));
    case kMillennium:
      return whole_field(ordinal_period(civil.year, 1000));
    case kDayOfWeek:
      return whole_field(day_of_week(date));
    case kDayOfYear:
      return whole_field(day_of_year(date));
    case kIsoDayOfWeek:
      return whole_field(iso_day_of_week(date));
    case kIsoYear:
      return whole_field(ordinal_period(iso_year(date), 1));
    case kJulian:
      return whole_field(date + kEpochJulianDay);
    case kEpoch:
      return whole_field(date * 86400 + kEpochUnixSeconds);
    default:
      return std::nullopt;
  }
}

Field zone_field(TimeUnit unit, std::int64_t offset_s) {
  if (unit == TimeUnit::kZone) return whole_field(offset_s);
  return whole_field(unit == TimeUnit::kZoneHour ? offset_s / 3600 : offset_s / 60 % 60);
}

Field timestamp_field(TimeUnit unit, std::int64_t timestamp, const Call& call) {
  using enum TimeUnit;
  if (unit == kEpoch)
    return numeric::Small{Int128{timestamp} + kEpochUnixSeconds * kUsPerSecond, 6};
  const std::int64_t local = calendar_zone(call.type(1), call).to_local(timestamp);
  if (unit <= kHour) return clock_field(unit, time_of_day(local));
  if (unit < kJulian) return date_field(unit, timestamp_to_date(local));
  if (&call.type(1) != timestamptz_type()) return std::nullopt;
  return zone_field(unit, (local - timestamp) / kUsPerSecond);
}

Field zoned_time_field(TimeUnit unit, ZonedTime time) {
  if (unit >= TimeUnit::kZone) return zone_field(unit, time.offset_s);
  return clock_field(unit, unit == TimeUnit::kEpoch ? time.utc_us() : time.time_us);
}

Field interval_field(TimeUnit unit, const Interval& interval) {
  using enum TimeUnit;
  if (unit <= kHour) return clock_field(unit, interval.time_us);
  if (unit == kDay) return whole_field(interval.days);
  if (unit == kMonth) return whole_field(interval.months % 12);
  if (unit == kQuarter) return whole_field(interval.months % 12 / 3 + 1);
  if (months_in(unit) != 0) return whole_field(interval.months / months_in(unit));
  if (unit != kEpoch) return std::nullopt;
  // Here a whole year has 365.25 days rather than 360.
  constexpr Int128 kExtraUsPerYear = 21 * kUsPerDay / 4;
  return numeric::Small{interval.span_us() + interval.months / 12 * kExtraUsPerYear, 6};
}

// With the fraction of its day.
Value julian_date(std::int64_t local, Arena& arena) {
  const Value fraction = numeric::divide(numeric::from_integer(time_of_day(local), arena),
                                         numeric::from_integer(kUsPerDay, arena), arena);
  const Value day = numeric::from_integer(timestamp_to_date(local) + kEpochJulianDay, arena);
  return numeric::add(day, fraction, arena);
}

// Only the fields that never fall have a limit.
Value field_of_infinity(TimeUnit unit, std::int64_t infinity) {
  const bool only_rises =
      months_in(unit) >= 12 || (unit >= TimeUnit::kIsoYear && unit <= TimeUnit::kEpoch);
  return only_rises ? numeric::infinity(infinity < 0 ? -1 : 1) : Value();
}

Value numeric_field(const Field& field, const Call& call) {
  if (!field) throw unsupported_unit(call);
  return numeric::from_small(*field, call.arena());
}

Value extract_from_timestamp(TimeUnit unit, std::int64_t timestamp, const Call& call) {
  if (!is_finite_timestamp(timestamp)) return field_of_infinity(unit, timestamp);
  if (unit != TimeUnit::kJulian) return numeric_field(timestamp_field(unit, timestamp, call), call);
  return julian_date(calendar_zone(call.type(1), call).to_local(timestamp), call.arena());
}

Value extract_field(const Call& call) {
  const TimeUnit unit = unit_argument(call);
  switch (call.type(1).oid()) {
    case type_oid::kInterval:
      return numeric_field(interval_field(unit, Interval::from_value(call[1])), call);
    case type_oid::kTime:
      return numeric_field(clock_field(unit, call.integer(1)), call);
    case type_oid::kTimetz:
      return numeric_field(zoned_time_field(unit, ZonedTime::from_value(call[1])), call);
    case type_oid::kDate: {
      const Value field = numeric_field(date_field(unit, call.integer(1)), call);
      return is_finite_date(call.integer(1)) ? field : field_of_infinity(unit, call.integer(1));
    }
    default:
      return extract_from_timestamp(unit, call.integer(1), call);
  }
}

double in_seconds(Int128 microseconds) { return static_cast<double>(microseconds) / kUsPerSecond; }

// The fields that have fractions are summed in floating point, part by part. Rounding the exact
// value instead would differ from PostgreSQL in the last digit.
std::optional<double> fractional_part(TimeUnit unit, std::int64_t time_us) {
  if (unit != TimeUnit::kSecond && unit != TimeUnit::kMillisecond) return std::nullopt;
  const std::int64_t unit_us = microseconds_in(unit);
  const std::int64_t fraction_us = time_us % kUsPerSecond;
  const std::int64_t whole = (time_us % kUsPerMinute - fraction_us) / unit_us;
  return static_cast<double>(whole) +
         static_cast<double>(fraction_us) / static_cast<double>(unit_us);
}

std::optional<double> fractional_part(TimeUnit unit, const Interval& interval) {
  if (unit != TimeUnit::kEpoch) return fractional_part(unit, interval.time_us);
  const int years = interval.months / 12;
  return in_seconds(interval.time_us) + 365.25 * 86400 * years +
         30.0 * 86400 * (interval.months % 12) + 86400.0 * interval.days;
}

std::optional<double> fractional_part(TimeUnit unit, ZonedTime time) {
  if (unit != TimeUnit::kEpoch) return fractional_part(unit, time.time_us);
  return in_seconds(time.time_us) - static_cast<double>(time.offset_s);
}

std::optional<double> fractional_part(TimeUnit unit, std::int64_t timestamp, const Call& call) {
  if (!is_finite_timestamp(timestamp)) return std::nullopt;
  if (unit == TimeUnit::kEpoch)
    return in_seconds(Int128{timestamp} + kEpochUnixSeconds * kUsPerSecond);
  const std::int64_t local = calendar_zone(call.type(1), call).to_local(timestamp);
  const std::int64_t time_us = time_of_day(local);
  if (unit != TimeUnit::kJulian) return fractional_part(unit, time_us);
  const std::int64_t whole_s = time_us / kUsPerSecond;
  return static_cast<double>(timestamp_to_date(local) + kEpochJulianDay) +
         (static_cast<double>(whole_s) + in_seconds(time_us % kUsPerSecond)) / 86400;
}

// Unlike extract(), this takes a date for its midnight.
Value date_part(const Call& call) {
  const TimeUnit unit = unit_argument(call);
  const Type* type = &call.type(1);
  Value exact;
  std::optional<double> inexact;
  if (type == interval_type() || type == time_type()) {
    inexact = type == time_type() ? fractional_part(unit, call.integer(1))
                                  : fractional_part(unit, Interval::from_value(call[1]));
    if (!inexact) exact = extract_field(call);
  } else if (type->oid() == type_oid::kTimetz) {
    inexact = fractional_part(unit, ZonedTime::from_value(call[1]));
    if (!inexact) exact = extract_field(call);
  } else {
    const std::int64_t timestamp =
        type == date_type() ? date_to_timestamp(call.integer(1)) : call.integer(1);
    inexact = fractional_part(unit, timestamp, call);
    if (!inexact) exact = extract_from_timestamp(unit, timestamp, call);
  }
  if (inexact) return Value::from_double(*inexact);
  return exact.is_null() ? exact : Value::from_double(numeric::to_double(exact));
}

// The names that only extract() knows are not units at all here.
TimeUnit truncation_unit(const Call& call) {
  const TimeUnit unit = unit_argument(call);
  if (unit >= TimeUnit::kZone) throw unsupported_unit(call);
  if (unit > TimeUnit::kMillennium) throw unknown_unit(call);
  return unit;
}

std::int64_t truncate_date(TimeUnit unit, std::int64_t date) {
  if (unit == TimeUnit::kDay) return date;
  if (unit == TimeUnit::kWeek) return date - (iso_day_of_week(date) - 1);
  const CivilDate civil = CivilDate::from_date(date);
  // Centuries and millennia start in years that end in 1.
  const std::int64_t origin = unit >= TimeUnit::kCentury ? 12 : 0;
  std::int64_t months = civil.year * 12 + civil.month - 1;
  months -= floor_modulo(months - origin, months_in(unit));
  return CivilDate{floor_divide(months, 12), floor_modulo(months, 12) + 1, 1}.to_date();
}

Value truncate_timestamp(const Call& call) {
  const std::int64_t timestamp = call.integer(1);
  if (!is_finite_timestamp(timestamp)) return call[1];
  const TimeZone zone = call.args.size() == 3 ? TimeZone::named(call.bytes(2)).whole_zone()
                                              : calendar_zone(call.type(1), call);
  const TimeUnit unit = truncation_unit(call);
  const std::int64_t local = zone.to_local(timestamp);
  if (unit <= TimeUnit::kHour)
    return Value::from_int(
        checked_timestamp(timestamp - floor_modulo(local, microseconds_in(unit))));
  return Value::from_int(
      zone.to_utc(local_timestamp(truncate_date(unit, timestamp_to_date(local)), 0)));
}

Value truncate_interval(const Call& call) {
  const TimeUnit unit = truncation_unit(call);
  if (unit == TimeUnit::kWeek) throw unsupported_unit(call);
  return Interval::from_value(call[1]).truncate(unit).to_value(call.arena());
}

}  // namespace

void add_datetime_field_functions(FunctionRegistry& registry) {
  for (const std::string_view type : {"date", "time", "timetz", "timestamp", "interval"}) {
    registry.add(fmt::format("extract(text, {}) -> numeric", type), extract_field);
    registry.add(fmt::format("date_part(text, {}) -> float8", type), date_part);
  }
  registry.add("extract(text, timestamptz) -> numeric", extract_field).stable();
  registry.add("date_part(text, timestamptz) -> float8", date_part).stable();
  registry.add("date_trunc(text, timestamp) -> timestamp", truncate_timestamp);
  registry.add("date_trunc(text, timestamptz) -> timestamptz", truncate_timestamp).stable();
  registry.add("date_trunc(text, timestamptz, text) -> timestamptz", truncate_timestamp).stable();
  registry.add("date_trunc(text, interval) -> interval", truncate_interval);
}

}  // namespace sw
