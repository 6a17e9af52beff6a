#include "types/datetime/time_zone.h"

#include <charconv>
#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <mutex>

#include <absl/time/time.h>

#include "types/conversion.h"
#include "types/datetime/calendar.h"

namespace sw {
namespace {

constexpr std::int64_t kMaxZoneHours = 167;

std::optional<std::int64_t> abbreviation_offset(std::string_view name) {
  static constexpr std::pair<std::string_view, int> kMinutesEast[] = {
      {"utc", 0},    {"gmt", 0},    {"z", 0},       {"zulu", 0},    {"ut", 0},     {"wet", 0},
      {"bst", 60},   {"cet", 60},   {"cest", 120},  {"eet", 120},   {"eest", 180}, {"msk", 180},
      {"sast", 120}, {"ist", 120},  {"hkt", 480},   {"sgt", 480},   {"awst", 480}, {"jst", 540},
      {"kst", 540},  {"acst", 570}, {"acdt", 630},  {"aest", 600},  {"aedt", 660}, {"nzst", 720},
      {"nzdt", 780}, {"nst", -210}, {"ndt", -150},  {"ast", -240},  {"adt", -180}, {"brt", -180},
      {"est", -300}, {"edt", -240}, {"cst", -360},  {"cdt", -300},  {"mst", -420}, {"mdt", -360},
      {"pst", -480}, {"pdt", -420}, {"akst", -540}, {"akdt", -480}, {"hst", -600}};
  for (const auto& [abbreviation, minutes] : kMinutesEast) {
    if (equals_ignoring_case(name, abbreviation)) return minutes * 60;
  }
  return std::nullopt;
}

std::optional<std::int64_t> posix_zone_offset(std::string_view name) {
  if (take_char(name, '<')) {
    take_while(name, [](char c) { return c != '>'; });
    take_char(name, '>');
  } else {
    take_while(name, is_letter);
  }
  const std::optional<std::int64_t> west = take_zone_offset(name);
  if (!west || !name.empty() || std::abs(*west) > kMaxZoneHours * 3600) return std::nullopt;
  return -*west;
}

absl::Time to_absl_time(std::int64_t timestamp) {
  return absl::FromUnixSeconds(floor_divide(timestamp, kUsPerSecond) + kEpochUnixSeconds);
}

}  // namespace

struct TimeZone::Rules {
  std::string name;
  std::once_flag loading;
  bool is_loaded = false;
  absl::TimeZone zone;
};

// Only names that the database lists reach Abseil, which would open any path.
const TimeZone::Rules* TimeZone::find_rules(std::string_view name) {
  static std::map<std::string, Rules> zones = [] {
    namespace fs = std::filesystem;
    const char* configured = std::getenv("TZDIR");
    const fs::path root = configured != nullptr ? configured : "/usr/share/zoneinfo";
    std::map<std::string, Rules> listed;
    listed["utc"].name = "UTC";
    std::error_code error;
    for (fs::recursive_directory_iterator file(root, error), end; file != end;
         file.increment(error)) {
      const std::string relative = file->path().lexically_relative(root);
      if (file->is_regular_file(error)) listed[to_lower(relative)].name = relative;
    }
    return listed;
  }();

  const auto found = zones.find(to_lower(name));
  if (found == zones.end()) return nullptr;
  Rules& rules = found->second;
  std::call_once(rules.loading,
                 [&] { rules.is_loaded = absl::LoadTimeZone(rules.name, &rules.zone); });
  return rules.is_loaded ? &rules : nullptr;
}

std::optional<TimeZone> TimeZone::find(std::string_view name) {
  if (const auto offset_s = abbreviation_offset(name)) return TimeZone(*offset_s);
  TimeZone zone;
  zone.rules_ = find_rules(name);
  if (zone.rules_ != nullptr) return zone;
  if (const auto offset_s = posix_zone_offset(name)) return TimeZone(*offset_s);
  return std::nullopt;
}

TimeZone TimeZone::named(std::string_view name) {
  if (const std::optional<TimeZone> zone = find(name)) return *zone;
  throw SqlError(SqlState::kInvalidParameterValue,
                 fmt::format("time zone \"{}\" not recognized", name));
}

TimeZone TimeZone::of_session(const FormatContext& context) {
  if (context.settings == nullptr || context.settings->time_zone == "UTC") return TimeZone();
  // As a setting, "CET" is the zone with daylight rules rather than the abbreviation.
  TimeZone zone;
  zone.rules_ = find_rules(context.settings->time_zone);
  return zone.rules_ != nullptr ? zone : named(context.settings->time_zone);
}

std::optional<std::string> TimeZone::canonical_setting(std::string_view value) {
  if (equals_ignoring_case(value, "utc")) return "UTC";
  std::string_view number = value;
  take_char(number, '+');
  double hours = 0;
  const auto [end, error] = std::from_chars(number.begin(), number.end(), hours);
  if (error == std::errc() && end == number.end()) {
    if (!(std::abs(hours) <= kMaxZoneHours)) return std::nullopt;
    const std::int64_t offset_s = std::lround(hours * 3600);
    std::string east;
    append_zone_offset(offset_s, east);
    return fmt::format("<{}>{}{}", east, offset_s < 0 ? '+' : '-', east.substr(1));
  }
  if (const Rules* rules = find_rules(value)) return rules->name;
  if (!posix_zone_offset(value)) return std::nullopt;
  std::string upper(value);
  for (char& c : upper) c = to_upper(c);
  return upper;
}

std::int64_t TimeZone::offset_at(std::int64_t timestamp) const {
  return rules_ == nullptr ? offset_s_ : rules_->zone.At(to_absl_time(timestamp)).offset;
}

std::string TimeZone::abbreviation_at(std::int64_t timestamp) const {
  if (rules_ != nullptr) return rules_->zone.At(to_absl_time(timestamp)).zone_abbr;
  if (offset_s_ == 0) return "UTC";
  std::string text;
  append_zone_offset(offset_s_, text);
  return text;
}

std::int64_t TimeZone::to_local(std::int64_t timestamp) const {
  if (!is_finite_timestamp(timestamp)) return timestamp;
  return timestamp + offset_at(timestamp) * kUsPerSecond;
}

std::int64_t TimeZone::to_utc(std::int64_t local) const {
  if (!is_finite_timestamp(local)) return local;
  std::int64_t offset_s = offset_s_;
  if (rules_ != nullptr) {
    const absl::Time as_if_utc = to_absl_time(local);
    const auto readings = rules_->zone.At(absl::ToCivilSecond(as_if_utc, absl::UTCTimeZone()));
    offset_s = absl::ToInt64Seconds(as_if_utc - std::max(readings.pre, readings.post));
  }
  return checked_timestamp(Int128{local} - offset_s * kUsPerSecond);
}

void append_zone_offset(std::int64_t offset_s, std::string& out) {
  out.push_back(offset_s < 0 ? '-' : '+');
  const std::int64_t size = std::abs(offset_s);
  append_integer(size / 3600, out, 2);
  if (size % 3600 != 0) out += fmt::format(":{:02}", size / 60 % 60);
  if (size % 60 != 0) out += fmt::format(":{:02}", size % 60);
}

std::optional<std::int64_t> take_zone_offset(std::string_view& text) {
  const int direction = take_minus(text) ? -1 : 1;
  std::int64_t parts[3] = {};
  for (std::int64_t& part : parts) {
    const std::string_view digits = take_while(text, is_digit);
    if (digits.empty() || digits.size() > (&part == parts ? 4 : 2)) return std::nullopt;
    std::from_chars(digits.begin(), digits.end(), part);
    if (digits.size() > 2) {
      parts[1] = parts[0] % 100;
      parts[0] /= 100;
      break;
    }
    if (!take_char(text, ':')) break;
  }
  if (parts[1] > 59 || parts[2] > 59) return std::nullopt;
  return direction * (parts[0] * 3600 + parts[1] * 60 + parts[2]);
}

}  // namespace sw
