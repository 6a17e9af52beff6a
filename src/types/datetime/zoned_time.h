// A value of timetz: a time of day, and the offset of the clock that shows it.
//
// It is held in one integer: the microseconds from midnight in Greenwich, which may be negative or
// exceed a day, above the offset counted westward. So values order by their instants, and are equal
// only if their offsets are too, as in PostgreSQL.
#pragma once

#include <cstdint>

#include "types/datetime/calendar.h"

namespace sw {

struct ZonedTime {
  // No zone is this far from Greenwich.
  static constexpr std::int64_t kOffsetLimitS = 1 << 20;

  std::int64_t time_us = 0;
  std::int64_t offset_s = 0;

  std::int64_t utc_us() const { return time_us - offset_s * kUsPerSecond; }

  Value to_value() const {
    return Value::from_int(utc_us() * 2 * kOffsetLimitS + kOffsetLimitS - offset_s);
  }
  static ZonedTime from_value(Value value) {
    const std::int64_t offset_s = kOffsetLimitS - floor_modulo(value.as_int(), 2 * kOffsetLimitS);
    return {floor_divide(value.as_int(), 2 * kOffsetLimitS) + offset_s * kUsPerSecond, offset_s};
  }
};

}  // namespace sw
