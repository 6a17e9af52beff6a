// Reads intervals in PostgreSQL's style ('1 day 02:00 ago'), SQL's ('1-2') and ISO 8601's
// ('P1DT2H').
#include <charconv>
#include <cmath>
#include <utility>

#include "types/conversion.h"
#include "types/datetime/datetime_parser.h"
#include "types/datetime/interval.h"
#include "types/datetime/time_unit.h"

namespace sw {
namespace {

class IntervalParser {
 public:
  IntervalParser(std::string_view text, TimeUnit bare_unit)
      : text_(text), rest_(trim_spaces(text)), bare_unit_(bare_unit) {}

  Interval parse() {
    if (take_char(rest_, 'P')) {
      parse_iso();
    } else {
      take_char(rest_, '@');
      for (skip_spaces(rest_); !rest_.empty() && !is_ago(); skip_spaces(rest_)) parse_term();
    }
    if (seen_units_ == 0) throw invalid();
    if (months_ != static_cast<std::int32_t>(months_) ||
        days_ != static_cast<std::int32_t>(days_) ||
        time_us_ != static_cast<std::int64_t>(time_us_)) {
      throw out_of_range();
    }
    const Interval interval = Interval::checked(months_, days_, time_us_);
    return is_ago() ? -interval : interval;
  }

 private:
  struct Amount {
    int sign = 1;
    std::int64_t whole = 0;
    double fraction = 0;
  };

  SqlError invalid() const { return invalid_datetime("interval", text_); }
  SqlError out_of_range() const {
    return {SqlState::kIntervalFieldOverflow,
            fmt::format("interval field value out of range: \"{}\"", text_)};
  }

  bool is_ago() const { return equals_ignoring_case(rest_, "ago"); }

  Amount take_amount(int sign) {
    Amount amount{sign};
    const std::string_view digits = take_while(rest_, is_digit);
    if (digits.empty() && !rest_.starts_with('.')) throw invalid();
    const std::errc error = std::from_chars(digits.begin(), digits.end(), amount.whole).ec;
    if (error == std::errc::result_out_of_range) throw out_of_range();
    amount.fraction = take_fraction(rest_);
    return amount;
  }

  Amount take_signed_amount() {
    const int sign = take_minus(rest_) ? -1 : 1;
    skip_spaces(rest_);
    return take_amount(sign);
  }

  void add(Amount amount, TimeUnit unit) {
    const unsigned bit = 1U << static_cast<int>(unit);
    if (unit > TimeUnit::kMillennium || unit == TimeUnit::kQuarter || (seen_units_ & bit) != 0) {
      throw invalid();
    }
    seen_units_ |= bit;
    const Int128 whole = Int128{amount.sign} * amount.whole;
    months_ += whole * months_in(unit);
    days_ += whole * days_in(unit);
    time_us_ += whole * microseconds_in(unit);

    const auto fraction_of = [&](std::int64_t size) {
      return amount.sign * amount.fraction * static_cast<double>(size);
    };
    if (unit >= TimeUnit::kYear) months_ += std::llrint(fraction_of(months_in(unit)));
    const double days = fraction_of(unit == TimeUnit::kMonth ? kDaysPerMonth : days_in(unit));
    days_ += static_cast<std::int64_t>(days);
    time_us_ += std::llrint(std::fmod(days, 1) * kUsPerDay + fraction_of(microseconds_in(unit)));
  }

  void parse_term() {
    const Amount amount = take_signed_amount();
    if (take_char(rest_, ':')) {
      parse_clock(amount);
    } else if (take_char(rest_, '-')) {
      const Amount months = take_amount(amount.sign);
      if (months.whole > 11) throw out_of_range();
      add(amount, TimeUnit::kYear);
      add(months, TimeUnit::kMonth);
    } else {
      skip_spaces(rest_);
      add(amount, take_unit());
      take_char(rest_, ',');
    }
  }

  TimeUnit take_unit() {
    if (rest_.empty() || is_ago()) return bare_unit_;
    const std::string_view word = take_while(rest_, is_letter);
    // In '3 04:05', the number before the clock counts days.
    if (word.empty() && rest_.find(':') != std::string_view::npos) return TimeUnit::kDay;
    const std::optional<TimeUnit> unit = find_time_unit(word);
    if (!unit) throw invalid();
    return *unit;
  }

  // hh:mm, hh:mm:ss or, only with a fraction, mm:ss.
  void parse_clock(Amount hours) {
    Amount minutes = take_amount(hours.sign);
    Amount seconds;
    if (take_char(rest_, ':')) {
      seconds = take_amount(hours.sign);
    } else if (minutes.fraction != 0) {
      seconds = std::exchange(minutes, std::exchange(hours, {}));
    }
    if (minutes.whole > 59 || seconds.whole > 60) throw out_of_range();
    add(hours, TimeUnit::kHour);
    add(minutes, TimeUnit::kMinute);
    add(seconds, TimeUnit::kSecond);
  }

  void parse_iso() {
    bool is_time = false;
    while (!rest_.empty()) {
      is_time |= take_char(rest_, 'T');
      const Amount amount = take_signed_amount();
      const std::string_view letter = rest_.substr(0, 1);
      const std::string_view allowed = is_time ? "HMS" : "YMWD";
      if (letter.empty() || allowed.find(letter) == std::string_view::npos) throw invalid();
      add(amount, letter == "M" && !is_time ? TimeUnit::kMonth : find_time_unit(letter).value());
      rest_.remove_prefix(1);
    }
  }

  std::string_view text_;
  std::string_view rest_;
  TimeUnit bare_unit_;
  unsigned seen_units_ = 0;
  Int128 months_ = 0;
  Int128 days_ = 0;
  Int128 time_us_ = 0;
};

}  // namespace

Interval parse_interval(std::string_view text, TimeUnit bare_unit) {
  return IntervalParser(text, bare_unit).parse();
}

}  // namespace sw
