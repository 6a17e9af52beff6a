#include "types/datetime/posix_zone.h"

#include <algorithm>

#include "types/conversion.h"
#include "types/datetime/calendar.h"
#include "types/datetime/clock_text.h"

namespace sw {
namespace {

// Each step returns whether the text was well formed.
class PosixZoneParser {
 public:
  explicit PosixZoneParser(std::string_view text) : rest_(text) {}

  bool parse(PosixZone& zone) {
    if (!take_name(zone.standard) || !take_offset(zone.standard)) return false;
    if (rest_.empty()) return true;

    PosixZone::Season& daylight = zone.daylight.emplace(zone.standard);
    daylight.offset_s += 3600;
    if (!take_name(daylight) || daylight.abbreviation.empty()) return false;
    if (!rest_.empty() && rest_[0] != ',' && !take_offset(daylight)) return false;
    if (rest_.empty()) return true;
    return take_change(zone.daylight_start) && take_change(zone.daylight_end) && rest_.empty();
  }

 private:
  bool take_name(PosixZone::Season& season) {
    if (take_char(rest_, '<')) {
      season.abbreviation = take_while(rest_, [](char c) { return c != '>'; });
      return take_char(rest_, '>');
    }
    season.abbreviation =
        take_while(rest_, [](char c) { return !is_digit(c) && c != ',' && c != '+' && c != '-'; });
    return true;
  }

  bool take_number(std::int64_t& number, std::int64_t least, std::int64_t most) {
    if (rest_.empty() || !is_digit(rest_[0])) return false;
    const Int128 taken = take_integer(rest_).value_or(0);
    number = static_cast<std::int64_t>(taken);
    return taken >= least && taken <= most;
  }

  bool take_seconds(std::int64_t& total_s) {
    const int sign = take_minus(rest_) ? -1 : 1;
    std::int64_t hours = 0;
    std::int64_t minutes = 0;
    std::int64_t seconds = 0;
    if (!take_number(hours, 0, 7 * 24 - 1)) return false;
    if (take_char(rest_, ':') && !take_number(minutes, 0, 59)) return false;
    if (take_char(rest_, ':') && !take_number(seconds, 0, 60)) return false;
    total_s = sign * (hours * 3600 + minutes * 60 + seconds);
    return true;
  }

  bool take_offset(PosixZone::Season& season) {
    std::int64_t west_s = 0;
    if (!take_seconds(west_s)) return false;
    season.offset_s = -west_s;
    return true;
  }

  bool take_change(PosixZone::Change& change) {
    return take_char(rest_, ',') && take_day(change) &&
           (!take_char(rest_, '/') || take_seconds(change.time_s));
  }

  bool take_day(PosixZone::Change& change) {
    using enum PosixZone::Change::Form;
    if (take_char(rest_, 'M')) {
      return take_number(change.month, 1, 12) && take_char(rest_, '.') &&
             take_number(change.week, 1, 5) && take_char(rest_, '.') &&
             take_number(change.day, 0, 6);
    }
    change.form = take_char(rest_, 'J') ? kDayIgnoringLeapDay : kDayFromZero;
    return take_number(change.day, change.form == kDayFromZero ? 0 : 1, 365);
  }

  std::string_view rest_;
};

}  // namespace

std::int64_t PosixZone::Change::date_in(std::int64_t year) const {
  constexpr std::int64_t kDaysBeforeMarch = 59;
  if (form == Form::kDayFromZero) return CivilDate{year, 1, day + 1}.to_date();
  if (form == Form::kDayIgnoringLeapDay) {
    if (day <= kDaysBeforeMarch) return CivilDate{year, 1, day}.to_date();
    return CivilDate{year, 3, day - kDaysBeforeMarch}.to_date();
  }
  const CivilDate first{year, month, 1};
  const std::int64_t days = floor_modulo(day - day_of_week(first.to_date()), 7) + 7 * (week - 1);
  return first.to_date() + (days < first.days_in_month() ? days : days - 7);
}

std::optional<PosixZone> PosixZone::parse(std::string_view text) {
  constexpr std::size_t kMaxBytes = 255;
  PosixZone zone;
  if (text.size() > kMaxBytes || !PosixZoneParser(text).parse(zone)) return std::nullopt;
  return zone;
}

const PosixZone::Season& PosixZone::season_at(std::int64_t timestamp) const {
  if (!daylight) return standard;
  const std::int64_t now_s = floor_divide(timestamp, kUsPerSecond);
  const std::int64_t this_year = CivilDate::from_date(floor_divide(timestamp, kUsPerDay)).year;
  // A change's time of day can carry it into the year before or after its own.
  const auto latest = [&](const Change& change, const Season& before) {
    for (std::int64_t year = this_year + 1;; --year) {
      const std::int64_t at_s = change.date_in(year) * 86400 + change.time_s - before.offset_s;
      if (at_s <= now_s) return at_s;
    }
  };
  return latest(daylight_start, standard) >= latest(daylight_end, *daylight) ? *daylight : standard;
}

std::int64_t PosixZone::offset_for_local(std::int64_t local) const {
  if (!daylight) return standard.offset_s;
  const auto applies = [&](std::int64_t offset_s) {
    const Int128 instant = Int128{local} - offset_s * kUsPerSecond;
    return season_at(static_cast<std::int64_t>(std::min<Int128>(instant, INT64_MAX))).offset_s ==
           offset_s;
  };
  const auto [least_s, most_s] = std::minmax(standard.offset_s, daylight->offset_s);
  return applies(most_s) && !applies(least_s) ? most_s : least_s;
}

}  // namespace sw
