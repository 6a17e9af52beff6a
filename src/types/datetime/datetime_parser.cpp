#include "types/datetime/datetime_parser.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "base/clock.h"
#include "types/conversion.h"
#include "types/datetime/calendar.h"
#include "types/datetime/clock_text.h"
#include "types/datetime/datetime_tokens.h"
#include "types/datetime/time_unit.h"

namespace sw {
namespace {

// Reads the tokens from left to right. What a number means depends on the fields that are already
// known, and no field may be given twice.
class DateTimeParser {
 public:
  DateTimeParser(std::string_view text, std::string_view type_name, const FormatContext& context)
      : text_(text), type_name_(type_name), context_(context) {}

  ParsedDateTime parse_date_and_time() && {
    read_tokens();
    if (special_ && special_->kind == Word::kInfinity) return {.infinity = special_->value};
    if (special_) return {.date = CivilDate{1970, 1, 1}.to_date(), .zone = TimeZone()};
    if (!has_all(kDate)) throw invalid();
    apply_daylight();
    return {.date = date_.to_date(),
            .time_us = static_cast<std::int64_t>(clock_.total_us()),
            .zone = std::move(zone_)};
  }

  std::int64_t parse_time_only() {
    is_time_only_ = true;
    read_tokens();
    check_clock();
    if (!has_all(kTime)) throw invalid();
    apply_daylight();
    // A zone's offset must be known, even if the type has no use for it.
    const bool needs_date = zone_form_ == ZoneForm::kName
                                ? !zone_->has_one_offset()
                                : zone_form_ != ZoneForm::kOffset && has_any(kDate);
    if (needs_date && !has_all(kDate)) throw invalid();
    return static_cast<std::int64_t>(clock_.total_us());
  }

  ZonedTime parse_zoned_time() && {
    const std::int64_t time_us = parse_time_only();
    const TimeZone session_zone = TimeZone::of_session(context_);
    if (has_any(kDate) && !has_all(kDate) && !zone_) throw invalid();
    const std::int64_t date =
        has_all(kDate) ? date_.to_date() : timestamp_to_date(session_zone.to_local(now()));
    return {time_us, zone_.value_or(session_zone).offset_for_local(local_timestamp(date, time_us))};
  }

 private:
  using Token = DateTimeToken::Kind;
  using Word = DateTimeWord::Kind;

  using Fields = unsigned;
  static constexpr Fields kYear = 1 << 0;
  static constexpr Fields kMonth = 1 << 1;
  static constexpr Fields kDay = 1 << 2;
  static constexpr Fields kHour = 1 << 3;
  static constexpr Fields kMinute = 1 << 4;
  static constexpr Fields kSecond = 1 << 5;
  static constexpr Fields kFraction = 1 << 6;
  static constexpr Fields kZone = 1 << 7;
  static constexpr Fields kDaylight = 1 << 8;
  static constexpr Fields kWeekday = 1 << 9;
  static constexpr Fields kMeridiem = 1 << 10;
  static constexpr Fields kEra = 1 << 11;
  static constexpr Fields kSpecial = 1 << 12;
  static constexpr Fields kDate = kYear | kMonth | kDay;
  static constexpr Fields kTime = kHour | kMinute | kSecond | kFraction;

  enum class ZoneForm : std::uint8_t { kNone, kOffset, kDatedAbbreviation, kName };

  SqlError invalid() const { return invalid_datetime(type_name_, text_); }
  SqlError out_of_range() const {
    return {SqlState::kDatetimeFieldOverflow,
            fmt::format("date/time field value out of range: \"{}\"", text_)};
  }

  bool has_any(Fields fields) const { return (known_ & fields) != 0; }
  bool has_all(Fields fields) const { return (known_ & fields) == fields; }
  void claim(Fields fields) {
    if (has_any(fields)) throw invalid();
    known_ |= fields;
  }

  std::int64_t take_number(std::string_view& text) const {
    const std::optional<Int128> number = take_integer(text);
    if (!number) throw invalid();
    if (*number > INT32_MAX) throw out_of_range();
    return static_cast<std::int64_t>(*number);
  }
  std::int64_t to_number(std::string_view digits) const { return take_number(digits); }
  void take_fraction_of_second(std::string_view& text) {
    if (text.starts_with('.')) clock_.fraction_us = std::llrint(take_fraction(text) * kUsPerSecond);
  }

  void read_tokens() {
    if (!tokens_.split(text_)) throw invalid();
    for (const DateTimeToken& token : tokens_.all()) {
      switch (token.kind) {
        case Token::kNumber:
          read_number(token);
          break;
        case Token::kClock:
          read_clock(token.text);
          break;
        case Token::kJoined:
          read_joined(token);
          break;
        case Token::kSigned:
          read_offset(token.text);
          break;
        case Token::kWord:
          read_word(token);
          break;
      }
    }
    resolve_date();
    if (has_any(kMeridiem)) {
      if (clock_.hours > 12) throw out_of_range();
      clock_.hours = clock_.hours % 12 + meridiem_hour_;
    }
  }

  // Where only a time is wanted, a date can only come first, and must be plainly followed by more.
  bool is_date_before_time(const DateTimeToken& token) const {
    const std::span<const DateTimeToken> tokens = tokens_.all();
    if (&token != tokens.data() || tokens.size() < 2) return false;
    return tokens.back().kind == Token::kJoined ||
           (token.kind == Token::kJoined && tokens[1].kind == Token::kClock);
  }

  void read_number(const DateTimeToken& token) {
    const std::string_view text = token.text;
    const std::size_t point = text.find('.');
    const bool has_point = point != std::string_view::npos;
    if (label_) {
      read_labelled_number(*std::exchange(label_, std::nullopt), text);
    } else if (std::exchange(time_follows_, false)) {
      read_packed_time(text);
      special_.reset();
    } else if (has_point && (is_time_only_ ? is_date_before_time(token) : !has_any(kDate))) {
      read_date(text);
    } else if (is_time_only_ || (has_point && point > 2)) {
      read_packed_time(text);
    } else if (text.size() >= 6 && (!has_any(kDate) || !has_any(kTime))) {
      read_packed(text);
    } else {
      read_date_part(text, has_month_name_);
    }
  }

  void read_joined(const DateTimeToken& token) {
    std::string_view text = token.text;
    const bool is_date = is_time_only_ ? is_date_before_time(token)
                                       : !label_ && !time_follows_ && !has_all(kMonth | kDay);
    if (is_date) return read_date(text);
    if (!is_time_only_ && label_ == TimeUnit::kJulian) {
      label_.reset();
      set_julian_day(take_number(text));
      read_offset(text);
      return claim(kTime);
    }
    if (!is_time_only_ && (label_ || (time_follows_ && !is_digit(text[0])))) throw invalid();
    if (!is_digit(text[0])) {
      if (!read_zone_name(text)) throw unknown_time_zone(text);
      return;
    }
    // 040506-08
    time_follows_ = false;
    const std::size_t minus = text.find('-');
    if (has_all(kTime) || minus == std::string_view::npos) throw invalid();
    read_offset(text.substr(minus));
    read_packed(text.substr(0, minus));
  }

  // A whole date in one token. A month's name is read first, wherever it stands.
  void read_date(std::string_view text) {
    bool has_month_name = false;
    for_each_part(text, [&](std::string_view part) {
      if (is_digit(part[0])) return;
      const std::optional<DateTimeWord> word = find_datetime_word(part);
      if (!word || word->kind != Word::kMonth) throw invalid();
      claim(kMonth);
      date_.month = word->value;
      has_month_name = true;
    });
    for_each_part(text, [&](std::string_view part) {
      if (is_digit(part[0])) read_date_part(part, has_month_name);
    });
    // Only an offset or a zone's name may stand before such a date.
    if ((known_ & ~kZone) != kDate || zone_form_ == ZoneForm::kDatedAbbreviation) throw invalid();
  }

  template <typename Visit>
  void for_each_part(std::string_view text, const Visit& visit) const {
    while (!text.empty()) {
      take_while(text, [](char c) { return !is_digit(c) && !is_letter(c); });
      if (text.empty()) throw invalid();
      visit(take_while(text, is_digit(text[0]) ? is_digit : is_letter));
      // Whatever ends a part is its separator.
      if (!text.empty()) text.remove_prefix(1);
    }
  }

  void read_date_part(std::string_view text, bool has_month_name) {
    std::string_view rest = text;
    const std::int64_t number = take_number(rest);
    take_fraction_of_second(rest);
    const bool is_long = text.size() > 2;
    const auto set_year = [&] {
      claim(kYear);
      date_.year = number;
      lacks_century_ = !is_long;
    };
    const auto set = [&](Fields field, std::int64_t& part) {
      claim(field);
      part = number;
    };
    const DateOrder order = context_.settings_or_defaults().date_order;
    const bool may_be_year = is_long || order == DateOrder::kYearFirst;
    switch (known_ & kDate) {
      case 0:
        if (may_be_year) return set_year();
        return order == DateOrder::kDayFirst ? set(kDay, date_.day) : set(kMonth, date_.month);
      case kYear:
        if (text.size() == 3 && number >= 1 && number <= 366) {
          return set(kMonth | kDay, day_of_year_);
        }
        return set(kMonth, date_.month);
      case kMonth:
        return has_month_name && may_be_year ? set_year() : set(kDay, date_.day);
      case kDay:
        return set(kMonth, date_.month);
      case kYear | kMonth:
        set(kDay, date_.day);
        // In '08 Jan 1999' the first number has been taken for a year, and turns out to be the day.
        if (has_month_name && is_long && std::exchange(lacks_century_, false)) {
          std::swap(date_.year, date_.day);
        }
        return;
      case kMonth | kDay:
        return set_year();
      case kDate:
        return read_packed_time(text);
      default:
        throw invalid();
    }
  }

  void read_packed(std::string_view text) {
    const bool can_be_date = text.size() >= 6 && std::ranges::all_of(text, is_digit);
    if (can_be_date && !is_time_only_ && !has_all(kDate)) return read_packed_date(text);
    read_packed_time(text);
  }

  // yymmdd, with a year of two digits or more.
  void read_packed_date(std::string_view digits) {
    const std::size_t year_size = digits.size() - 4;
    claim(kDate);
    date_ = {to_number(digits.substr(0, year_size)), to_number(digits.substr(year_size, 2)),
             to_number(digits.substr(year_size + 2))};
    lacks_century_ = year_size == 2;
  }

  // hhmm or hhmmss, and perhaps a fraction of a second.
  void read_packed_time(std::string_view text) {
    const std::string_view digits = take_while(text, is_digit);
    take_fraction_of_second(text);
    if (!text.empty() || (digits.size() != 4 && digits.size() != 6)) throw invalid();
    claim(kTime);
    clock_.hours = to_number(digits.substr(0, 2));
    clock_.minutes = to_number(digits.substr(2, 2));
    clock_.seconds = digits.size() == 6 ? to_number(digits.substr(4)) : 0;
  }

  void read_clock(std::string_view text) {
    const std::optional<ClockReading> clock = ClockReading::parse(text);
    if (!clock || (label_ && !is_time_only_)) throw invalid();
    time_follows_ = false;
    clock_ = *clock;
    if (!is_time_only_ || !clock_.is_in_range()) check_clock();
    claim(kTime);
  }

  void check_clock() const {
    if (!clock_.is_in_range() || clock_.total_us() > kUsPerDay) throw out_of_range();
  }

  void read_labelled_number(TimeUnit label, std::string_view text) {
    const std::int64_t number = take_number(text);
    if (!text.empty() && label != TimeUnit::kJulian && label != TimeUnit::kSecond) throw invalid();
    if (label == TimeUnit::kMonth && has_all(kMonth | kHour)) label = TimeUnit::kMinute;
    const auto set = [&](Fields field, auto& part) {
      claim(field);
      part = number;
    };
    special_.reset();
    switch (label) {
      case TimeUnit::kYear:
        return set(kYear, date_.year);
      case TimeUnit::kMonth:
        return set(kMonth, date_.month);
      case TimeUnit::kDay:
        return set(kDay, date_.day);
      case TimeUnit::kHour:
        return set(kHour, clock_.hours);
      case TimeUnit::kMinute:
        return set(kMinute, clock_.minutes);
      case TimeUnit::kSecond:
        set(text.empty() ? kSecond : kSecond | kFraction, clock_.seconds);
        return take_fraction_of_second(text);
      default:
        set_julian_day(number);
        if (!text.empty()) set_time(static_cast<std::int64_t>(take_fraction(text) * kUsPerDay));
    }
  }

  void set_date(std::int64_t date) {
    claim(kDate);
    date_ = CivilDate::from_date(date);
    special_.reset();
  }

  void set_julian_day(std::int64_t day) {
    set_date(day - kEpochJulianDay);
    is_julian_ = true;
  }

  void set_time(std::int64_t time_us) {
    claim(kTime);
    clock_ = {time_us / kUsPerHour, time_us / kUsPerMinute % 60, time_us / kUsPerSecond % 60,
              time_us % kUsPerSecond};
    special_.reset();
  }

  void set_zone(TimeZone zone, ZoneForm form = ZoneForm::kOffset) {
    claim(kZone);
    zone_ = std::move(zone);
    zone_form_ = form;
  }

  void read_offset(std::string_view text) {
    const NumericZone zone = NumericZone::parse(text);
    if (zone.status == NumericZone::Status::kMalformed) throw invalid();
    if (zone.status == NumericZone::Status::kOutOfRange) {
      throw SqlError(SqlState::kInvalidTimeZoneDisplacement,
                     fmt::format("time zone displacement out of range: \"{}\"", text_));
    }
    set_zone(TimeZone(zone.offset_s));
  }

  bool read_zone_name(std::string_view name) {
    std::optional<TimeZone> zone = TimeZone::find(name);
    if (!zone) return false;
    set_zone(*std::move(zone), ZoneForm::kName);
    return true;
  }

  void read_word(const DateTimeToken& token) {
    if (const ZoneAbbreviation* abbreviation = find_zone_abbreviation(token.text)) {
      if (abbreviation->is_daylight) claim(kDaylight);
      set_zone(TimeZone(*abbreviation),
               abbreviation->zone.empty() ? ZoneForm::kOffset : ZoneForm::kDatedAbbreviation);
    } else if (const std::optional<DateTimeWord> word = find_datetime_word(token.text)) {
      if (word->kind == Word::kTimeFollows) check_time_can_follow(token);
      read_known_word(*word);
    } else if (!read_zone_name(token.text)) {
      throw invalid();
    }
  }

  void check_time_can_follow(const DateTimeToken& token) const {
    if ((!is_time_only_ && !has_all(kDate)) || &token == &tokens_.all().back()) throw invalid();
    const Token next = (&token + 1)->kind;
    if (next == Token::kWord || next == Token::kSigned) throw invalid();
  }

  void read_known_word(DateTimeWord word) {
    switch (word.kind) {
      case Word::kMeridiem:
        meridiem_hour_ = word.value;
        return claim(kMeridiem);
      case Word::kEra:
        is_bc_ = word.value == 1;
        return claim(kEra);
      case Word::kNow:
        return read_now();
      case Word::kMidnightUtc:
        set_time(0);
        return set_zone(TimeZone());
      case Word::kDaylight:
        // It moves an offset that has been given; a later one would replace its effect.
        daylight_s_ = has_any(kZone) ? 3600 : 0;
        return claim(kDaylight);
      case Word::kTimeFollows:
        time_follows_ = true;
        return label_.reset();
      case Word::kLabel:
        label_ = static_cast<TimeUnit>(word.value);
        return;
      case Word::kNoise:
        return;
      default:
        if (is_time_only_) throw invalid();
        read_date_word(word);
    }
  }

  void read_date_word(DateTimeWord word) {
    if (word.kind == Word::kMonth) {
      // In '8 January' the number has been taken for a month, and turns out to be the day.
      const bool follows_day = has_any(kMonth) && !has_any(kDay) && !has_month_name_ &&
                               date_.month >= 1 && date_.month <= 31;
      claim(follows_day ? kDay : kMonth);
      if (follows_day) date_.day = date_.month;
      date_.month = word.value;
      has_month_name_ = true;
    } else if (word.kind == Word::kWeekday) {
      claim(kWeekday);
    } else if (word.kind == Word::kRelativeDay) {
      set_date(timestamp_to_date(TimeZone::of_session(context_).to_local(now())) + word.value);
    } else {
      claim(kSpecial);
      special_ = word;
    }
  }

  void read_now() {
    const std::int64_t instant = now();
    const std::int64_t local = TimeZone::of_session(context_).to_local(instant);
    set_time(time_of_day(local));
    if (is_time_only_) return;
    set_date(timestamp_to_date(local));
    set_zone(TimeZone((local - instant) / kUsPerSecond));
  }

  std::int64_t now() const {
    const std::int64_t* start_us = context_.transaction_start_us;
    const bool is_known = start_us != nullptr && *start_us != 0;
    return timestamp_from_unix_us(is_known ? *start_us : wall_clock_us());
  }

  // An impossible field is reported before the ones that are missing.
  void resolve_date() {
    if (has_any(kYear) && !is_julian_) {
      if (lacks_century_ && !is_bc_) date_.year += date_.year < 70 ? 2000 : 1900;
      if (date_.year == 0) throw out_of_range();
      if (is_bc_) date_.year = 1 - date_.year;
    }
    if (day_of_year_ != 0) {
      date_ = CivilDate::from_date(CivilDate{date_.year, 1, day_of_year_}.to_date());
    }
    if (date_.month < 1 || date_.month > 12 || date_.day < 1 || date_.day > 31 ||
        (has_all(kDate) && !date_.is_valid())) {
      throw out_of_range();
    }
  }

  void apply_daylight() {
    if (!has_any(kDaylight)) return;
    if (zone_form_ != ZoneForm::kOffset) throw invalid();
    zone_ = TimeZone(zone_->offset_at(0) + daylight_s_);
  }

  std::string_view text_;
  std::string_view type_name_;
  const FormatContext& context_;
  bool is_time_only_ = false;
  DateTimeTokens tokens_;

  Fields known_ = 0;
  // What the last word said of the token to come.
  std::optional<TimeUnit> label_;
  bool time_follows_ = false;

  // 'epoch' or an infinity, which overrides the other fields.
  std::optional<DateTimeWord> special_;
  CivilDate date_;
  std::int64_t day_of_year_ = 0;
  bool has_month_name_ = false;
  bool lacks_century_ = false;
  bool is_bc_ = false;
  bool is_julian_ = false;
  ClockReading clock_;
  int meridiem_hour_ = 0;
  std::optional<TimeZone> zone_;
  ZoneForm zone_form_ = ZoneForm::kNone;
  std::int64_t daylight_s_ = 0;
};

}  // namespace

ParsedDateTime parse_datetime(std::string_view text, std::string_view type_name,
                              const FormatContext& context) {
  return DateTimeParser(text, type_name, context).parse_date_and_time();
}

std::int64_t parse_time_of_day(std::string_view text, const FormatContext& context) {
  return DateTimeParser(text, "time", context).parse_time_only();
}

ZonedTime parse_zoned_time(std::string_view text, const FormatContext& context) {
  return DateTimeParser(text, "time with time zone", context).parse_zoned_time();
}

}  // namespace sw
