// The operator <-> of numbers and times, as the extension btree_gist defines it.
#include <cmath>

#include "expr/extensions/members.h"
#include "expr/functions/float_checks.h"
#include "types/datetime/interval.h"
#include "types/scalar/integer.h"

namespace sw {
namespace {

Int128 integer_gap(const Call& call) {
  const Int128 difference = Int128{call.integer(0)} - call.integer(1);
  return difference < 0 ? -difference : difference;
}

template <typename T>
Value integer_distance(const Call& call) {
  return Value::from_int(narrow_integer<T>(integer_gap(call)));
}

template <typename T>
Value float_distance(const Call& call) {
  const T difference = static_cast<T>(call.real(0)) - static_cast<T>(call.real(1));
  return checked_float(std::abs(difference), std::isinf(call.real(0)) || std::isinf(call.real(1)));
}

Value date_distance(const Call& call) {
  if (!is_finite_date(call.integer(0)) || !is_finite_date(call.integer(1))) {
    throw SqlError(SqlState::kDatetimeFieldOverflow, "cannot subtract infinite dates");
  }
  return integer_distance<std::int32_t>(call);
}

Value time_distance(const Call& call) {
  return Interval::checked(0, 0, integer_gap(call)).to_value(call.arena());
}

// An infinity is as far from anything as an interval can say.
Value timestamp_distance(const Call& call) {
  if (!is_finite_timestamp(call.integer(0)) || !is_finite_timestamp(call.integer(1))) {
    return Interval{INT64_MAX, INT32_MAX, INT32_MAX}.to_value(call.arena());
  }
  return Interval::checked(0, 0, integer_gap(call)).justify_hours().to_value(call.arena());
}

}  // namespace

void add_btree_gist_members(FunctionRegistry& registry) {
  registry.add("<->(int2, int2) -> int2", integer_distance<std::int16_t>)
      .asks(SearchStrategy::kDistance);
  registry.add("<->(int4, int4) -> int4", integer_distance<std::int32_t>)
      .asks(SearchStrategy::kDistance);
  registry.add("<->(int8, int8) -> int8", integer_distance<std::int64_t>)
      .asks(SearchStrategy::kDistance);
  registry.add("<->(float4, float4) -> float4", float_distance<float>)
      .asks(SearchStrategy::kDistance);
  registry.add("<->(float8, float8) -> float8", float_distance<double>)
      .asks(SearchStrategy::kDistance);
  registry.add("<->(date, date) -> int4", date_distance).asks(SearchStrategy::kDistance);
  registry.add("<->(time, time) -> interval", time_distance).asks(SearchStrategy::kDistance);
  registry.add("<->(timestamp, timestamp) -> interval", timestamp_distance)
      .asks(SearchStrategy::kDistance);
  registry.add("<->(timestamptz, timestamptz) -> interval", timestamp_distance)
      .asks(SearchStrategy::kDistance);
}

}  // namespace sw
