// Making dates and times, moving them between zones, and measuring between them.
#include <algorithm>
#include <cmath>
#include <utility>

#include "expr/function_family.h"
#include "expr/functions/datetime_zone.h"
#include "types/conversion.h"
#include "types/datetime/interval.h"

namespace sw {
namespace {

Value at_time_zone(const Call& call) {
  const std::int64_t timestamp = call.integer(1);
  if (!is_finite_timestamp(timestamp)) return call[1];
  const TimeZone zone = zone_argument(call);
  const bool is_local = &call.type(1) == timestamp_type();
  return Value::from_int(is_local ? zone.to_utc(timestamp)
                                  : checked_timestamp(zone.to_local(timestamp)));
}

// Subtracts local times field by field, borrowing the length of the earlier date's month.
Interval calendar_difference(std::int64_t later, std::int64_t earlier) {
  const CivilDate to = CivilDate::from_date(timestamp_to_date(later));
  const CivilDate from = CivilDate::from_date(timestamp_to_date(earlier));
  const std::int64_t time_us = time_of_day(later) - time_of_day(earlier);
  const std::int64_t days = to.day - from.day - (time_us < 0 ? 1 : 0);
  const std::int64_t months =
      (to.year - from.year) * 12 + to.month - from.month - (days < 0 ? 1 : 0);
  return Interval::checked(months, days < 0 ? days + from.days_in_month() : days,
                           time_of_day(time_us));
}

Value age_at(std::int64_t end, std::int64_t start, const Call& call) {
  const TimeZone zone = calendar_zone(call.type(0), call);
  const Interval age = calendar_difference(zone.to_local(checked_timestamp(std::max(start, end))),
                                           zone.to_local(checked_timestamp(std::min(start, end))));
  return (end < start ? -age : age).to_value(call.arena());
}

Value age_between(const Call& call) { return age_at(call.integer(0), call.integer(1), call); }

Value age_today(const Call& call) {
  const std::int64_t now = timestamp_from_unix_us(call.session().transaction_start_us());
  const std::int64_t local_now = TimeZone::of_session(call.context.format).to_local(now);
  const std::int64_t midnight = local_now - time_of_day(local_now);
  return age_at(calendar_zone(call.type(0), call).to_utc(midnight), call.integer(0), call);
}

// A negative year is BC.
std::int64_t date_from_arguments(const Call& call) {
  const std::int64_t year = call.integer(0);
  const CivilDate date{year < 0 ? year + 1 : year, call.integer(1), call.integer(2)};
  if (year == 0 || !date.is_valid()) {
    throw SqlError(
        SqlState::kDatetimeFieldOverflow,
        fmt::format("date field value out of range: {}-{:02}-{:02}", year, date.month, date.day));
  }
  return checked_date(date.to_date());
}

std::int64_t time_from_arguments(const Call& call, std::size_t first) {
  const std::int64_t hour = call.integer(first);
  const std::int64_t minute = call.integer(first + 1);
  const double second = call.real(first + 2);
  const double second_us = std::rint(second * kUsPerSecond);
  if (hour >= 0 && minute >= 0 && minute < 60 && second_us >= 0 && second_us <= kUsPerMinute) {
    const std::int64_t time_us =
        hour * kUsPerHour + minute * kUsPerMinute + static_cast<std::int64_t>(second_us);
    if (time_us <= kUsPerDay) return time_us;
  }
  throw SqlError(
      SqlState::kDatetimeFieldOverflow,
      fmt::format("time field value out of range: {}:{:02}:{:02}", hour, minute, second));
}

// Only here does a bare offset count east of Greenwich, as it does in a literal.
TimeZone zone_from_argument(std::string_view name) {
  const NumericZone numeric = NumericZone::parse(name);
  if (numeric.status == NumericZone::Status::kValid) return TimeZone(numeric.offset_s);
  if (numeric.status == NumericZone::Status::kOutOfRange) {
    throw SqlError(SqlState::kInvalidParameterValue,
                   fmt::format("numeric time zone \"{}\" out of range", name));
  }
  if (!name.empty() && is_digit(name[0])) {
    throw SqlError(SqlState::kInvalidParameterValue,
                   fmt::format("invalid input syntax for type numeric time zone: \"{}\"", name))
        .hint("A numeric time zone starts with + or -.");
  }
  return TimeZone::named(name);
}

Value make_timestamp(const Call& call) {
  const std::int64_t date = date_from_arguments(call);
  const std::int64_t local = checked_timestamp(local_timestamp(date, time_from_arguments(call, 3)));
  const TimeZone zone = call.args.size() == 7 ? zone_from_argument(call.bytes(6))
                                              : calendar_zone(call.result_type(), call);
  return Value::from_int(zone.to_utc(local));
}

Value make_interval(const Call& call) {
  const auto part = [&](std::size_t index) -> Int128 { return call.integer(index); };
  const Interval whole = Interval::checked(part(0) * 12 + part(1), part(2) * 7 + part(3),
                                           part(4) * kUsPerHour + part(5) * kUsPerMinute);
  return (whole + Interval{.time_us = kUsPerSecond} * call.real(6)).to_value(call.arena());
}

Value timestamp_from_epoch(const Call& call) {
  const double seconds = call.real(0);
  if (std::isinf(seconds)) return Value::from_int(seconds < 0 ? INT64_MIN : INT64_MAX);
  if (!(std::abs(seconds) < 1e15))
    throw SqlError(SqlState::kDatetimeFieldOverflow, "timestamp out of range");
  return Value::from_int(checked_timestamp(
      static_cast<Int128>(std::rint((seconds - kEpochUnixSeconds) * kUsPerSecond))));
}

Value date_bin(const Call& call) {
  if (!is_finite_timestamp(call.integer(1))) return call[1];
  const std::int64_t origin = checked_timestamp(call.integer(2));
  const Interval stride = Interval::from_value(call[0]);
  if (stride.months != 0) throw unsupported("a stride of months or years");
  if (stride.span_us() <= 0)
    throw SqlError(SqlState::kDatetimeFieldOverflow, "stride must be greater than zero");
  const std::int64_t stride_us = Interval::checked(0, 0, stride.span_us()).time_us;
  const std::int64_t since_origin =
      Interval::checked(0, 0, Int128{call.integer(1)} - origin).time_us;
  return Value::from_int(
      checked_timestamp(Int128{call.integer(1)} - floor_modulo(since_origin, stride_us)));
}

// A period of OVERLAPS, from arguments that are its two ends or its start and length.
struct Period {
  Period(const Call& call, std::size_t first) : start(call[first]), end(call[first + 1]) {
    if (end.has_bytes())
      end = start.is_null() ? Value() : end_after(Interval::from_value(end), call);
    if (start.is_null() || (!end.is_null() && end.as_int() < start.as_int())) std::swap(start, end);
  }

  Value end_after(const Interval& length, const Call& call) const {
    if (&call.type(0) == time_type()) {
      return Value::from_int(time_of_day(start.as_int() + length.time_us % kUsPerDay));
    }
    return Value::from_int(add_interval(start.as_int(), length, calendar_zone(call.type(0), call)));
  }

  Value start;
  Value end;
};

Value periods_overlap(const Call& call) {
  Period earlier(call, 0);
  Period later(call, 2);
  if (earlier.start.is_null() || later.start.is_null()) return {};
  if (later.start.as_int() < earlier.start.as_int()) std::swap(earlier, later);
  if (earlier.end.is_null()) return {};
  const bool starts_together = earlier.start.as_int() == later.start.as_int();
  if (!starts_together && later.start.as_int() < earlier.end.as_int())
    return Value::from_bool(true);
  return later.end.is_null() ? Value() : Value::from_bool(starts_together);
}

Value justify_interval(const Call& call) {
  const Int128 span_us = Interval::from_value(call[0]).span_us();
  const Int128 days = span_us / kUsPerDay;
  return Interval::checked(days / kDaysPerMonth, days % kDaysPerMonth, span_us % kUsPerDay)
      .to_value(call.arena());
}

void add_datetime_makers(FunctionRegistry& registry) {
  const ScalarFunction date = [](const Call& call) {
    return Value::from_int(date_from_arguments(call));
  };
  const ScalarFunction time = [](const Call& call) {
    return Value::from_int(time_from_arguments(call, 0));
  };
  registry.add("make_date(int4, int4, int4) -> date", date).parameter_names = {"year", "month",
                                                                               "day"};
  registry.add("make_time(int4, int4, float8) -> time", time).parameter_names = {"hour", "min",
                                                                                 "sec"};

  const std::string fields = "int4, int4, int4, int4, int4, float8";
  std::vector<std::string> names{"year", "month", "mday", "hour", "min", "sec"};
  registry.add("make_timestamp(" + fields + ") -> timestamp", make_timestamp).parameter_names =
      names;
  const std::string zoned = "make_timestamptz(" + fields;
  registry.add(zoned + ") -> timestamptz", make_timestamp).stable().parameter_names = names;
  names.emplace_back("timezone");
  registry.add(zoned + ", text) -> timestamptz", make_timestamp).stable().parameter_names = names;

  Function& interval =
      registry.add("make_interval(int4, " + fields + ") -> interval", make_interval);
  interval.parameter_names = {"years", "months", "weeks", "days", "hours", "mins", "secs"};
  interval.defaults.assign(interval.parameters.size(), "0");
}

}  // namespace

void add_datetime_functions(FunctionRegistry& registry) {
  for (const std::string_view zone : {"text", "interval"}) {
    registry.add(fmt::format("timezone({}, timestamp) -> timestamptz", zone), at_time_zone);
    registry.add(fmt::format("timezone({}, timestamptz) -> timestamp", zone), at_time_zone);
  }
  registry.add("age(timestamp, timestamp) -> interval", age_between);
  // PostgreSQL calls this immutable, though its result depends on the session's zone.
  registry.add("age(timestamptz, timestamptz) -> interval", age_between).stable();
  for (const std::string_view type : {"timestamp", "timestamptz"}) {
    registry.add(fmt::format("age({}) -> interval", type), age_today).stable();
    registry.add(fmt::format("date_bin(interval, {0}, {0}) -> {0}", type), date_bin);
    registry.add(fmt::format("isfinite({}) -> bool", type), [](const Call& call) {
      return Value::from_bool(is_finite_timestamp(call.integer(0)));
    });
  }
  for (const std::string_view type : {"time", "timestamp", "timestamptz"}) {
    for (const std::string_view first_end : {type, std::string_view("interval")}) {
      for (const std::string_view second_end : {type, std::string_view("interval")}) {
        const std::string signature =
            fmt::format("overlaps({0}, {1}, {0}, {2}) -> bool", type, first_end, second_end);
        Function& overlaps = registry.add(signature, periods_overlap).non_strict();
        if (type == "timestamptz" && (first_end != type || second_end != type)) overlaps.stable();
      }
    }
  }
  registry.add("overlaps(timetz, timetz, timetz, timetz) -> bool", periods_overlap).non_strict();
  registry.add("isfinite(interval) -> bool", [](const Call&) { return Value::from_bool(true); });
  registry.add("isfinite(date) -> bool",
               [](const Call& call) { return Value::from_bool(is_finite_date(call.integer(0))); });

  add_datetime_makers(registry);
  registry.add("to_timestamp(float8) -> timestamptz", timestamp_from_epoch);

  registry.add("justify_hours(interval) -> interval", [](const Call& call) {
    return Interval::from_value(call[0]).justify_hours().to_value(call.arena());
  });
  registry.add("justify_days(interval) -> interval", [](const Call& call) {
    return Interval::from_value(call[0]).justify_days().to_value(call.arena());
  });
  registry.add("justify_interval(interval) -> interval", justify_interval);
}

}  // namespace sw
