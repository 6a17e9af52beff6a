#pragma once

#include "expr/function.h"
#include "types/builtin_types.h"
#include "types/datetime/interval.h"

namespace sw {

// The zone in which the calendar applies to values of `type`: the session's for timestamptz, and
// for any other type one that changes nothing.
inline TimeZone calendar_zone(const Type& type, const Call& call) {
  return &type == timestamptz_type() ? TimeZone::of_session(call.context.format) : TimeZone();
}

// The zone of AT TIME ZONE, which is the first argument: a name, or an interval east of Greenwich.
inline TimeZone zone_argument(const Call& call) {
  if (&call.type(0) != interval_type()) return TimeZone::named(call.bytes(0));
  const Interval offset = Interval::from_value(call[0]);
  if (offset.months != 0 || offset.days != 0 || offset.time_us / (7 * kUsPerDay) != 0) {
    throw SqlError(SqlState::kInvalidParameterValue,
                   "interval time zone must not include months or days");
  }
  return TimeZone(offset.time_us / kUsPerSecond);
}

}  // namespace sw
