#include "types/datetime/time_zone.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <iterator>
#include <map>
#include <mutex>

#include <absl/time/time.h>

#include "types/conversion.h"
#include "types/datetime/calendar.h"
#include "types/datetime/clock_text.h"
#include "types/datetime/interval.h"
#include "types/datetime/zone_files.h"

namespace sw {
namespace {

absl::Time to_absl_time(std::int64_t timestamp) {
  return absl::FromUnixSeconds(floor_divide(timestamp, kUsPerSecond) + kEpochUnixSeconds);
}

std::string in_capitals(std::string_view text) {
  std::string capitals(text);
  for (char& c : capitals) c = to_upper(c);
  return capitals;
}

// The seconds east that a setting gives as a number of hours or as an interval.
std::optional<double> offset_in_setting(std::string_view value) {
  constexpr std::string_view kKeyword = "interval";
  if (equals_ignoring_case(value.substr(0, kKeyword.size()), kKeyword)) {
    value.remove_prefix(kKeyword.size());
    skip_spaces(value);
    if (!take_char(value, '\'') || !value.ends_with('\'')) return std::nullopt;
    const Interval offset = parse_interval(value.substr(0, value.size() - 1), TimeUnit::kSecond);
    if (offset.months != 0 || offset.days != 0) return std::nullopt;
    return static_cast<double>(offset.time_us) / kUsPerSecond;
  }
  skip_spaces(value);
  if (!value.starts_with("+-")) take_char(value, '+');
  double hours = 0;
  const auto [end, error] = std::from_chars(value.begin(), value.end(), hours);
  if (error != std::errc() || end != value.end()) return std::nullopt;
  return hours * 3600;
}

}  // namespace

struct TimeZone::OffsetHistory {
  // Before its first use, an abbreviation means what it came to mean then.
  std::int64_t at(absl::Time time) const {
    const auto next = offsets_s.upper_bound(time);
    return (next == offsets_s.begin() ? next : std::prev(next))->second;
  }

  // By the time from which each applies. Never empty.
  std::map<absl::Time, std::int64_t> offsets_s;
};

struct TimeZone::Rules {
  void load() {
    const std::optional<absl::TimeZone> loaded = load_zone_file(name);
    if (!loaded) return;
    is_loaded = true;
    zone = *loaded;
    absl::Time time = absl::InfinitePast();
    for (absl::TimeZone::CivilTransition change; zone.NextTransition(time, &change);) {
      time = zone.At(change.to).trans;
      const absl::TimeZone::CivilInfo info = zone.At(time);
      has_one_offset &= change.from == change.to;
      auto& offsets_s = abbreviations[to_lower(info.zone_abbr)].offsets_s;
      if (offsets_s.empty() || offsets_s.rbegin()->second != info.offset) {
        offsets_s.emplace(time, info.offset);
      }
    }
  }

  std::string name;
  std::once_flag loading;
  bool is_loaded = false;
  absl::TimeZone zone;
  bool has_one_offset = true;
  std::map<std::string, OffsetHistory, std::less<>> abbreviations;
};

const TimeZone::Rules* TimeZone::find_rules(std::string_view name) {
  static std::map<std::string, Rules> zones = [] {
    std::map<std::string, Rules> listed;
    listed["utc"].name = "UTC";
    for (const std::string& file : list_zone_files()) listed[to_lower(file)].name = file;
    return listed;
  }();

  const auto found = zones.find(to_lower(name));
  if (found == zones.end()) return nullptr;
  Rules& rules = found->second;
  std::call_once(rules.loading, [&] { rules.load(); });
  return rules.is_loaded ? &rules : nullptr;
}

TimeZone::TimeZone(const ZoneAbbreviation& abbreviation) : offset_s_(abbreviation.offset_s) {
  if (abbreviation.zone.empty()) return;
  rules_ = find_rules(abbreviation.zone);
  if (rules_ == nullptr) throw unknown_time_zone(abbreviation.zone);
  // The database has dropped most of these abbreviations, which then stand for the zone itself.
  const auto found = rules_->abbreviations.find(abbreviation.name);
  if (found != rules_->abbreviations.end()) history_ = &found->second;
}

std::optional<TimeZone> TimeZone::find(std::string_view name) {
  TimeZone zone;
  zone.rules_ = find_rules(name);
  if (zone.rules_ != nullptr) return zone;
  zone.posix_ = PosixZone::parse(in_capitals(name));
  if (zone.posix_) return zone;
  return std::nullopt;
}

TimeZone TimeZone::named(std::string_view name) {
  if (const auto* abbreviation = find_zone_abbreviation(to_lower(name))) {
    return TimeZone(*abbreviation);
  }
  if (std::optional<TimeZone> zone = find(name)) return *std::move(zone);
  throw unknown_time_zone(name);
}

TimeZone TimeZone::of_session(const FormatContext& context) {
  if (context.settings == nullptr || context.settings->time_zone == "UTC") return TimeZone();
  if (std::optional<TimeZone> zone = find(context.settings->time_zone)) return *std::move(zone);
  throw unknown_time_zone(context.settings->time_zone);
}

std::optional<std::string> TimeZone::canonical_setting(std::string_view value) {
  if (equals_ignoring_case(value, "utc")) return "UTC";
  if (const std::optional<double> offset_s = offset_in_setting(value)) {
    if (!(std::abs(*offset_s) < 7 * 24 * 3600)) return std::nullopt;
    std::string east;
    append_zone_offset(static_cast<std::int64_t>(*offset_s), east);
    return fmt::format("<{}>{}{}", east, east[0] == '-' ? '+' : '-', east.substr(1));
  }
  const std::optional<TimeZone> zone = find(value);
  // PostgreSQL takes odd seconds in the year 2000 for a sign of leap seconds, and refuses the zone.
  if (!zone || zone->offset_at(0) % 60 != 0) return std::nullopt;
  return zone->rules_ != nullptr ? zone->rules_->name : in_capitals(value);
}

TimeZone TimeZone::whole_zone() const {
  TimeZone zone = *this;
  zone.history_ = nullptr;
  return zone;
}

bool TimeZone::has_one_offset() const {
  if (rules_ != nullptr) return rules_->has_one_offset;
  return !posix_ || !posix_->daylight || posix_->daylight->offset_s == posix_->standard.offset_s;
}

std::int64_t TimeZone::offset_at(std::int64_t timestamp) const {
  if (history_ != nullptr) return history_->at(to_absl_time(timestamp));
  if (rules_ != nullptr) return rules_->zone.At(to_absl_time(timestamp)).offset;
  return posix_ ? posix_->season_at(timestamp).offset_s : offset_s_;
}

bool TimeZone::is_daylight_at(std::int64_t timestamp) const {
  return history_ == nullptr && rules_ != nullptr &&
         rules_->zone.At(to_absl_time(timestamp)).is_dst;
}

std::string TimeZone::abbreviation_at(std::int64_t timestamp) const {
  if (rules_ != nullptr) return rules_->zone.At(to_absl_time(timestamp)).zone_abbr;
  return posix_ ? posix_->season_at(timestamp).abbreviation : "UTC";
}

std::int64_t TimeZone::offset_for_local(std::int64_t local) const {
  if (rules_ == nullptr) return posix_ ? posix_->offset_for_local(local) : offset_s_;
  const absl::Time as_if_utc = to_absl_time(local);
  const auto readings = rules_->zone.At(absl::ToCivilSecond(as_if_utc, absl::UTCTimeZone()));
  const absl::Time instant = std::max(readings.pre, readings.post);
  return history_ != nullptr ? history_->at(instant) : absl::ToInt64Seconds(as_if_utc - instant);
}

std::int64_t TimeZone::to_local(std::int64_t timestamp) const {
  if (!is_finite_timestamp(timestamp)) return timestamp;
  return timestamp + offset_at(timestamp) * kUsPerSecond;
}

std::int64_t TimeZone::to_utc(std::int64_t local) const {
  if (!is_finite_timestamp(local)) return local;
  return checked_timestamp(Int128{local} - Int128{offset_for_local(local)} * kUsPerSecond);
}

SqlError unknown_time_zone(std::string_view name) {
  return {SqlState::kInvalidParameterValue, fmt::format("time zone \"{}\" not recognized", name)};
}

void append_zone_offset(std::int64_t offset_s, std::string& out) {
  out.push_back(offset_s < 0 ? '-' : '+');
  const std::int64_t size = std::abs(offset_s);
  append_integer(size / 3600, out, 2);
  if (size % 3600 != 0) out += fmt::format(":{:02}", size / 60 % 60);
  if (size % 60 != 0) out += fmt::format(":{:02}", size % 60);
}

NumericZone NumericZone::from_parts(int sign, Int128 hours, Int128 minutes, Int128 seconds) {
  if (std::min({hours, minutes, seconds}) < 0 || hours > 15 || minutes > 59 || seconds > 59) {
    return {.status = Status::kOutOfRange};
  }
  return {.offset_s = sign * static_cast<std::int64_t>(hours * 3600 + minutes * 60 + seconds)};
}

NumericZone NumericZone::parse(std::string_view text) {
  if (!text.starts_with('+') && !text.starts_with('-')) return {.status = Status::kMalformed};
  const int sign = take_minus(text) ? -1 : 1;
  const bool could_have_minutes = text.size() > 2;
  const Int128 hours = take_integer(text).value_or(0);
  if (text.empty() && could_have_minutes) return from_parts(sign, hours / 100, hours % 100);
  const Int128 minutes = take_char(text, ':') ? take_integer(text).value_or(0) : 0;
  const Int128 seconds = take_char(text, ':') ? take_integer(text).value_or(0) : 0;
  const NumericZone zone = from_parts(sign, hours, minutes, seconds);
  if (zone.status == Status::kValid && !text.empty()) return {.status = Status::kMalformed};
  return zone;
}

}  // namespace sw
