// to_char() of timestamps and intervals.
#include <algorithm>
#include <cstdlib>
#include <optional>
#include <string>

#include "base/clock.h"
#include "expr/function_family.h"
#include "expr/functions/datetime_zone.h"
#include "expr/functions/templates/date_template.h"
#include "expr/functions/templates/numerals.h"
#include "types/conversion.h"
#include "types/datetime/calendar.h"
#include "types/datetime/interval.h"
#include "types/numeric/decimal.h"

namespace sw {
namespace {

class DateFormatter {
 public:
  DateFormatter(std::int64_t timestamp, const TimeZone& zone, bool has_zone)
      : offset_s_(zone.offset_at(timestamp)),
        date_(timestamp_to_date(zone.to_local(timestamp))),
        civil_(CivilDate::from_date(*date_)),
        time_us_(time_of_day(zone.to_local(timestamp))),
        zone_name_(has_zone ? zone.abbreviation_at(timestamp) : "") {}

  explicit DateFormatter(const Interval& interval)
      : civil_{interval.months / 12, interval.months % 12, interval.days},
        time_us_(interval.time_us) {}

  std::string format(std::string_view pattern) const {
    std::string out;
    for (const TemplatePart& part : parse_date_template(pattern)) {
      if (const std::optional<std::string> word = word_for(part)) {
        out += *word;
        continue;
      }
      const std::int64_t number = number_for(part);
      append_number(part, number, out);
      if (!part.ordinal.empty()) out += in_case_of(part.ordinal, ordinal_suffix(std::abs(number)));
    }
    return out;
  }

 private:
  void append_number(const TemplatePart& part, std::int64_t number, std::string& out) const {
    using enum DateField;
    const int width = static_cast<int>(part.width);
    const auto append = [&](int size) { out += fmt::format("{:0{}}", number, std::max(size, 1)); };
    switch (part.field) {
      case kYearWithComma:
        out += fmt::format("{},{:03}", number / 1000, number % 1000);
        return;
      case kMillisecond:
      case kMicrosecond:
      case kFraction:
        return append(width);
      case kSecondOfDay:
        return append(1);
      default:
        return append(part.is_compact ? 1 : width + (has_room_for_sign(part, number) ? 1 : 0));
    }
  }

  // Elsewhere the sign of a negative interval takes the place of a leading zero.
  bool has_room_for_sign(const TemplatePart& part, std::int64_t number) const {
    using enum DateField;
    switch (part.field) {
      case kYear:
      case kIsoYear:
        return !date_ && civil_.year < 0 && part.width > 1;
      case kHour12:
        return time_us_ <= -kUsPerHour;
      case kCentury:
      case kMonth:
      case kHour24:
      case kMinute:
      case kSecond:
        return number < 0;
      default:
        return false;
    }
  }

  // In capitals, in small letters or as it is, following the first two letters of `model`.
  static std::string in_case_of(std::string_view model, std::string_view word) {
    if (model[0] == to_lower(model[0])) return to_lower(word);
    std::string result(word);
    if (model[1] == to_upper(model[1])) {
      for (char& c : result) c = to_upper(c);
    }
    return result;
  }

  static std::string name_for(const TemplatePart& part, std::string_view name) {
    std::string text = in_case_of(part.text, name.substr(0, part.width));
    if (!part.is_compact) text.resize(part.width, ' ');
    return text;
  }

  static std::string initials_for(const TemplatePart& part, std::string_view letters) {
    if (part.width != kDottedWidth) return in_case_of(part.text, letters);
    return in_case_of(part.text, fmt::format("{}.{}.", letters[0], letters[1]));
  }

  void reject_interval() const {
    if (date_) return;
    throw SqlError(SqlState::kInvalidDatetimeFormat,
                   "invalid format specification for an interval value");
  }
  std::int64_t date() const {
    reject_interval();
    return *date_;
  }
  // For the patterns that take an interval's years, months and days as if they were a date.
  std::int64_t day_number() const { return date_ ? *date_ : civil_.to_date(); }
  std::int64_t days_into_year() const {
    return date_ ? day_of_year(*date_)
                 : (civil_.year * 12 + civil_.month) * kDaysPerMonth + civil_.day;
  }

  // An interval's negative months count back from December.
  std::string roman_month(const TemplatePart& part) const {
    if (civil_.month == 0 && civil_.year == 0) return "";
    const std::int64_t whole_years = civil_.year < 0 ? 1 : 12;
    const std::int64_t month = civil_.month < 0 ? 13 + civil_.month : civil_.month;
    return name_for(part, roman_numeral(month == 0 ? whole_years : month));
  }

  std::optional<std::string> word_for(const TemplatePart& part) const {
    using enum DateField;
    if (part.field >= kZoneName) reject_interval();
    switch (part.field) {
      case kLiteral:
      case kSeparator:
        return std::string(part.text);
      case kExactSpacing:
        return "";
      case kQuarter:
        return civil_.month == 0 ? std::optional<std::string>("") : std::nullopt;
      case kMonthName:
        return name_for(part, kMonthNames[CivilDate::from_date(date()).month - 1]);
      case kRomanMonth:
        return roman_month(part);
      case kDayName:
        return name_for(part, kWeekdayNames[day_of_week(date())]);
      case kEra:
        return initials_for(part, CivilDate::from_date(date()).year > 0 ? "AD" : "BC");
      case kMeridiem:
        return initials_for(part, time_us_ / kUsPerHour % 24 < 12 ? "AM" : "PM");
      case kZoneName:
        return part.text == "tz" ? to_lower(zone_name_) : zone_name_;
      case kZoneMinute:
        return fmt::format("{:02}", std::abs(offset_s_) / 60 % 60);
      case kZoneHour:
        return fmt::format("{}{:02}", offset_s_ < 0 ? '-' : '+', std::abs(offset_s_) / 3600);
      case kZoneOffset: {
        const std::int64_t size = std::abs(offset_s_);
        return fmt::format("{}{:0{}}{}", offset_s_ < 0 ? '-' : '+', size / 3600,
                           part.is_compact ? 1 : 2,
                           size % 3600 == 0 ? "" : fmt::format(":{:02}", size / 60 % 60));
      }
      default:
        return std::nullopt;
    }
  }

  std::int64_t year_for(const TemplatePart& part, std::int64_t year) const {
    if (date_ && year <= 0) year = 1 - year;
    return part.width == 4 ? year : year % power_of_ten(part.width);
  }

  static std::int64_t power_of_ten(std::size_t exponent) {
    return static_cast<std::int64_t>(numeric::power_of_ten(static_cast<int>(exponent)));
  }

  std::int64_t number_for(const TemplatePart& part) const {
    using enum DateField;
    const std::int64_t hour = time_us_ / kUsPerHour;
    switch (part.field) {
      case kYear:
      case kYearWithComma:
        return year_for(part, civil_.year);
      case kIsoYear:
        return year_for(part, iso_year(day_number()));
      case kCentury:
        if (!date_) return civil_.year / 100;
        return civil_.year > 0 ? (civil_.year + 99) / 100 : civil_.year / 100 - 1;
      case kQuarter:
        return (civil_.month - 1) / 3 + 1;
      case kMonth:
        return civil_.month;
      case kWeekOfYear:
        return (days_into_year() - 1) / 7 + 1;
      case kIsoWeek:
        return iso_week(day_number());
      case kWeekOfMonth:
        return (civil_.day - 1) / 7 + 1;
      case kDayOfYear:
        return days_into_year();
      case kIsoDayOfYear:
        return day_number() - start_of_iso_year(iso_year(day_number())) + 1;
      case kDay:
        return civil_.day;
      case kDayOfWeek:
        return day_of_week(date()) + 1;
      case kIsoDayOfWeek:
        return iso_day_of_week(date());
      case kJulianDay:
        return day_number() + kEpochJulianDay;
      case kHour24:
        return hour;
      case kHour12:
        return hour % 12 == 0 ? 12 : hour % 12;
      case kMinute:
        return time_us_ / kUsPerMinute % 60;
      case kSecond:
        return time_us_ / kUsPerSecond % 60;
      case kSecondOfDay:
        return time_us_ / kUsPerSecond;
      default:
        return time_us_ % kUsPerSecond / power_of_ten(6 - part.width);
    }
  }

  std::int64_t offset_s_ = 0;
  // An interval has none.
  std::optional<std::int64_t> date_;
  CivilDate civil_;
  std::int64_t time_us_;
  std::string zone_name_;
};

Value timestamp_to_char(const Call& call) {
  if (!is_finite_timestamp(call.integer(0)) || call.bytes(1).empty()) return {};
  const DateFormatter formatter(call.integer(0), calendar_zone(call.type(0), call),
                                &call.type(0) == timestamptz_type());
  return call.copy(formatter.format(call.bytes(1)));
}

Value clock_as_text(const Call& call) {
  const DateFormatter formatter(timestamp_from_unix_us(wall_clock_us()),
                                calendar_zone(*timestamptz_type(), call), true);
  return call.copy(formatter.format("Dy Mon DD HH24:MI:SS.US YYYY TZ"));
}

Value interval_to_char(const Call& call) {
  if (call.bytes(1).empty()) return {};
  return call.copy(DateFormatter(Interval::from_value(call[0])).format(call.bytes(1)));
}

}  // namespace

void add_date_formatting_functions(FunctionRegistry& registry) {
  registry.add("to_char(timestamp, text) -> text", timestamp_to_char).stable();
  registry.add("to_char(timestamptz, text) -> text", timestamp_to_char).stable();
  registry.add("to_char(interval, text) -> text", interval_to_char).stable();
  registry.add("timeofday() -> text", clock_as_text).make_volatile();
}

}  // namespace sw
