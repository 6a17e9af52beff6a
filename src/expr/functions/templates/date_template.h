// The templates of to_char(), to_date() and to_timestamp(), such as 'FMDD Mon YYYY HH24:MI'.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace sw {

enum class DateField : std::uint8_t {
  // One character. One in quotes is never a separator.
  kLiteral,
  kSeparator,
  // FX
  kExactSpacing,
  kYear,
  kYearWithComma,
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
  kIsoDayOfYear,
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
  kMillisecond,
  kMicrosecond,
  // FF1 to FF6
  kFraction,
  // The fields of a zone come last.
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
  std::string_view text;
  // FM: no padding.
  bool is_compact = false;
  // "TH", "th" or nothing.
  std::string_view ordinal;
};

// The width of a month's or day's name that is not abbreviated.
inline constexpr std::size_t kFullNameWidth = 9;

// A space, or one of ASCII's marks of punctuation.
bool is_date_separator(char c);

// The parts borrow from `text`.
std::vector<TemplatePart> parse_date_template(std::string_view text);

// Throws 22007 if, outside quotes, it has anything but fields and the separators of SQL's standard.
void check_strict_date_template(std::string_view text);

}  // namespace sw
