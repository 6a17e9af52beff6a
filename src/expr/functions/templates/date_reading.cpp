// to_date() and to_timestamp() of text.
#include <optional>
#include <span>
#include <vector>

#include "expr/function_family.h"
#include "expr/functions/templates/date_template.h"
#include "expr/functions/templates/numerals.h"
#include "expr/functions/templates/scanned_date.h"
#include "expr/functions/templates/template_text.h"
#include "types/conversion.h"
#include "types/datetime/calendar.h"
#include "types/datetime/clock_text.h"
#include "types/utf8.h"

namespace sw {
namespace {

// Matches text to a template. Whatever is left over of either is ignored.
class DateScanner {
 public:
  DateScanner(std::string_view text, std::string_view pattern)
      : text_(text), rest_(text), parts_(parse_date_template(pattern)) {}

  ScannedDate scan() && {
    for (const TemplatePart& part : parts_) {
      if (rest_.empty()) break;
      const bool is_text = part.field == kLiteral || part.field == kSeparator;
      is_exact_ |= part.field == kExactSpacing;
      if (!is_text || &part == parts_.data()) skip_spare_spaces();
      if (is_text) {
        skip_text(part);
        continue;
      }
      check_calendar(part);
      read_field(part);
      spare_skips_ = 0;
      skip_spare_spaces();
    }
    return found_;
  }

  ScannedDate scan_strictly() && {
    is_exact_ = true;
    for (const TemplatePart& part : parts_) {
      if (rest_.empty()) throw mismatch("input string is too short for datetime format");
      if (part.field != kLiteral && part.field != kSeparator) {
        check_calendar(part);
        read_field(part);
      } else if (take_template_character(rest_) != part.text) {
        throw mismatch(fmt::format("unmatched format {} \"{}\"",
                                   part.field == kLiteral ? "character" : "separator", part.text));
      }
    }
    if (!trim_spaces(rest_).empty()) {
      throw mismatch("trailing characters remain in input string after datetime format");
    }
    return found_;
  }

 private:
  using enum DateField;

  static SqlError mismatch(std::string message) {
    return {SqlState::kInvalidDatetimeFormat, std::move(message)};
  }

  SqlError invalid(const TemplatePart& part) const {
    return {
        SqlState::kInvalidDatetimeFormat,
        fmt::format("invalid value \"{}\" for \"{}\"", utf8_prefix(rest_, part.width), part.text)};
  }

  void skip_spare_spaces() {
    if (!is_exact_) spare_skips_ += std::ssize(take_while(rest_, is_space));
  }

  // A separator in the template matches any separator, or none; anything else, any character.
  void skip_text(const TemplatePart& part) {
    if (rest_.empty()) return;
    const bool is_at_separator = is_date_separator(rest_[0]);
    if (!is_exact_ && (part.field == kSeparator ? !is_at_separator : spare_skips_ > 0)) {
      --spare_skips_;
    } else {
      take_template_character(rest_);
    }
  }

  void check_calendar(const TemplatePart& part) {
    switch (part.field) {
      case kIsoYear:
      case kIsoWeek:
      case kIsoDayOfYear:
      case kIsoDayOfWeek:
        found_.is_iso = true;
        break;
      case kYear:
      case kYearWithComma:
      case kMonth:
      case kMonthName:
      case kRomanMonth:
      case kWeekOfYear:
      case kWeekOfMonth:
      case kDayOfYear:
      case kDay:
      case kDayOfWeek:
        is_gregorian_ = true;
        break;
      default:
        return;
    }
    if (found_.is_iso && is_gregorian_) {
      throw SqlError(SqlState::kInvalidDatetimeFormat, "invalid combination of date conventions")
          .hint("Do not mix Gregorian and ISO week date conventions in a formatting template.");
    }
  }

  static void set(std::int64_t& field, std::int64_t value, const TemplatePart& part) {
    if (field != 0 && field != value) {
      throw SqlError(
          SqlState::kInvalidDatetimeFormat,
          fmt::format("conflicting values for \"{}\" field in formatting string", part.text));
    }
    field = value;
  }

  bool take_word(std::string_view word) {
    if (!equals_ignoring_case(rest_.substr(0, word.size()), word)) return false;
    rest_.remove_prefix(word.size());
    return true;
  }

  // The position of the name, from zero.
  std::int64_t take_name(const TemplatePart& part, std::span<const std::string_view> names) {
    for (std::int64_t i = 0; i < std::ssize(names); ++i) {
      if (take_word(names[i].substr(0, part.width))) return i;
    }
    throw invalid(part);
  }

  std::int64_t take_roman_month(const TemplatePart& part) {
    // Downwards, a numeral comes before any that is its prefix.
    for (std::int64_t month = 12; month >= 1; --month) {
      if (take_word(roman_numeral(month))) return month;
    }
    throw invalid(part);
  }

  // Where one number runs straight into the next, only its width can tell where it ends.
  bool has_fixed_width(const TemplatePart& part) const {
    if (part.is_compact || !part.ordinal.empty() || &part == &parts_.back()) return false;
    const TemplatePart& next = *(&part + 1);
    switch (next.field) {
      case kLiteral:
        return is_digit(next.text[0]);
      case kSeparator:
      case kExactSpacing:
      case kEra:
      case kMonthName:
      case kRomanMonth:
      case kDayName:
      case kMeridiem:
      case kZoneName:
      case kZoneOffset:
      case kZoneHour:
        return false;
      default:
        return true;
    }
  }

  // Returns how many characters it took.
  std::size_t read_number(std::int64_t& field, const TemplatePart& part) {
    const std::size_t size_before = rest_.size();
    skip_spaces(rest_);
    const bool is_fixed = has_fixed_width(part);
    std::string_view window = is_fixed ? rest_.substr(0, part.width) : rest_;
    const std::size_t window_size = window.size();
    if (is_fixed && window_size < part.width) {
      throw SqlError(SqlState::kInvalidDatetimeFormat,
                     fmt::format("source string too short for \"{}\" formatting field", part.text))
          .hint("If the text is not of fixed width, use the \"FM\" modifier.");
    }
    const std::optional<Int128> number = take_integer(window);
    if (!number || (is_fixed && !window.empty())) throw invalid(part);
    if (*number != static_cast<std::int32_t>(*number)) {
      throw SqlError(SqlState::kDatetimeFieldOverflow,
                     fmt::format("value for \"{}\" in source string is out of range", part.text));
    }
    set(field, static_cast<std::int64_t>(*number), part);
    rest_.remove_prefix(window_size - window.size());
    return size_before - rest_.size();
  }

  void read_fraction(std::int64_t& field, std::size_t digits, const TemplatePart& part) {
    for (std::size_t size = read_number(field, part); size < digits; ++size) field *= 10;
  }

  // One that is short of digits is the nearest to 2020 that ends in them.
  void read_year(const TemplatePart& part) {
    std::int64_t& year = found_.year;
    found_.is_year_short = part.width <= 2;
    if (read_number(year, part) >= 4 || part.width == 4) return;
    if (year < 100) {
      year += year < 70 ? 2000 : 1900;
    } else {
      year += year < 520 ? 2000 : 1000;
    }
  }

  void read_year_with_comma(const TemplatePart& part) {
    const std::optional<Int128> thousands = take_integer(rest_);
    if (!thousands || *thousands != static_cast<std::int32_t>(*thousands) || !take_char(rest_, ','))
      throw invalid(part);
    skip_spaces(rest_);
    std::string_view window = rest_.substr(0, 3);
    const std::size_t window_size = window.size();
    const std::optional<Int128> units = take_integer(window);
    if (!units) throw invalid(part);
    rest_.remove_prefix(window_size - window.size());
    set(found_.year, static_cast<std::int64_t>(*thousands * 1000 + *units), part);
    found_.is_year_short = false;
  }

  void read_zone_hour(const TemplatePart& part) {
    // A minus that no separator of the template accounts for is the zone's sign.
    const bool skipped_sign = spare_skips_ > 0 && text_[text_.size() - rest_.size() - 1] == '-';
    if (take_char(rest_, '+') || take_char(rest_, ' ')) {
      found_.zone_sign = 1;
    } else {
      found_.zone_sign = take_char(rest_, '-') || skipped_sign ? -1 : 1;
    }
    read_number(found_.zone_hour, part);
  }

  void read_field(const TemplatePart& part) {
    static constexpr std::string_view kMeridiems[2][2] = {{"AM", "PM"}, {"A.M.", "P.M."}};
    static constexpr std::string_view kEras[2][2] = {{"AD", "BC"}, {"A.D.", "B.C."}};
    const std::size_t dots = part.width == kDottedWidth ? 1 : 0;
    switch (part.field) {
      case kExactSpacing:
        return;
      case kEra:
        return set(found_.is_bc, take_name(part, kEras[dots]), part);
      case kMeridiem:
        found_.is_twelve_hour = true;
        return set(found_.is_pm, take_name(part, kMeridiems[dots]), part);
      case kMonthName:
        return set(found_.month, take_name(part, kMonthNames) + 1, part);
      case kRomanMonth:
        return set(found_.month, take_roman_month(part), part);
      case kDayName:
        set(found_.weekday, take_name(part, kWeekdayNames), part);
        ++found_.weekday;
        return;
      case kZoneHour:
        return read_zone_hour(part);
      case kZoneMinute:
        if (found_.zone_sign == 0) found_.zone_sign = 1;
        read_number(found_.zone_minute, part);
        return;
      case kZoneName:
      case kZoneOffset:
        throw unsupported(fmt::format("reading with the template pattern \"{}\"", part.text));
      default:
        read_numeric_field(part);
        for (std::size_t i = 0; i < part.ordinal.size(); ++i) take_template_character(rest_);
    }
  }

  void read_numeric_field(const TemplatePart& part) {
    switch (part.field) {
      case kYear:
      case kIsoYear:
        return read_year(part);
      case kYearWithComma:
        return read_year_with_comma(part);
      case kMillisecond:
        return read_fraction(found_.millisecond, 3, part);
      case kFraction:
        found_.precision = static_cast<int>(part.width);
        [[fallthrough]];
      case kMicrosecond:
        return read_fraction(found_.microsecond, 6, part);
      case kIsoDayOfWeek:
        read_number(found_.weekday, part);
        found_.weekday = found_.weekday >= 7 ? 1 : found_.weekday + 1;
        return;
      case kQuarter: {
        std::int64_t ignored = 0;
        read_number(ignored, part);
        return;
      }
      default:
        found_.is_twelve_hour |= part.field == kHour12;
        read_number(plain_field(part.field), part);
    }
  }

  std::int64_t& plain_field(DateField field) {
    switch (field) {
      case kCentury:
        return found_.century;
      case kMonth:
        return found_.month;
      case kWeekOfYear:
      case kIsoWeek:
        return found_.week_of_year;
      case kWeekOfMonth:
        return found_.week_of_month;
      case kDayOfYear:
      case kIsoDayOfYear:
        return found_.day_of_year;
      case kDay:
        return found_.day;
      case kDayOfWeek:
        return found_.weekday;
      case kJulianDay:
        return found_.julian_day;
      case kMinute:
        return found_.minute;
      case kSecond:
        return found_.second;
      case kSecondOfDay:
        return found_.second_of_day;
      default:
        return found_.hour;
    }
  }

  std::string_view text_;
  std::string_view rest_;
  const std::vector<TemplatePart> parts_;
  ScannedDate found_;
  bool is_gregorian_ = false;
  // FX: spaces are not skipped, and each character of the template takes one of the text.
  bool is_exact_ = false;
  // Since the last field: the characters skipped in the text, less those passed in the template.
  std::int64_t spare_skips_ = 0;
};

Value text_to_date(const Call& call) {
  const ScannedDate scanned = DateScanner(call.bytes(0), call.bytes(1)).scan();
  return Value::from_int(checked_date(scanned.resolve(call.bytes(0)).date));
}

Value text_to_timestamp(const Call& call) {
  const ScannedDate scanned = DateScanner(call.bytes(0), call.bytes(1)).scan();
  const ScannedDate::Moment moment = scanned.resolve(call.bytes(0));
  const TimeZone zone = moment.zone ? *moment.zone : TimeZone::of_session(call.context.format);
  const std::int64_t timestamp = zone.to_utc(local_timestamp(moment.date, moment.time_us));
  return Value::from_int(checked_timestamp(round_microseconds(timestamp, scanned.precision)));
}

}  // namespace

ScannedDate scan_date_strictly(std::string_view text, std::string_view pattern) {
  return DateScanner(text, pattern).scan_strictly();
}

void add_date_reading_functions(FunctionRegistry& registry) {
  registry.add("to_date(text, text) -> date", text_to_date).stable();
  registry.add("to_timestamp(text, text) -> timestamptz", text_to_timestamp).stable();
}

}  // namespace sw
