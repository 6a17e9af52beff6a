// to_date() and to_timestamp() of text.
#include <charconv>
#include <optional>

#include "expr/function_family.h"
#include "expr/functions/templates/date_template.h"
#include "types/conversion.h"
#include "types/datetime/calendar.h"
#include "types/datetime/time_zone.h"
#include "types/utf8.h"

namespace sw {
namespace {

class DateReader {
 public:
  DateReader(std::string_view text, std::string_view pattern) : text_(text), rest_(text) {
    const std::vector<TemplatePart> parts = parse_date_template(pattern);
    for (std::size_t i = 0; i < parts.size() && !rest_.empty(); ++i) {
      if (parts[i].field == DateField::kLiteral) {
        skip_literal(parts[i].text);
        continue;
      }
      skip_spaces(rest_);
      read_field(parts[i], i + 1 < parts.size() && is_numeric(parts[i + 1].field));
      rest_.remove_prefix(std::min(parts[i].ordinal.size(), rest_.size()));
    }
  }

  std::int64_t date() const {
    CivilDate civil = civil_;
    if (is_bc_) civil.year = 1 - civil.year;
    const bool is_in_year = day_of_year_ <= day_of_year(CivilDate{civil.year, 12, 31}.to_date());
    if (!civil.is_valid() || !is_in_year) throw out_of_range();
    return checked_date(civil.to_date() + day_of_year_ - 1);
  }

  std::int64_t timestamp(const FormatContext& context) const {
    if (hour_ > 23 || minute_ > 59 || second_ > 59 || zone_minutes_ >= 16 * 60)
      throw out_of_range();
    const std::int64_t hour = is_twelve_hour_ ? hour_ % 12 + (is_pm_ ? 12 : 0) : hour_;
    const std::int64_t time_us =
        hour * kUsPerHour + minute_ * kUsPerMinute + second_ * kUsPerSecond + fraction_us_;
    const TimeZone zone =
        zone_sign_ != 0 ? TimeZone(zone_sign_ * zone_minutes_ * 60) : TimeZone::of_session(context);
    return zone.to_utc(date_to_timestamp(date()) + time_us);
  }

 private:
  static bool is_numeric(DateField field) {
    using enum DateField;
    return field != kLiteral && field != kMonthName && field != kDayName && field != kMeridiem &&
           field != kEra;
  }

  SqlError invalid(const TemplatePart& part) const {
    return {
        SqlState::kInvalidDatetimeFormat,
        fmt::format("invalid value \"{}\" for \"{}\"", utf8_prefix(rest_, part.width), part.text)};
  }
  SqlError out_of_range() const {
    return {SqlState::kDatetimeFieldOverflow,
            fmt::format("date/time field value out of range: \"{}\"", text_)};
  }

  // A separator in the template matches any separator, or none; anything else, any character.
  void skip_literal(std::string_view literal) {
    const auto is_separator = [](char c) { return !is_letter(c) && !is_digit(c); };
    if (literal.empty() || (is_separator(literal[0]) && !is_separator(rest_[0]))) return;
    skipped_minus_ = rest_[0] == '-';
    rest_.remove_prefix(utf8_prefix(rest_, 1).size());
  }

  // The position of the name, from one.
  std::int64_t take_name(const TemplatePart& part, std::span<const std::string_view> names) {
    for (std::int64_t i = 0; i < std::ssize(names); ++i) {
      const std::string_view name = names[i].substr(0, part.width);
      if (!equals_ignoring_case(rest_.substr(0, name.size()), name)) continue;
      rest_.remove_prefix(name.size());
      return i + 1;
    }
    throw invalid(part);
  }

  void read_field(const TemplatePart& part, bool has_fixed_width) {
    if (part.field == DateField::kRomanMonth || part.text.ends_with('.')) {
      throw unsupported(fmt::format("reading with the template pattern \"{}\"", part.text));
    }
    static constexpr std::string_view kMeridiems[] = {"AM", "PM"};
    static constexpr std::string_view kEras[] = {"AD", "BC"};
    if (part.field == DateField::kMonthName) {
      civil_.month = take_name(part, kMonthNames);
    } else if (part.field == DateField::kDayName) {
      take_name(part, kWeekdayNames);
    } else if (part.field == DateField::kEra) {
      is_bc_ = take_name(part, kEras) == 2;
    } else if (part.field == DateField::kMeridiem) {
      is_pm_ = take_name(part, kMeridiems) == 2;
      is_twelve_hour_ = true;
    } else {
      read_number(part, has_fixed_width && !part.is_compact);
    }
    if (is_twelve_hour_ && hour_ > 12) throw invalid(part);
    skipped_minus_ = false;
  }

  void read_number(const TemplatePart& part, bool has_fixed_width) {
    using enum DateField;
    if (part.field == kZoneHour) zone_sign_ = take_minus(rest_) || skipped_minus_ ? -1 : 1;
    std::string_view window = rest_.substr(0, has_fixed_width ? part.width : rest_.size());
    const std::string_view digits = take_while(window, is_digit);
    std::int32_t number = 0;
    const std::errc error = std::from_chars(digits.begin(), digits.end(), number).ec;
    if (error == std::errc::result_out_of_range) throw out_of_range();
    if (error != std::errc() && part.field != kZoneName && part.field != kZoneOffset)
      throw invalid(part);
    rest_.remove_prefix(digits.size());

    switch (part.field) {
      case kYear:
        civil_.year =
            part.width < 4 && digits.size() < 4 ? nearest_year(number, part.width) : number;
        break;
      case kMonth:
        civil_.month = std::max(number, 1);
        break;
      case kDay:
        civil_.day = std::max(number, 1);
        break;
      case kDayOfYear:
        day_of_year_ = std::max(number, 1);
        break;
      case kHour12:
        is_twelve_hour_ = true;
        [[fallthrough]];
      case kHour24:
        hour_ = number;
        break;
      case kMinute:
        minute_ = number;
        break;
      case kSecond:
        second_ = number;
        break;
      case kFraction:
        if (digits.size() > 6) throw out_of_range();
        fraction_us_ = number;
        for (std::size_t size = digits.size(); size < 6; ++size) fraction_us_ *= 10;
        break;
      case kZoneHour:
        zone_minutes_ += std::int64_t{number} * 60;
        break;
      case kZoneMinute:
        zone_minutes_ += number;
        break;
      default:
        throw unsupported(fmt::format("reading with the template pattern \"{}\"", part.text));
    }
  }

  // The year nearest to 2020 that ends in these digits.
  static std::int64_t nearest_year(std::int64_t ending, std::size_t width) {
    if (ending < 100 && width <= 2) return ending + (ending < 70 ? 2000 : 1900);
    return ending + (ending < 520 ? 2000 : 1000);
  }

  std::string_view text_;
  std::string_view rest_;
  CivilDate civil_{.year = 0};
  std::int64_t day_of_year_ = 1;
  std::int64_t hour_ = 0;
  std::int64_t minute_ = 0;
  std::int64_t second_ = 0;
  std::int64_t fraction_us_ = 0;
  std::int64_t zone_sign_ = 0;
  std::int64_t zone_minutes_ = 0;
  bool is_bc_ = false;
  bool is_twelve_hour_ = false;
  bool is_pm_ = false;
  // The separator just skipped may have been the sign of a zone.
  bool skipped_minus_ = false;
};

Value text_to_date(const Call& call) {
  return Value::from_int(DateReader(call.bytes(0), call.bytes(1)).date());
}

Value text_to_timestamp(const Call& call) {
  return Value::from_int(DateReader(call.bytes(0), call.bytes(1)).timestamp(call.context.format));
}

}  // namespace

void add_date_reading_functions(FunctionRegistry& registry) {
  registry.add("to_date(text, text) -> date", text_to_date).stable();
  registry.add("to_timestamp(text, text) -> timestamptz", text_to_timestamp).stable();
}

}  // namespace sw
