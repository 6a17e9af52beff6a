#include "types/datetime/clock_text.h"

#include <cstdlib>

#include "types/conversion.h"
#include "types/datetime/calendar.h"

namespace sw {

void append_clock(std::int64_t microseconds, std::string& out) {
  append_integer(std::abs(microseconds / kUsPerHour), out, 2);
  const std::int64_t rest = std::abs(microseconds % kUsPerHour);
  out.push_back(':');
  append_integer(rest / kUsPerMinute, out, 2);
  out.push_back(':');
  append_integer(rest / kUsPerSecond % 60, out, 2);
  if (rest % kUsPerSecond == 0) return;
  out.push_back('.');
  append_integer(rest % kUsPerSecond, out, 6);
  out.resize(out.find_last_not_of('0') + 1);
}

std::int32_t checked_precision(std::int32_t precision) {
  if (precision < 0) {
    throw SqlError(SqlState::kInvalidParameterValue,
                   fmt::format("precision {} must not be negative", precision));
  }
  return std::min(precision, 6);
}

}  // namespace sw
