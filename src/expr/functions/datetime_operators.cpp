#include "expr/function_family.h"
#include "expr/functions/datetime_zone.h"
#include "types/datetime/interval.h"

namespace sw {
namespace {

// These templates take the position of the left operand, so that each also serves with its operands
// swapped. kSign is -1 for subtraction.
template <std::size_t kLeft, int kSign>
Value date_plus_days(const Call& call) {
  if (!is_finite_date(call.integer(kLeft))) return call[kLeft];
  return Value::from_int(checked_date(call.integer(kLeft) + kSign * call.integer(1 - kLeft)));
}

template <std::size_t kLeft, int kSign>
Value moment_plus_interval(const Call& call) {
  const Type& type = call.type(kLeft);
  const std::int64_t start =
      &type == date_type() ? date_to_timestamp(call.integer(kLeft)) : call.integer(kLeft);
  const Interval interval = Interval::from_value(call[1 - kLeft]);
  return Value::from_int(
      add_interval(start, kSign < 0 ? -interval : interval, calendar_zone(type, call)));
}

template <std::size_t kLeft, int kSign>
Value time_plus_interval(const Call& call) {
  const std::int64_t shift_us = Interval::from_value(call[1 - kLeft]).time_us % kUsPerDay;
  return Value::from_int(time_of_day(call.integer(kLeft) + kSign * shift_us));
}

template <std::size_t kLeft>
Value date_plus_time(const Call& call) {
  const Interval time{.time_us = call.integer(1 - kLeft)};
  return Value::from_int(add_interval(date_to_timestamp(call.integer(kLeft)), time, TimeZone()));
}

template <std::size_t kLeft>
Value interval_times(const Call& call) {
  return (Interval::from_value(call[kLeft]) * call.real(1 - kLeft)).to_value(call.arena());
}

Value date_minus_date(const Call& call) {
  if (!is_finite_date(call.integer(0)) || !is_finite_date(call.integer(1))) {
    throw SqlError(SqlState::kDatetimeFieldOverflow, "cannot subtract infinite dates");
  }
  return Value::from_int(call.integer(0) - call.integer(1));
}

Value timestamp_minus_timestamp(const Call& call) {
  if (!is_finite_timestamp(call.integer(0)) || !is_finite_timestamp(call.integer(1))) {
    throw SqlError(SqlState::kDatetimeFieldOverflow, "cannot subtract infinite timestamps");
  }
  const Int128 difference_us = Int128{call.integer(0)} - call.integer(1);
  return Interval::checked(0, 0, difference_us).justify_hours().to_value(call.arena());
}

void add_interval_operators(FunctionRegistry& registry) {
  registry.add("+(interval, interval) -> interval", [](const Call& call) {
    return (Interval::from_value(call[0]) + Interval::from_value(call[1])).to_value(call.arena());
  });
  registry.add("-(interval, interval) -> interval", [](const Call& call) {
    return (Interval::from_value(call[0]) + -Interval::from_value(call[1])).to_value(call.arena());
  });
  registry.add("-(interval) -> interval", [](const Call& call) {
    return (-Interval::from_value(call[0])).to_value(call.arena());
  });
  registry.add("/(interval, float8) -> interval", [](const Call& call) {
    return (Interval::from_value(call[0]) / call.real(1)).to_value(call.arena());
  });
  registry.add("*(interval, float8) -> interval", interval_times<0>);
  registry.add("*(float8, interval) -> interval", interval_times<1>);
}

}  // namespace

void add_datetime_operators(FunctionRegistry& registry) {
  registry.add("+(date, int4) -> date", date_plus_days<0, 1>);
  registry.add("+(int4, date) -> date", date_plus_days<1, 1>);
  registry.add("-(date, int4) -> date", date_plus_days<0, -1>);
  registry.add("-(date, date) -> int4", date_minus_date);
  registry.add("+(date, time) -> timestamp", date_plus_time<0>);
  registry.add("+(time, date) -> timestamp", date_plus_time<1>);

  for (const std::string_view type : {"date", "timestamp"}) {
    registry.add(fmt::format("+({}, interval) -> timestamp", type), moment_plus_interval<0, 1>);
    registry.add(fmt::format("+(interval, {}) -> timestamp", type), moment_plus_interval<1, 1>);
    registry.add(fmt::format("-({}, interval) -> timestamp", type), moment_plus_interval<0, -1>);
  }
  registry.add("+(timestamptz, interval) -> timestamptz", moment_plus_interval<0, 1>).stable();
  registry.add("+(interval, timestamptz) -> timestamptz", moment_plus_interval<1, 1>).stable();
  registry.add("-(timestamptz, interval) -> timestamptz", moment_plus_interval<0, -1>).stable();
  registry.add("-(timestamp, timestamp) -> interval", timestamp_minus_timestamp);
  registry.add("-(timestamptz, timestamptz) -> interval", timestamp_minus_timestamp);

  registry.add("+(time, interval) -> time", time_plus_interval<0, 1>);
  registry.add("+(interval, time) -> time", time_plus_interval<1, 1>);
  registry.add("-(time, interval) -> time", time_plus_interval<0, -1>);
  registry.add("-(time, time) -> interval", [](const Call& call) {
    return Interval{.time_us = call.integer(0) - call.integer(1)}.to_value(call.arena());
  });
  add_interval_operators(registry);
}

}  // namespace sw
