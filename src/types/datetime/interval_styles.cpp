#include <array>
#include <cstdlib>
#include <span>

#include "types/conversion.h"
#include "types/datetime/clock_text.h"
#include "types/datetime/datetime_text.h"

namespace sw {
namespace {

// A number of one unit, as the styles that name their units print it.
struct IntervalPart {
  std::int64_t count;
  // How many of the count make one of the unit.
  std::int64_t per_unit;
  std::string_view name;
  char designator;
};

constexpr std::size_t kFirstClockPart = 3;

std::array<IntervalPart, 6> parts_of(const Interval& interval) {
  return {{{interval.months / 12, 1, "year", 'Y'},
           {interval.months % 12, 1, "mon", 'M'},
           {interval.days, 1, "day", 'D'},
           {interval.time_us / kUsPerHour, 1, "hour", 'H'},
           {interval.time_us / kUsPerMinute % 60, 1, "min", 'M'},
           {interval.time_us % kUsPerMinute, kUsPerSecond, "sec", 'S'}}};
}

void append_amount(const IntervalPart& part, std::string& out) {
  if (part.count < 0) out.push_back('-');
  append_integer(std::abs(part.count) / part.per_unit, out);
  if (part.count % part.per_unit == 0) return;
  out.push_back('.');
  append_integer(std::abs(part.count) % part.per_unit, out, 6);
  out.resize(out.find_last_not_of('0') + 1);
}

// "-1 years -2 mons +3 days 04:05:06"
void append_postgres_interval(const Interval& interval, std::string& out) {
  const std::size_t start = out.size();
  bool follows_negative = false;
  const auto begin_part = [&](bool is_negative) {
    if (out.size() > start) out.push_back(' ');
    if (is_negative || follows_negative) out.push_back(is_negative ? '-' : '+');
    follows_negative = is_negative;
  };
  const auto parts = parts_of(interval);
  for (const IntervalPart& part : std::span(parts).first(kFirstClockPart)) {
    if (part.count == 0) continue;
    begin_part(part.count < 0);
    out += fmt::format("{} {}{}", std::abs(part.count), part.name, part.count == 1 ? "" : "s");
  }
  if (interval.time_us != 0 || out.size() == start) {
    begin_part(interval.time_us < 0);
    append_clock(interval.time_us, out);
  }
}

// "@ 1 year 2 mons -3 days ago", where "ago" takes the sign of the first part.
void append_verbose_interval(const Interval& interval, std::string& out) {
  out.push_back('@');
  int sign = 0;
  for (IntervalPart part : parts_of(interval)) {
    if (part.count == 0) continue;
    if (sign == 0) sign = part.count < 0 ? -1 : 1;
    part.count *= sign;
    out.push_back(' ');
    append_amount(part, out);
    const bool is_one = part.per_unit == 1 ? part.count == 1 : std::abs(part.count) == kUsPerSecond;
    out += fmt::format(" {}{}", part.name, is_one ? "" : "s");
  }
  if (sign <= 0) out += sign == 0 ? " 0" : " ago";
}

// "P-1Y-2M3DT4H5M6S"
void append_iso_interval(const Interval& interval, std::string& out) {
  out.push_back('P');
  const auto parts = parts_of(interval);
  for (const IntervalPart& part : parts) {
    if (&part == &parts[kFirstClockPart] && interval.time_us != 0) out.push_back('T');
    if (part.count == 0) continue;
    append_amount(part, out);
    out.push_back(part.designator);
  }
  if (out.back() == 'P') out += "T0S";
}

// The standard has "-1-2" and "-3 4:05:06", with one sign. What fits neither gets three signs.
void append_standard_interval(const Interval& interval, std::string& out) {
  const auto [time_us, days, months] = interval;
  const bool has_negative = months < 0 || days < 0 || time_us < 0;
  const bool has_positive = months > 0 || days > 0 || time_us > 0;
  if (!has_negative && !has_positive) return out.push_back('0');

  const std::string year_month = fmt::format("{}-{}", std::abs(months / 12), std::abs(months % 12));
  const std::int64_t day_count = std::abs(std::int64_t{days});
  std::string clock;
  append_clock(time_us, clock);
  if (clock.starts_with('0')) clock.erase(0, 1);

  if ((has_negative && has_positive) || (months != 0 && (days != 0 || time_us != 0))) {
    const auto sign = [](std::int64_t number) { return number < 0 ? '-' : '+'; };
    out += fmt::format("{}{} {}{} {}{}", sign(months), year_month, sign(days), day_count,
                       sign(time_us), clock);
    return;
  }
  if (has_negative) out.push_back('-');
  if (days != 0) out += fmt::format("{} ", day_count);
  out += months != 0 ? year_month : clock;
}

}  // namespace

void append_interval_text(const Interval& interval, IntervalStyle style, std::string& out) {
  switch (style) {
    case IntervalStyle::kPostgres:
      return append_postgres_interval(interval, out);
    case IntervalStyle::kPostgresVerbose:
      return append_verbose_interval(interval, out);
    case IntervalStyle::kSqlStandard:
      return append_standard_interval(interval, out);
    case IntervalStyle::kIso8601:
      return append_iso_interval(interval, out);
  }
}

}  // namespace sw
