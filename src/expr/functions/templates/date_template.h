// The templates of to_char(), to_date() and to_timestamp(), such as 'FMDD Mon YYYY HH24:MI'.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sw {

enum class DateField : std::uint8_t {
  kLiteral,
  kYear,
  kIsoYear,
  kCentury,
  kEra,
  kQuarter,
  kMonth,
  kMonthName,
  kRomanMonth,
  kWeekOfYear,
  kIsoWeek,
  kWeekOfMonth,
  kDayOfYear,
  kDay,
  kDayOfWeek,
  kIsoDayOfWeek,
  kDayName,
  kJulianDay,
  kHour24,
  kHour12,
  kMeridiem,
  kMinute,
  kSecond,
  kSecondOfDay,
  kFraction,
  kZoneName,
  kZoneOffset,
  kZoneHour,
  kZoneMinute,
};

// The width of an era or a meridiem that is written with dots.
inline constexpr std::size_t kDottedWidth = 4;

struct TemplatePart {
  DateField field = DateField::kLiteral;
  // The digits of a number, or the letters of a name.
  std::size_t width = 0;
  // As it was written, which gives a name its case.
  std::string text;
  // FM: no padding.
  bool is_compact = false;
  // "TH", "th" or nothing.
  std::string_view ordinal;
};

// The width of a month's or day's name that is not abbreviated.
inline constexpr std::size_t kFullNameWidth = 9;

// Throws 0A000 for a pattern that PostgreSQL has and we lack.
std::vector<TemplatePart> parse_date_template(std::string_view text);

}  // namespace sw
