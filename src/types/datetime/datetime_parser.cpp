#include "types/datetime/datetime_parser.h"

#include <charconv>
#include <cmath>
#include <span>

#include "base/clock.h"
#include "types/conversion.h"
#include "types/datetime/calendar.h"

namespace sw {
namespace {

// The position, from one, of the name that `word` is or abbreviates; zero if there is none.
std::int64_t match_calendar_name(std::string_view word, std::span<const std::string_view> names) {
  for (std::size_t i = 0; word.size() >= 3 && i < names.size(); ++i) {
    if (equals_ignoring_case(word, names[i].substr(0, word.size()))) return std::int64_t(i) + 1;
  }
  return 0;
}

class DateTimeParser {
 public:
  DateTimeParser(std::string_view text, std::string_view type_name, const FormatContext& context)
      : text_(text), rest_(trim_spaces(text)), type_name_(type_name), context_(context) {}

  ParsedDateTime parse() {
    if (equals_ignoring_case(rest_, "infinity")) return {.infinity = 1};
    if (equals_ignoring_case(rest_, "-infinity")) return {.infinity = -1};
    while (!rest_.empty()) {
      if (is_digit(rest_[0])) {
        parse_number();
      } else if (is_letter(rest_[0])) {
        parse_word();
      } else if (rest_[0] == '+' || rest_[0] == '-') {
        parse_offset();
      } else {
        throw invalid();
      }
      take_while(rest_, [](char c) { return is_space(c) || c == ','; });
    }
    if (number_count_ != 0 || named_month_ != 0) set_once(result_.date, resolve_date());
    return result_;
  }

 private:
  SqlError invalid() const { return invalid_datetime(type_name_, text_); }
  SqlError out_of_range() const {
    return {SqlState::kDatetimeFieldOverflow,
            fmt::format("date/time field value out of range: \"{}\"", text_)};
  }

  template <typename T>
  void set_once(std::optional<T>& part, std::type_identity_t<T> value) const {
    if (part) throw invalid();
    part = value;
  }

  std::int64_t to_number(std::string_view digits) const {
    if (digits.empty()) throw invalid();
    std::int32_t number = 0;
    if (std::from_chars(digits.begin(), digits.end(), number).ec != std::errc())
      throw out_of_range();
    return number;
  }

  std::size_t date_part_count() const { return number_count_ + (named_month_ != 0 ? 1 : 0); }

  void add_date_number(std::string_view digits) {
    if (date_part_count() == 3) throw invalid();
    numbers_[number_count_++] = digits;
  }

  // Skips what joins one part of a date to the next.
  void skip_date_separator() {
    if (date_part_count() == 3 || rest_.empty()) return;
    if (rest_[0] == '-' || rest_[0] == '/' || rest_[0] == '.') rest_.remove_prefix(1);
  }

  void parse_number() {
    const std::string_view digits = take_while(rest_, is_digit);
    const bool expects_time = date_part_count() == 3 || type_name_ == "time";
    if (take_char(rest_, ':')) {
      const std::string_view minutes = take_while(rest_, is_digit);
      const std::string_view seconds = take_char(rest_, ':') ? take_while(rest_, is_digit) : "0";
      set_time(digits, minutes, seconds);
    } else if (expects_time && digits.size() == 6) {
      set_time(digits.substr(0, 2), digits.substr(2, 2), digits.substr(4));
    } else if (expects_time && digits.size() == 4 && !rest_.starts_with('-')) {
      set_time(digits.substr(0, 2), digits.substr(2), "0");
    } else if (date_part_count() == 0 && (digits.size() == 8 || digits.size() == 6) &&
               !rest_.starts_with('-')) {
      is_year_first_ = true;
      add_date_number(digits.substr(0, digits.size() - 4));
      add_date_number(digits.substr(digits.size() - 4, 2));
      add_date_number(digits.substr(digits.size() - 2));
    } else {
      add_date_number(digits);
      skip_date_separator();
    }
  }

  void set_time(std::string_view hours, std::string_view minutes, std::string_view seconds) {
    const std::int64_t hour = to_number(hours);
    const std::int64_t minute = to_number(minutes);
    const std::int64_t second = to_number(seconds);
    const std::int64_t fraction_us = std::llrint(take_fraction(rest_) * kUsPerSecond);
    const std::int64_t time_us =
        hour * kUsPerHour + minute * kUsPerMinute + second * kUsPerSecond + fraction_us;
    if (minute > 59 || second > 60 || time_us > kUsPerDay) throw out_of_range();
    set_once(result_.time_us, time_us);
  }

  void parse_offset() {
    const std::optional<std::int64_t> offset_s = take_zone_offset(rest_);
    if (!offset_s) throw invalid();
    if (std::abs(*offset_s) >= 16 * 3600) {
      throw SqlError(SqlState::kInvalidTimeZoneDisplacement,
                     fmt::format("time zone displacement out of range: \"{}\"", text_));
    }
    set_once(result_.zone, TimeZone(*offset_s));
  }

  void parse_word() {
    const std::string_view start = rest_;
    const std::string word = to_lower(take_while(rest_, is_letter));
    if (word == "t" || word == "at" || word == "on" || word == "ad") return;
    if (match_calendar_name(word, kWeekdayNames) != 0 || parse_special(word)) return;
    if (const std::int64_t month = match_calendar_name(word, kMonthNames)) {
      if (named_month_ != 0 || date_part_count() == 3) throw invalid();
      named_month_ = month;
      skip_date_separator();
    } else if (word == "bc") {
      is_bc_ = true;
    } else if (word == "am" || word == "pm") {
      if (!result_.time_us) throw invalid();
      if (*result_.time_us >= 13 * kUsPerHour) throw out_of_range();
      *result_.time_us %= 12 * kUsPerHour;
      if (word == "pm") *result_.time_us += 12 * kUsPerHour;
    } else {
      rest_ = start;
      const std::string_view name = take_while(rest_, [](char c) { return !is_space(c); });
      if (name.find('/') == std::string_view::npos && !TimeZone::find(name)) throw invalid();
      set_once(result_.zone, TimeZone::named(name));
    }
  }

  bool parse_special(std::string_view word) {
    if (word == "epoch") {
      set_once(result_.date, CivilDate{1970, 1, 1}.to_date());
      set_once(result_.zone, TimeZone());
    } else if (word == "allballs") {
      set_once(result_.time_us, 0);
    } else if (word == "now") {
      const std::int64_t offset_s = TimeZone::of_session(context_).offset_at(now());
      const std::int64_t local = now() + offset_s * kUsPerSecond;
      set_once(result_.date, timestamp_to_date(local));
      set_once(result_.time_us, time_of_day(local));
      set_once(result_.zone, TimeZone(offset_s));
    } else if (word == "yesterday" || word == "today" || word == "tomorrow") {
      const std::int64_t today = timestamp_to_date(TimeZone::of_session(context_).to_local(now()));
      set_once(result_.date, today + (word == "tomorrow" ? 1 : 0) - (word == "yesterday" ? 1 : 0));
    } else {
      return false;
    }
    return true;
  }

  std::int64_t now() const {
    const std::int64_t* start_us = context_.transaction_start_us;
    const bool is_known = start_us != nullptr && *start_us != 0;
    return timestamp_from_unix_us(is_known ? *start_us : wall_clock_us());
  }

  // An impossible month or day is reported before the parts that are missing.
  SqlError incomplete_date() const {
    if (named_month_ != 0 || numbers_[0].size() > 2) return invalid();
    const bool has_day = number_count_ == 2;
    const std::int64_t month = to_number(numbers_[0]);
    const std::int64_t day = has_day ? to_number(numbers_[1]) : 1;
    return month < 1 || month > 12 || day < 1 || day > 31 ? out_of_range() : invalid();
  }

  std::int64_t resolve_date() const {
    if (date_part_count() != 3) throw incomplete_date();
    const bool is_year_first = is_year_first_ || numbers_[0].size() > 2;
    const std::string_view year = is_year_first ? numbers_[0] : numbers_[number_count_ - 1];
    const std::string_view* others = is_year_first ? numbers_ + 1 : numbers_;
    CivilDate date{.year = to_number(year),
                   .month = named_month_ != 0 ? named_month_ : to_number(others[0]),
                   .day = to_number(others[number_count_ - 2])};
    if (year.size() <= 2 && !is_bc_) date.year += date.year < 70 ? 2000 : 1900;
    if (date.year == 0) throw out_of_range();
    if (is_bc_) date.year = 1 - date.year;
    if (!date.is_valid()) throw out_of_range();
    return date.to_date();
  }

  std::string_view text_;
  std::string_view rest_;
  std::string_view type_name_;
  const FormatContext& context_;
  ParsedDateTime result_;
  // The numbers of the date, in the order written.
  std::string_view numbers_[3];
  std::size_t number_count_ = 0;
  std::int64_t named_month_ = 0;
  bool is_year_first_ = false;
  bool is_bc_ = false;
};

}  // namespace

ParsedDateTime parse_datetime(std::string_view text, std::string_view type_name,
                              const FormatContext& context) {
  return DateTimeParser(text, type_name, context).parse();
}

SqlError invalid_datetime(std::string_view type_name, std::string_view text) {
  return {SqlState::kInvalidDatetimeFormat,
          fmt::format("invalid input syntax for type {}: \"{}\"", type_name, text)};
}

double take_fraction(std::string_view& text) {
  const char* start = text.data();
  if (!take_char(text, '.')) return 0;
  take_while(text, is_digit);
  double fraction = 0;
  std::from_chars(start, text.data(), fraction);
  return fraction;
}

}  // namespace sw
