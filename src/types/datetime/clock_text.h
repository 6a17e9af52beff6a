// What time, timestamp and interval share: a clock reading, and a precision of up to six digits.
#pragma once

#include <cstdint>
#include <string>

namespace sw {

// "04:05:06.7", for the size of `microseconds`. The hours may exceed a day's.
void append_clock(std::int64_t microseconds, std::string& out);

// Throws 22023 if it is negative, and reduces it to six.
std::int32_t checked_precision(std::int32_t precision);

}  // namespace sw
