// to_char() of timestamps and intervals.
#include <cstdlib>

#include "expr/function_family.h"
#include "expr/functions/datetime_zone.h"
#include "expr/functions/templates/date_template.h"
#include "expr/functions/templates/numerals.h"
#include "types/conversion.h"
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
      const bool keeps_zeros = !part.is_compact || part.field == DateField::kFraction;
      // Only the sign of an interval's days counts towards the width.
      const std::size_t digits = part.width - (number < 0 && part.field == DateField::kDay ? 1 : 0);
      append_integer(number, out, keeps_zeros ? digits : 0);
      if (!part.ordinal.empty()) out += in_case_of(part.ordinal, ordinal_suffix(std::abs(number)));
    }
    return out;
  }

 private:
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

  std::int64_t date() const {
    if (date_) return *date_;
    throw SqlError(SqlState::kInvalidDatetimeFormat,
                   "invalid format specification for an interval value");
  }

  std::optional<std::string> word_for(const TemplatePart& part) const {
    using enum DateField;
    switch (part.field) {
      case kLiteral:
        return part.text;
      case kMonthName:
        return name_for(part, kMonthNames[CivilDate::from_date(date()).month - 1]);
      case kRomanMonth:
        return name_for(part, roman_numeral(CivilDate::from_date(date()).month));
      case kDayName:
        return name_for(part, kWeekdayNames[day_of_week(date())]);
      case kEra:
        return initials_for(part, CivilDate::from_date(date()).year > 0 ? "AD" : "BC");
      case kMeridiem:
        return initials_for(part, time_us_ / kUsPerHour % 24 < 12 ? "AM" : "PM");
      case kZoneName:
        return in_case_of(part.text, zone_name_);
      case kZoneHour:
        return fmt::format("{}{:02}", offset_s_ < 0 ? '-' : '+', std::abs(offset_s_) / 3600);
      case kZoneOffset: {
        std::string offset;
        append_zone_offset(offset_s_ / 60 * 60, offset);
        if (part.is_compact && offset[1] == '0') offset.erase(1, 1);
        return offset;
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
        return year_for(part, civil_.year);
      case kIsoYear:
        return year_for(part, iso_year(date()));
      case kCentury:
        return civil_.year > 0 ? (civil_.year + 99) / 100 : civil_.year / 100 - 1;
      case kQuarter:
        return (civil_.month + 2) / 3;
      case kMonth:
        return civil_.month;
      case kWeekOfYear:
        return (day_of_year(date()) + 6) / 7;
      case kIsoWeek:
        return iso_week(date());
      case kWeekOfMonth:
        return (civil_.day + 6) / 7;
      case kDayOfYear:
        return day_of_year(date());
      case kDay:
        return civil_.day;
      case kDayOfWeek:
        return day_of_week(date()) + 1;
      case kIsoDayOfWeek:
        return iso_day_of_week(date());
      case kJulianDay:
        return date() + kEpochJulianDay;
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
      case kFraction:
        return time_us_ % kUsPerSecond / power_of_ten(6 - part.width);
      default:
        return std::abs(offset_s_) / 60 % 60;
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

Value interval_to_char(const Call& call) {
  if (call.bytes(1).empty()) return {};
  return call.copy(DateFormatter(Interval::from_value(call[0])).format(call.bytes(1)));
}

}  // namespace

void add_date_formatting_functions(FunctionRegistry& registry) {
  registry.add("to_char(timestamp, text) -> text", timestamp_to_char).stable();
  registry.add("to_char(timestamptz, text) -> text", timestamp_to_char).stable();
  registry.add("to_char(interval, text) -> text", interval_to_char).stable();
}

}  // namespace sw
