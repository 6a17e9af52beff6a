// Reads intervals in PostgreSQL's style ('1 day 02:00 ago'), SQL's ('1-2') and ISO 8601's
// ('P1DT2H', 'P0001-02-03T04:05:06').
#include <charconv>
#include <cmath>
#include <optional>
#include <span>

#include "types/conversion.h"
#include "types/datetime/clock_text.h"
#include "types/datetime/datetime_tokens.h"
#include "types/datetime/interval.h"
#include "types/datetime/time_unit.h"

namespace sw {
namespace {

constexpr SqlState kIntervalFieldOverflow = sql_state("22015");

// Both parts have the number's sign.
struct UnitCount {
  Int128 whole = 0;
  double fraction = 0;
};

// The sum of the terms read so far. A field that overflows at any step gives 22015.
class IntervalTerms {
 public:
  explicit IntervalTerms(std::string_view text) : text_(text) {}

  SqlError invalid() const { return invalid_datetime("interval", text_); }
  SqlError out_of_range() const {
    return {kIntervalFieldOverflow,
            fmt::format("interval field value out of range: \"{}\"", text_)};
  }

  // A fraction of a year is rounded to months. Any other spills into days and microseconds.
  void add(UnitCount count, TimeUnit unit) {
    if (unit >= TimeUnit::kYear) {
      const std::int64_t years = months_in(unit) / 12;
      add_to(years_, count.whole * years);
      add_to(months_, std::llrint(count.fraction * static_cast<double>(years) * 12));
    } else if (unit == TimeUnit::kMonth) {
      add_to(months_, count.whole);
      add_days(count.fraction * kDaysPerMonth);
    } else if (unit >= TimeUnit::kDay) {
      add_to(days_, count.whole * days_in(unit));
      add_days(count.fraction * static_cast<double>(days_in(unit)));
    } else {
      add_to(time_us_, count.whole * microseconds_in(unit));
      add_microseconds(count.fraction * static_cast<double>(microseconds_in(unit)));
    }
  }

  void set_time(std::int64_t time_us) { time_us_ = time_us; }

  void negate() {
    negate(years_);
    negate(months_);
    negate(days_);
    negate(time_us_);
  }

  Interval total() const {
    return Interval::checked(Int128{years_} * 12 + months_, days_, time_us_);
  }

 private:
  template <typename T>
  void add_to(T& field, Int128 term) const {
    if (term != static_cast<T>(term) || __builtin_add_overflow(field, static_cast<T>(term), &field))
      throw out_of_range();
  }

  template <typename T>
  void negate(T& field) const {
    if (__builtin_sub_overflow(T{0}, field, &field)) throw out_of_range();
  }

  void add_days(double days) {
    add_to(days_, static_cast<std::int64_t>(days));
    add_microseconds(std::fmod(days, 1) * kUsPerDay);
  }

  // Halves are rounded toward zero.
  void add_microseconds(double microseconds) {
    const bool is_half = std::abs(std::fmod(microseconds, 1)) == 0.5;
    add_to(time_us_, static_cast<std::int64_t>(is_half ? microseconds : std::round(microseconds)));
  }

  std::string_view text_;
  std::int32_t years_ = 0;
  std::int32_t months_ = 0;
  std::int32_t days_ = 0;
  std::int64_t time_us_ = 0;
};

// Reads the tokens from right to left, so that a number's unit is known before the number.
class IntervalParser {
 public:
  IntervalParser(std::string_view text, TimeUnit bare_unit, bool pair_has_seconds)
      : text_(text), terms_(text), unit_(bare_unit), pair_has_seconds_(pair_has_seconds) {}

  Interval parse(IntervalStyle style) && {
    DateTimeTokens split_text;
    if (!split_text.split(text_)) throw terms_.invalid();
    const std::span<const DateTimeToken> tokens = split_text.all();
    is_all_negative_ = style == IntervalStyle::kSqlStandard && has_only_leading_minus(tokens);
    for (auto token = tokens.rbegin(); token != tokens.rend(); ++token) {
      if (token->kind == DateTimeToken::Kind::kWord) {
        read_word(token->text);
      } else if (!read_clock(*token)) {
        read_number(token->text);
      }
    }
    if (seen_units_ == 0) throw terms_.invalid();
    if (is_ago_) terms_.negate();
    return terms_.total();
  }

 private:
  static bool has_only_leading_minus(std::span<const DateTimeToken> tokens) {
    const auto has_sign = [](const DateTimeToken& token) {
      return token.text.starts_with('-') || token.text.starts_with('+');
    };
    return !tokens.empty() && tokens[0].text.starts_with('-') &&
           std::ranges::none_of(tokens.subspan(1), has_sign);
  }

  // No two terms may give the same unit.
  void claim(TimeUnit shortest, TimeUnit longest) {
    const unsigned units = (2U << static_cast<int>(longest)) - (1U << static_cast<int>(shortest));
    if ((seen_units_ & units) != 0) throw terms_.invalid();
    seen_units_ |= units;
  }

  void read_word(std::string_view word) {
    unit_ = find_time_unit(word);
    if (word == "ago") {
      is_ago_ = true;
    } else if (!unit_ || (unit_ > TimeUnit::kMillennium && unit_ < TimeUnit::kZone)) {
      throw terms_.invalid();
    }
  }

  // Returns false if it is no clock. One that has a sign may still be a number.
  bool read_clock(const DateTimeToken& token) {
    std::string_view text = token.text;
    const bool is_negative = take_minus(text) || is_all_negative_;
    const std::optional<ClockReading> clock = ClockReading::parse(text, pair_has_seconds_);
    if (!clock || !clock->is_in_range() || clock->total_us() > INT64_MAX) {
      if (token.kind != DateTimeToken::Kind::kClock) return false;
      throw clock ? terms_.out_of_range() : terms_.invalid();
    }
    // As in PostgreSQL, this replaces what a fraction of a day to its right has spilled.
    terms_.set_time(static_cast<std::int64_t>(clock->total_us()) * (is_negative ? -1 : 1));
    claim(TimeUnit::kMicrosecond, TimeUnit::kHour);
    unit_ = TimeUnit::kDay;
    return true;
  }

  void read_number(std::string_view text) {
    const int sign = text.starts_with('-') || is_all_negative_ ? -1 : 1;
    UnitCount count{.whole = take_integer(text).value_or(0)};
    if (count.whole > 0) count.whole *= sign;
    if (count.whole != static_cast<std::int64_t>(count.whole)) throw terms_.out_of_range();
    if (take_char(text, '-')) {
      const Int128 months = take_integer(text).value_or(0);
      if (months < 0 || months > 11) throw terms_.out_of_range();
      count.whole = count.whole * 12 + sign * months;
      unit_ = TimeUnit::kMonth;
    } else {
      count.fraction = sign * take_fraction(text);
    }
    if (!text.empty() || !unit_ || unit_ == TimeUnit::kQuarter || unit_ > TimeUnit::kMillennium) {
      throw terms_.invalid();
    }
    const TimeUnit unit = *unit_;
    terms_.add(count, unit);
    claim(unit == TimeUnit::kSecond && count.fraction != 0 ? TimeUnit::kMicrosecond : unit, unit);
    if (unit == TimeUnit::kHour) unit_ = TimeUnit::kDay;
  }

  std::string_view text_;
  IntervalTerms terms_;
  // Of the next number. One that stands before hours counts days.
  std::optional<TimeUnit> unit_;
  bool pair_has_seconds_;
  unsigned seen_units_ = 0;
  bool is_ago_ = false;
  bool is_all_negative_ = false;
};

class IsoIntervalParser {
 public:
  // Requires: `text` starts with P.
  explicit IsoIntervalParser(std::string_view text) : rest_(text.substr(1)), terms_(text) {}

  Interval parse() && {
    if (rest_.empty()) throw terms_.invalid();
    read_half(kDateHalf);
    while (take_char(rest_, 'T')) read_half(kTimeHalf);
    return terms_.total();
  }

 private:
  // What stands before the T, or after it.
  struct Half {
    // The letters that may follow a number, and the units that they stand for.
    std::string_view letters;
    TimeUnit units[4];
    // The first three units may be given without letters: joined by this, or as so many digits.
    char joint;
    std::size_t packed_digits;
    // What a fraction after those digits counts.
    TimeUnit packed_fraction;
  };
  static constexpr Half kDateHalf{
      "YMDW",
      {TimeUnit::kYear, TimeUnit::kMonth, TimeUnit::kDay, TimeUnit::kWeek},
      '-',
      8,
      TimeUnit::kDay};
  static constexpr Half kTimeHalf{"HMS",
                                  {TimeUnit::kHour, TimeUnit::kMinute, TimeUnit::kSecond},
                                  ':',
                                  6,
                                  TimeUnit::kMicrosecond};

  bool is_at_end_of_half() const { return rest_.empty() || rest_[0] == 'T'; }

  void read_half(const Half& half) {
    for (bool is_first = true; !is_at_end_of_half(); is_first = false) {
      std::string_view start = rest_;
      const UnitCount count = take_count();
      const std::size_t letter =
          rest_.empty() ? std::string_view::npos : half.letters.find(rest_[0]);
      if (letter != std::string_view::npos) {
        terms_.add(count, half.units[letter]);
        rest_.remove_prefix(1);
        continue;
      }
      if (!is_first) throw terms_.invalid();
      take_char(start, '-');
      const bool is_packed =
          is_at_end_of_half() && take_while(start, is_digit).size() == half.packed_digits;
      if (is_packed) {
        add_packed(half, count);
      } else {
        read_joined(half, count);
      }
      if (&half == &kTimeHalf ? !rest_.empty() : !is_at_end_of_half()) throw terms_.invalid();
    }
  }

  void add_packed(const Half& half, UnitCount count) {
    terms_.add({count.whole / 10000}, half.units[0]);
    terms_.add({count.whole / 100 % 100}, half.units[1]);
    terms_.add({count.whole % 100}, half.units[2]);
    terms_.add({.fraction = count.fraction}, half.packed_fraction);
  }

  void read_joined(const Half& half, UnitCount first) {
    if (!is_at_end_of_half() && rest_[0] != half.joint) throw terms_.invalid();
    terms_.add(first, half.units[0]);
    for (std::size_t i = 1; i < 3 && take_char(rest_, half.joint); ++i) {
      terms_.add(take_count(), half.units[i]);
    }
  }

  UnitCount take_count() {
    double number = 0;
    const auto [end, error] = std::from_chars(rest_.begin(), rest_.end(), number);
    if (error != std::errc() || is_letter(rest_[0])) throw terms_.invalid();
    if (!(std::abs(number) <= 1e15)) throw terms_.out_of_range();
    rest_ = {end, rest_.end()};
    return {static_cast<std::int64_t>(number), std::fmod(number, 1)};
  }

  std::string_view rest_;
  IntervalTerms terms_;
};

}  // namespace

Interval parse_interval(std::string_view text, TimeUnit bare_unit, bool pair_has_seconds,
                        IntervalStyle style) {
  if (text.starts_with('P')) return IsoIntervalParser(text).parse();
  return IntervalParser(text, bare_unit, pair_has_seconds).parse(style);
}

}  // namespace sw
