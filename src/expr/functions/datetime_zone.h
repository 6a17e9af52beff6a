#pragma once

#include "expr/function.h"
#include "types/builtin_types.h"
#include "types/datetime/time_zone.h"

namespace sw {

// The zone in which the calendar applies to values of `type`: the session's for timestamptz, and
// for any other type one that changes nothing.
inline TimeZone calendar_zone(const Type& type, const Call& call) {
  return &type == timestamptz_type() ? TimeZone::of_session(call.context.format) : TimeZone();
}

}  // namespace sw
