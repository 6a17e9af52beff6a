// What time, timestamp and interval share: a clock reading, and a precision of up to six digits.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "types/scalar/integer.h"

namespace sw {

// "04:05:06.7", for the size of `microseconds`. The hours may exceed a day's.
void append_clock(std::int64_t microseconds, std::string& out);

// Removes spaces, a sign and digits from the front of `text`, or nothing if no digit comes. A
// number that is far too long for 64 bits is cut to one that is still too long.
std::optional<Int128> take_integer(std::string_view& text);

// Removes a point and its digits, if `text` starts with them, and returns their value.
double take_fraction(std::string_view& text);

struct ClockReading {
  // hh:mm, hh:mm:ss[.f] or mm:ss.f, of any size. Two plain parts are mm:ss if `pair_has_seconds`.
  static std::optional<ClockReading> parse(std::string_view text, bool pair_has_seconds = false);

  // Allows a leap second, and any number of hours.
  bool is_in_range() const {
    return hours >= 0 && minutes >= 0 && minutes < 60 && seconds >= 0 && seconds <= 60;
  }
  Int128 total_us() const;

  Int128 hours = 0;
  Int128 minutes = 0;
  Int128 seconds = 0;
  std::int64_t fraction_us = 0;
};

// Throws 22023 if it is negative, and reduces it to six.
std::int32_t checked_precision(std::int32_t precision);

}  // namespace sw
