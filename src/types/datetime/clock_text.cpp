#include "types/datetime/clock_text.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <utility>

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

std::optional<Int128> take_integer(std::string_view& text) {
  constexpr Int128 kTooLong = Int128{1} << 70;
  std::string_view rest = text;
  skip_spaces(rest);
  const bool is_negative = take_minus(rest);
  const std::string_view digits = take_while(rest, is_digit);
  if (digits.empty()) return std::nullopt;
  text = rest;
  Int128 number = 0;
  for (const char digit : digits) number = std::min(number * 10 + (digit - '0'), kTooLong);
  return is_negative ? -number : number;
}

double take_fraction(std::string_view& text) {
  const char* start = text.data();
  if (!take_char(text, '.')) return 0;
  take_while(text, is_digit);
  double fraction = 0;
  std::from_chars(start, text.data(), fraction);
  return fraction;
}

std::optional<ClockReading> ClockReading::parse(std::string_view text, bool pair_has_seconds) {
  ClockReading clock{.hours = take_integer(text).value_or(0)};
  if (!take_char(text, ':')) return std::nullopt;
  clock.minutes = take_integer(text).value_or(0);
  if (take_char(text, ':')) {
    clock.seconds = take_integer(text).value_or(0);
  } else if (pair_has_seconds || text.starts_with('.')) {
    clock.seconds = std::exchange(clock.minutes, std::exchange(clock.hours, 0));
  }
  clock.fraction_us = std::llrint(take_fraction(text) * kUsPerSecond);
  if (!text.empty()) return std::nullopt;
  return clock;
}

Int128 ClockReading::total_us() const {
  return hours * kUsPerHour + minutes * kUsPerMinute + seconds * kUsPerSecond + fraction_us;
}

std::int32_t checked_precision(std::int32_t precision) {
  if (precision < 0) {
    throw SqlError(SqlState::kInvalidParameterValue,
                   fmt::format("precision {} must not be negative", precision));
  }
  return std::min(precision, 6);
}

}  // namespace sw
