// What makes, moves and converts times with a zone. Their fields and OVERLAPS are with the others'.
#include "expr/function_family.h"
#include "expr/functions/datetime_zone.h"
#include "types/datetime/interval.h"
#include "types/datetime/zoned_time.h"

namespace sw {
namespace {

// A time has no date, so it takes the offset that a zone has as the transaction begins.
std::int64_t transaction_instant(const Call& call) {
  return timestamp_from_unix_us(call.session().transaction_start_us());
}

Value zoned_time_of_instant(std::int64_t timestamp, const Call& call) {
  if (!is_finite_timestamp(timestamp)) return {};
  const std::int64_t offset_s = TimeZone::of_session(call.context.format).offset_at(timestamp);
  return ZonedTime{time_of_day(timestamp + offset_s * kUsPerSecond), offset_s}.to_value();
}

Value time_in_session_zone(const Call& call) {
  const TimeZone zone = TimeZone::of_session(call.context.format);
  const std::int64_t today = timestamp_to_date(zone.to_local(transaction_instant(call)));
  const std::int64_t time_us = call.integer(0);
  return ZonedTime{time_us, zone.offset_for_local(local_timestamp(today, time_us))}.to_value();
}

Value zoned_time_at_zone(const Call& call) {
  const bool is_named = &call.type(0) == text_type();
  const std::int64_t offset_s =
      zone_argument(call).offset_at(is_named ? transaction_instant(call) : 0);
  const std::int64_t utc_us = ZonedTime::from_value(call[1]).utc_us();
  return ZonedTime{time_of_day(utc_us + offset_s * kUsPerSecond), offset_s}.to_value();
}

template <std::size_t kTime, int kSign>
Value zoned_time_plus_interval(const Call& call) {
  ZonedTime time = ZonedTime::from_value(call[kTime]);
  const std::int64_t shift_us = Interval::from_value(call[1 - kTime]).time_us % kUsPerDay;
  time.time_us = time_of_day(time.time_us + kSign * shift_us);
  return time.to_value();
}

template <std::size_t kDate>
Value date_plus_zoned_time(const Call& call) {
  const std::int64_t date = call.integer(kDate);
  if (!is_finite_date(date)) return Value::from_int(date_to_timestamp(date));
  const std::int64_t utc_us = ZonedTime::from_value(call[1 - kDate]).utc_us();
  return Value::from_int(checked_timestamp(Int128{date} * kUsPerDay + utc_us));
}

}  // namespace

void add_timetz_functions(FunctionRegistry& registry) {
  registry.add("+(timetz, interval) -> timetz", zoned_time_plus_interval<0, 1>);
  registry.add("+(interval, timetz) -> timetz", zoned_time_plus_interval<1, 1>);
  registry.add("-(timetz, interval) -> timetz", zoned_time_plus_interval<0, -1>);
  registry.add("+(date, timetz) -> timestamptz", date_plus_zoned_time<0>);
  registry.add("+(timetz, date) -> timestamptz", date_plus_zoned_time<1>);
  registry.add("timestamptz(date, timetz) -> timestamptz", date_plus_zoned_time<0>);

  registry.add("timezone(text, timetz) -> timetz", zoned_time_at_zone).stable();
  registry.add("timezone(interval, timetz) -> timetz", zoned_time_at_zone);

  const ScalarFunction of_timestamp = [](const Call& call) {
    return zoned_time_of_instant(call.integer(0), call);
  };
  registry.add("timetz(timestamptz) -> timetz", of_timestamp).stable();
  registry.add("timetz(time) -> timetz", time_in_session_zone).stable();
  registry.add("time(timetz) -> time", [](const Call& call) {
    return Value::from_int(ZonedTime::from_value(call[0]).time_us);
  });
  const ScalarFunction current_time = [](const Call& call) {
    return zoned_time_of_instant(transaction_instant(call), call);
  };
  registry.add("current_time() -> timetz", current_time).stable().support.is_keyword = true;
}

}  // namespace sw
